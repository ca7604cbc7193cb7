package cli

import (
	"cmp"
	"errors"
	"os"
	"sync/atomic"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"pong/engine"
	"pong/internal/userfile"
	"pong/tui"
	"pong/tui/job"
	"pong/tui/scene"
	"pong/tui/terminal"
)

func whileCommand() *cobra.Command {
	var o options
	cmd := command("while [flags] -- COMMAND [ARG...]", "Play while a command runs", []example{{"while -- make test", "play until it ends"}}, func(argv []string) error {
		if len(argv) == 0 {
			return usage(errors.New("give a command to run, as in: pong while -- make test"))
		}
		local, err := terminal.FindLocal()
		if err != nil || !job.InForeground() {
			status, err := job.Exec(argv)
			return exit{status, err}
		}
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		return playWhile(local, l, argv)
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.ValidArgsFunction = nil
	cmd.Flags().SetInterspersed(false)
	o.addGameFlags(cmd)
	return cmd
}

func playWhile(local terminal.Local, l *localPlay, argv []string) error {
	// The cache folder is on a disk, where the temporary one may be in memory.
	running, err := job.Start(argv, cmp.Or(userfile.Folder(xdg.CacheHome, "XDG_CACHE_HOME"), os.TempDir()))
	if err != nil {
		return exit{job.StartFailure(err), err}
	}
	l.options.Suspend = func() { running.Suspend(terminal.StopJob) }
	var printing atomic.Bool
	ctx := untilSignal(func(s signalError) {
		if printing.Load() && running.Status().Ended { // only we are left to interrupt
			os.Exit(s.status())
		}
		running.Signal(s.signal)
	})

	// Whatever becomes of the game, the command goes on and its output is shown.
	err = l.run(ctx, local, scene.While(running, scene.Play(engine.Classic, 1)))
	l.finish()
	command := running.Status()
	switch _, passedOn := errors.AsType[signalError](err); {
	case errors.Is(err, tui.ErrInterrupted):
		running.Signal(os.Interrupt)
	case err != nil && !passedOn:
		complain(err.Error())
	case err == nil && !command.Ended && !command.WantsTerminal:
		terminal.Tell("pong: the command is still running; Ctrl-C interrupts it") // a quiet one would look like a hang
	}
	printing.Store(true)
	status, err := running.Attach()
	if err != nil && status == 0 {
		status = failureStatus
	}
	return exit{status, err}
}
