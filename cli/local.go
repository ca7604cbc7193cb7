package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"pong/store"
	"pong/tui"
	"pong/tui/scene"
	"pong/tui/terminal"
)

// localPlay is a session for the person at this machine, ready to run.
type localPlay struct {
	env     *scene.Env
	records *store.Local
	options tui.Options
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
	return &localPlay{
		env:     &scene.Env{Mailbox: mailbox, Link: tui.LocalLink{}, Player: player, Place: scene.AtShell()},
		records: records,
		options: tui.Options{Mailbox: mailbox, Link: tui.LocalLink{}, Suspend: func() { records.WhileUnlocked(terminal.StopJob) }},
	}, nil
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
	term, err := local.Open()
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	return tui.Run(ctx, term, l.options, l.env.Begin(first))
}

// finish waits for any delayed save, and repeats the warnings where they can be read.
func (l *localPlay) finish() {
	terminal.IgnoreStops() // A stop now could leave the records locked.
	l.records.Close()
	for _, warning := range l.env.Mailbox.Warnings() {
		complain(warning)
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
