package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pong/engine"
	"pong/internal/userfile"
	"pong/tui"
	"pong/tui/job"
	"pong/tui/scene"
	"pong/tui/terminal"
)

// awaited is what pong while waits for: a command, a process, or else the pipe on standard input.
type awaited struct {
	command job.Command
	pid     int
}

func whileCommand() *cobra.Command {
	var o options
	var what awaited
	var chosenMode func() (engine.Mode, error)
	examples := []example{
		{"while -- make test", "Ctrl-] flips to the command and back"},
		{"while -c 'make && make test'", "a line for your shell"},
		{"while --pid 4242", "a process that is already running"},
		{"while --mode solo < pipe", "or: make 2>&1 | pong while"},
	}
	cmd := command("while [flags] -- COMMAND [ARG...]", "Play while a command runs", examples, func(argv []string) error {
		what.command.Argv = argv
		if err := what.check(o.flags.Changed("command"), o.flags.Changed("pid")); err != nil {
			return usage(err)
		}
		mode, err := chosenMode()
		if err != nil {
			return err
		}
		local, err := terminal.FindLocal()
		if err != nil || !terminal.InForeground() {
			return what.waitWithoutPlaying()
		}
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		l.isWrapping = true
		return what.playUntilItEnds(l, local, mode)
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.ValidArgsFunction = nil
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringVarP(&what.command.Line, "command", "c", "", "Run a `LINE` in your shell")
	cmd.Flags().IntVar(&what.pid, "pid", 0, "Play until the process with the ID `N` ends")
	chosenMode = addModeFlag(cmd, engine.Modes())
	o.addGameFlags(cmd)
	return cmd
}

func (a *awaited) check(hasLine, hasPid bool) error {
	hasArgv := len(a.command.Argv) > 0
	switch {
	case hasLine && hasArgv:
		return errors.New("put the whole line after -c in quotes, as in: pong while -c 'make && make test'")
	case hasPid && (hasLine || hasArgv):
		return errors.New("give either --pid or a command")
	case hasPid && a.pid <= 0:
		return errors.New("--pid: a process ID is a number above zero")
	case hasLine && strings.TrimSpace(a.command.Line) == "":
		return errors.New("-c: the line is empty")
	case !hasLine && !hasPid && !hasArgv && !hasPipedInput():
		return errors.New("give a command to run, as in: pong while -- make test")
	}
	return nil
}

// hasPipedInput is false for a terminal and for /dev/null.
func hasPipedInput() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0 && !term.IsTerminal(int(os.Stdin.Fd()))
}

func (a *awaited) isCommand() bool { return a.command.String() != "" || len(a.command.Argv) > 0 }

func (a *awaited) waitWithoutPlaying() error {
	switch {
	case a.isCommand():
		status, err := job.Exec(a.command)
		return exit{status, a.explain(err)}
	case a.pid != 0:
		wait, err := job.WatchProcess(a.pid)
		if err == nil {
			wait()
		}
		return err
	}
	_, err := io.Copy(os.Stdout, os.Stdin)
	return err
}

func (a *awaited) start(options job.Options) (*job.Job, error) {
	switch {
	case a.isCommand():
		running, err := job.Start(a.command, options)
		if err != nil {
			return nil, exit{job.StartFailure(err), a.explain(err)}
		}
		return running, nil
	case a.pid != 0:
		return job.FollowProcess(a.pid, options)
	}
	return job.ReadPipe(options)
}

// explain points to -c if what was not found looks like a line for a shell.
func (a *awaited) explain(err error) error {
	const notFound = 127
	if err == nil || job.StartFailure(err) != notFound || len(a.command.Argv) == 0 {
		return err
	}
	first := a.command.Argv[0]
	if !strings.ContainsAny(first, " &|;<>$=(*") && !slices.Contains(strings.Fields("cd export source . for while if time"), first) {
		return err
	}
	quoted := strings.ReplaceAll(a.command.String(), "'", `'\''`)
	return fmt.Errorf("%w\nTo run a shell line, use: pong while -c '%s'", err, quoted)
}

func (a *awaited) playUntilItEnds(l *localPlay, local terminal.Local, mode engine.Mode) error {
	// The cache folder is on a disk, where the temporary one may be in memory.
	spoolDir := cmp.Or(userfile.Folder(xdg.CacheHome, "XDG_CACHE_HOME"), os.TempDir())
	running, err := a.start(job.Options{SpoolDir: spoolDir, Wake: l.env.Mailbox.Wake})
	if err != nil {
		return err
	}
	ctx := untilSignal(func(s signalError) { running.Signal(s.signal) })
	err = l.run(ctx, local, scene.While(running, l.stopSelf, scene.Play(mode, 1)))
	if _, passedOn := errors.AsType[signalError](err); err != nil && !passedOn && !errors.Is(err, tui.ErrInterrupted) {
		complain(err.Error())
	}

	// Whatever became of the game, the job goes on and its output is shown.
	running.Show(job.Showing{Reason: job.ForGood, StopSelf: l.stopSelf})
	how, interrupted, err := running.Finish()
	l.finish()
	if err != nil {
		complain(err.Error())
		how.Code = cmp.Or(how.Code, failureStatus)
	}
	job.PassOn(how, interrupted)
	return exit{how.Code, nil}
}
