package job

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// Windows has no job control, and the command gets no terminal of its own. What it would have
// written to the console goes through a pipe, and once it is shown there is no way back to the game.

type view struct{ takesInput bool }

func (*view) open() error { return nil }

// pipeCommand is a command whose console output comes to us.
type pipeCommand struct {
	foreign // It takes no input either.
	pumping sync.WaitGroup
}

func isConsole(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }

func (c Command) build() (*exec.Cmd, error) {
	if c.Line != "" { // cmd.exe has rules for quoting of its own.
		cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /s /c "` + c.Line + `"`}
		return cmd, nil
	}
	path, err := lookPath(c.Argv[0])
	return &exec.Cmd{Path: path, Args: c.Argv}, err
}

// Exec runs the command, for when there is no terminal to play in.
func Exec(command Command) (code int, err error) {
	cmd, err := command.build()
	if err != nil {
		return StartFailure(err), err
	}
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // The console tells the command itself.
	if err := cmd.Run(); cmd.ProcessState == nil {
		return StartFailure(err), err
	}
	return cmd.ProcessState.ExitCode(), nil
}

// Start runs a command. It uses those of our streams that are redirected itself.
func Start(command Command, options Options) (*Job, error) {
	cmd, err := command.build()
	if err != nil {
		return nil, err
	}
	read, write, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer write.Close()
	streamFor := func(stream *os.File) *os.File {
		if isConsole(stream) {
			return write
		}
		return stream
	}
	cmd.Stdout = streamFor(os.Stdout)
	cmd.Stderr = streamFor(os.Stderr)
	if !isConsole(os.Stdin) { // There is no telling when it wants to read the console.
		cmd.Stdin = os.Stdin
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	j := newJob(command.String(), options)
	c := &pipeCommand{}
	j.process = c
	c.pumping.Go(func() { _, _ = io.Copy(j.output, read) })
	go func() {
		_ = cmd.Wait() // The exit code says it all.
		j.end(Exit{Known: true, Code: cmd.ProcessState.ExitCode()}, nil)
	}()
	return j, nil
}

// signal does nothing, as the console tells every process on it.
func (*pipeCommand) signal(syscall.Signal) {}

// drain gives up on a pipe that something which the command left running still holds.
func (c *pipeCommand) drain() {
	drained := make(chan struct{})
	go func() {
		c.pumping.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(time.Second):
	}
}

// Show writes the job's output so far, and the rest as it comes, until it ends.
func (j *Job) Show(showing Showing) Outcome {
	if j.drained {
		return Ended
	}
	switch showing.Reason {
	case ForSuspend, ForQuestion:
		return Flipped
	case ForInterrupt:
		// Ctrl-Break could be aimed at the command alone, but it makes a JVM print its threads and go on.
		_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0)
	default:
	}
	console := os.Stderr
	if !isConsole(console) {
		console = os.Stdout
	}
	if showing.Reason == ForKey && isConsole(console) {
		_, _ = io.WriteString(console, "pong: it is still running, and Ctrl-C interrupts it.\n")
	}
	j.output.show(console, false, nil)
	<-j.ended
	j.drain()
	return Ended
}

// WatchProcess returns a function that waits for a process to end.
func WatchProcess(pid int) (wait func(), err error) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return nil, noSuchProcess(pid, err)
	}
	return func() { _, _ = process.Wait() }, nil
}

// SuperviseIfAsked is false: there is no supervisor here.
func SuperviseIfAsked([]string) bool { return false }

// PassOn has nothing to do: an exit status says it all.
func PassOn(Exit, bool) {}
