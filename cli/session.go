package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"pong/tui"
	"pong/tui/terminal"
)

// signalled is the cause of a context that a signal ended.
type signalled struct{ syscall.Signal }

func (s signalled) Error() string { return "stopped by a signal: " + s.String() }

func (s signalled) status() int { return 128 + int(s.Signal) }

// onSignal returns a context that is ended by the first of the signals that would
// have killed us. It calls each, if given, for every one.
func onSignal(each func(signalled), except ...os.Signal) context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 4)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) && !slices.Contains(except, s) { // One may be ignored, as under nohup.
			signal.Notify(signals, s)
		}
	}
	go func() {
		for s := range signals {
			cause := signalled{s.(syscall.Signal)}
			if each != nil {
				each(cause)
			}
			cancel(cause)
		}
	}()
	return ctx
}

// runOn plays in the terminal that we were started in, and then repeats any warnings where they can be read.
func runOn(ctx context.Context, local terminal.Local, player tui.Player, start tui.Start) error {
	term, err := local.Open()
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	err = tui.Run(ctx, term, player, start)
	player.Flush()
	for _, warning := range player.Mailbox.Warnings() {
		complain(warning)
	}
	return err
}

// runHere is runOn for a command with nothing more to do.
func runHere(player tui.Player, start tui.Start) error {
	local, err := terminal.FindLocal()
	if err != nil {
		return err
	}
	return conclude(runOn(onSignal(nil), local, player, start))
}

// conclude turns the way that a session ended into the command's error.
func conclude(err error) error {
	if s, ok := errors.AsType[signalled](err); ok {
		return exit{s.status(), err}
	}
	if errors.Is(err, tui.ErrInterrupted) {
		return nil
	}
	return err
}
