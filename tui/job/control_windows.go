package job

import (
	"os"
	"os/exec"
	"os/signal"

	"golang.org/x/sys/windows"
)

// control has little to do on Windows, which has no job control. The command gets
// no standard input, as there is no telling when it wants to read the console.
type control struct{ cmd *exec.Cmd }

// Exec runs the command, for when there is no terminal to play in.
func Exec(argv []string) (code int, err error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the console tells the command itself
	if err := cmd.Run(); cmd.ProcessState == nil {
		return StartFailure(err), err
	}
	return cmd.ProcessState.ExitCode(), nil
}

// InForeground is always true: Windows has no background jobs.
func InForeground() bool { return true }

func (c *control) start(cmd *exec.Cmd) error {
	c.cmd = cmd
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	return cmd.Start()
}

func (c *control) wait(func()) int {
	_ = c.cmd.Wait() // the exit code says it all
	return c.cmd.ProcessState.ExitCode()
}

func (c *control) attach() func() { return func() {} }
func (c *control) pause() func()  { return func() {} }
func (c *control) finish()        {}

// signal sends Ctrl-Break, the only one that can be aimed at a group.
func (c *control) signal(os.Signal) {
	_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(c.cmd.Process.Pid))
}
