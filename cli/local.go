package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"pong/store"
	"pong/tui"
	"pong/tui/scene"
	"pong/tui/sound"
	"pong/tui/tell"
	"pong/tui/terminal"
)

// localPlay is a session for the person at this machine, ready to run.
type localPlay struct {
	env        *scene.Env
	records    *store.Local
	isHosting  bool // Other people depend on this process, so it neither stops nor pauses.
	isWrapping bool // What is printed belongs to another command.
}

func (o *options) newLocalPlay() (*localPlay, error) {
	saved, inForce, err := o.settings()
	if err != nil {
		return nil, err
	}
	mailbox := tui.NewMailbox()
	records := store.OpenLocal(o.dir(), mailbox.Warn)
	player := scene.Player{Settings: inForce, Saved: saved, Save: o.configFile().Save, Records: records.Profile, Seed: rand.Uint64}
	if o.flags.Changed("seed") {
		var matches atomic.Uint64 // A host's guests start matches too.
		player.Seed = func() uint64 { return o.seed + matches.Add(1) - 1 }
	}
	env := &scene.Env{Mailbox: mailbox, Link: tui.LocalLink{}, Player: player, Place: scene.AtShell()}
	if os.Getenv("SSH_CONNECTION") == "" { // This machine's speaker is no use to someone who has logged in from another.
		env.Speaker = &sound.Speaker{}
	}
	return &localPlay{env: env, records: records}, nil
}

// play is all that a command has to do if it only opens the game at some scene.
func (o *options) play(first scene.Start) error {
	l, err := o.newLocalPlay()
	if err != nil {
		return err
	}
	return l.runAlone(first)
}

// runAlone runs the session and finishes, for a command that has nothing else going on.
func (l *localPlay) runAlone(first scene.Start) error {
	local, err := terminal.FindLocal()
	if err != nil {
		return err
	}
	defer l.finish()
	return exitFor(l.run(untilSignal(nil), local, first))
}

// run plays in the terminal that we were started in.
func (l *localPlay) run(ctx context.Context, local terminal.Local, first scene.Start) error {
	setGCPercent(300) // Otherwise tcell's cells for a large window set off a collection before the first frame.
	term, err := local.Open()
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	options := tui.Options{Mailbox: l.env.Mailbox, Link: l.env.Link}
	if l.isHosting {
		options.NoSuspend = "A host cannot be suspended: it would stop the game for everyone"
	} else {
		options.Suspend = func() bool { return l.suspend(ctx) }
	}
	stopListening := l.listen()
	defer stopListening()
	return cmp.Or(tui.Run(ctx, term, options, l.env.Begin(first)), context.Cause(ctx))
}

// listen lets "pong tell" reach this game. It gets ready on another goroutine, so as not to delay the first frame.
func (l *localPlay) listen() (stop func()) {
	listener := &scene.Listener{Env: l.env, NeverPause: l.isHosting}
	open := sync.OnceValue(func() io.Closer {
		socket, err := tell.Listen(listener.Hear)
		if errors.Is(err, tell.ErrNotPrivate) { // Any other error, such as a read-only disk, is not worth a warning at every start.
			l.env.Mailbox.Warn("this game cannot hear pong tell: " + err.Error())
		}
		return socket
	})
	go open()
	return func() {
		if socket := open(); socket != nil {
			_ = socket.Close()
		}
	}
}

func (l *localPlay) stopSelf() { l.records.WhileUnlocked(terminal.StopJob) }

// suspend is Ctrl-Z. "kill %1" continues a job in the background only so that it can die,
// and taking the terminal from there would stop it again.
func (l *localPlay) suspend(ctx context.Context) (comeBack bool) {
	const signalDelay = 200 * time.Millisecond
	l.stopSelf()
	if terminal.InForeground() {
		return true
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(signalDelay):
		return true
	}
}

// finish waits for any delayed save, and repeats the warnings and any line to paste where they can be read.
func (l *localPlay) finish() {
	terminal.IgnoreStops() // A stop now could leave the records locked.
	l.records.Close()
	for _, warning := range l.env.Mailbox.Warnings() {
		complain(warning)
	}
	if l.env.Parting != "" && !l.isWrapping {
		fmt.Println(l.env.Parting)
	}
}

// exitFor turns the way that a session ended into the command's error.
func exitFor(err error) error {
	if s, ok := errors.AsType[signalError](err); ok {
		return exit{s.status(), err}
	}
	if errors.Is(err, tui.ErrInterrupted) {
		return nil
	}
	return err
}
