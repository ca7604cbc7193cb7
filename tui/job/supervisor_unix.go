//go:build unix

package job

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"pong/internal/termios"
)

// The supervisor is a second pong process, which is to the command's terminal what a shell is
// to the real one. If the command led its own session, the kernel would ignore Ctrl-Z, and
// would hang up on everything that it left running.
//
//	shell → pong → supervisor (leads the session) → command (in the foreground)

const supervisorArg = "__supervise"

// report is what the supervisor tells pong. One with nothing set says that the command has stopped.
type report struct {
	Started int           `json:",omitempty"` // the command's process group
	Errno   syscall.Errno `json:",omitempty"` // why it could not be started
	Exit    *Exit         `json:",omitempty"`
}

// startSupervisor returns the connection that its reports come on.
func startSupervisor(path string, argv []string, spoolDir string, slave, master, tty *os.File) (*os.File, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	syscall.CloseOnExec(ends[0])
	ours := os.NewFile(uintptr(ends[0]), "supervisor")
	defer syscall.Close(ends[1])

	// These are handed down under numbers that are free. ExtraFiles would take 3 and up, which
	// may be the user's own, or make's, and meant for the command.
	args := []string{supervisorArg, strconv.Itoa(ends[1])}
	for _, file := range []*os.File{slave, master, tty} {
		fd, err := inheritableCopy(file)
		if err != nil {
			return nil, err
		}
		defer syscall.Close(fd)
		args = append(args, strconv.Itoa(fd))
	}
	cmd := exec.Command(self, slices.Concat(args, []string{spoolDir, path}, argv)...)
	cmd.Stdin = streamFor(os.Stdin, slave)
	cmd.Stdout = streamFor(os.Stdout, slave)
	cmd.Stderr = streamFor(os.Stderr, slave)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return ours, cmd.Start()
}

func inheritableCopy(file *os.File) (duplicate int, err error) {
	err = termios.Control(file, func(fd int) (err error) {
		duplicate, err = syscall.Dup(fd)
		return err
	})
	return duplicate, err
}

// streamFor returns the command's terminal in place of a stream that is ours. Only our own has a foreground group to ask for.
func streamFor(stream, slave *os.File) *os.File {
	if _, err := unix.IoctlGetInt(int(stream.Fd()), unix.TIOCGPGRP); err == nil {
		return slave
	}
	return stream
}

// SuperviseIfAsked reports whether the arguments were those of a supervisor, once its work is done.
func SuperviseIfAsked(args []string) bool {
	const fileCount = 4
	if len(args) < 1+fileCount+3 || args[0] != supervisorArg {
		return false
	}
	var files [fileCount]*os.File
	for i := range files {
		fd, _ := strconv.Atoi(args[1+i])
		syscall.CloseOnExec(fd)
		files[i] = os.NewFile(uintptr(fd), "")
	}
	s := supervisor{pong: files[0], slave: files[1], master: files[2], tty: files[3]}
	s.valve = newValve(args[1+fileCount])
	s.run(args[2+fileCount], args[3+fileCount:])
	return true
}

type supervisor struct {
	pong, slave, master, tty *os.File

	valve   *valve
	passing sync.WaitGroup
}

func (s *supervisor) run(path string, argv []string) {
	streams := []*os.File{os.Stdin, os.Stdout, os.Stderr}
	s.fitValve(streams)
	pid, err := s.start(path, argv, streams)
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		s.tell(report{Errno: errno})
		return
	}
	// It is too late now for the command to inherit any of this.
	signal.Ignore(syscall.SIGTTOU, syscall.SIGTSTP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGPIPE)
	for _, stream := range streams {
		_ = stream.Close() // A pipe's reader must not wait for us.
	}
	s.tell(report{Started: pid})

	s.passing.Go(s.followPong)
	exit := s.wait(pid)
	// When we exit, the kernel hangs up on the foreground group, so that must be our own.
	_ = unix.IoctlSetPointerInt(int(s.slave.Fd()), unix.TIOCSPGRP, syscall.Getpgrp())
	_ = s.slave.Close()
	s.tell(report{Exit: &exit})
	s.passing.Wait()
}

// fitValve gives the command a pipe to the valve in place of a standard output that leads on to the terminal.
func (s *supervisor) fitValve(streams []*os.File) {
	if !leadsToTerminal() {
		return
	}
	from, to, err := os.Pipe()
	if err != nil {
		return
	}
	stdout, outErr := os.Stdout.Stat()
	if stderr, err := os.Stderr.Stat(); err == nil && outErr == nil && os.SameFile(stdout, stderr) {
		_ = os.Stderr.Close()
		streams[2] = to
	}
	streams[1] = to
	s.passing.Go(func() { s.valve.pass(from, os.Stdout) })
}

func (s *supervisor) start(path string, argv []string, streams []*os.File) (pid int, err error) {
	slave := int(s.slave.Fd())
	if err := unix.IoctlSetInt(slave, unix.TIOCSCTTY, 0); err != nil {
		return 0, err
	}
	err = runAsShellWould(path, argv, func(path string, argv []string) (err error) {
		pid, err = syscall.ForkExec(path, argv, &syscall.ProcAttr{
			Env:   os.Environ(),
			Files: []uintptr{streams[0].Fd(), streams[1].Fd(), streams[2].Fd()},
			Sys:   &syscall.SysProcAttr{Foreground: true, Ctty: slave},
		})
		return err
	})
	return pid, err
}

func (s *supervisor) wait(pid int) Exit {
	for {
		var status syscall.WaitStatus
		switch _, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil); {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return Exit{Known: true, Code: 1}
		case status.Exited():
			return Exit{Known: true, Code: status.ExitStatus()}
		case status.Signaled():
			return killedBy(status.Signal())
		case status.StopSignal() != syscall.SIGSTOP: // Whoever sends that, such as a debugger, will also continue it.
			s.tell(report{})
		}
	}
}

// tell ignores errors, since the command goes on even if pong has been killed.
func (s *supervisor) tell(r report) { _ = json.NewEncoder(s.pong).Encode(r) }

// followPong works the valve until pong has gone, and then passes on the output of whatever still has the command's terminal open.
func (s *supervisor) followPong() {
	orders := bufio.NewReader(s.pong)
	for order, err := orders.ReadByte(); err == nil; order, err = orders.ReadByte() {
		s.valve.setOpen(order == openValve)
	}
	s.valve.setOpen(true)
	_, _ = io.Copy(struct{ io.Writer }{s.tty}, struct{ io.Reader }{s.master})
}
