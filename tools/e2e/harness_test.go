//go:build unix

// Package e2e tests the real binary, under a PTY and over real connections.
package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"pong/cli"
	"pong/tools/rig"
)

// binary is the program under test: PONG_BINARY if set, such as one from a package, or else a fresh build.
var binary = os.Getenv("PONG_BINARY")

func TestMain(m *testing.M) {
	// go test reuses a result while this binary stays the same. This links the program into it, as an import alone does not.
	runtime.KeepAlive(reflect.ValueOf(cli.Main).Pointer())
	_ = flag.Set("test.parallel", "1000") // It is turns that limits them.
	dir := must(os.MkdirTemp("", "pong-e2e"))
	defer os.RemoveAll(dir)
	if binary == "" {
		binary = filepath.Join(dir, "pong")
		if output, err := exec.Command("go", "build", "-o", binary, "pong").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%v: %s", err, output))
		}
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// home is a user with nothing saved yet.
type home struct {
	*testing.T
	dir      string
	env      []string
	releases bool // their terminal speaks the kitty protocol
}

// turns is how many tests run at once. They mostly wait for a ball.
var turns = make(chan struct{}, 12)

func newHome(t *testing.T, env ...string) *home {
	t.Helper()
	t.Parallel()
	turns <- struct{}{}
	t.Cleanup(func() { <-turns })
	return newHomeAlone(t, env...)
}

// newHomeAlone is for a test that takes no turn, such as one that must be as prompt as a keyboard.
func newHomeAlone(t *testing.T, env ...string) *home {
	t.Helper()
	h := &home{T: t, dir: t.TempDir()}
	sockets := must(os.MkdirTemp("", "pong")) // A socket's path has to be shorter than a test's folder may be.
	t.Cleanup(func() { _ = os.RemoveAll(sockets) })
	h.env = append([]string{
		"PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH"), "HOME=" + h.dir, "USER=ann", "TERM=xterm-256color", "LANG=C.UTF-8", "PS1=ready$ ",
		"XDG_CONFIG_HOME=" + h.path("config"), "XDG_DATA_HOME=" + h.path("data"), "XDG_CACHE_HOME=" + h.path("cache"), "XDG_RUNTIME_DIR=" + sockets,
	}, env...)
	return h
}

func (h *home) path(name string) string { return filepath.Join(h.dir, name) }
func (h *home) read(name string) string { return string(must(os.ReadFile(h.path(name)))) }

func (h *home) write(name, text string) {
	h.Helper()
	_ = os.MkdirAll(filepath.Dir(h.path(name)), 0o700)
	if err := os.WriteFile(h.path(name), []byte(text), 0o600); err != nil {
		h.Fatal(err)
	}
}

func (h *home) exists(name string) bool {
	_, err := os.Stat(h.path(name))
	return err == nil
}

// shell returns a command line, for sh to become.
func (h *home) shell(line string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", "exec "+line)
	cmd.Env = h.env
	cmd.Dir = h.dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// run runs a command line with no terminal.
func (h *home) run(line string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	cmd := h.shell(line)
	cmd.Stdout = &out
	cmd.Stderr = &errs
	_ = cmd.Run()
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func (h *home) expect(line string, status int, texts ...string) string {
	h.Helper()
	stdout, stderr, got := h.run(line)
	for _, text := range append(texts, "") {
		if got != status || !strings.Contains(stdout+stderr, text) {
			h.Fatalf("%s: want status %d and %q, got %d:\n%s%s", line, status, text, got, stdout, stderr)
		}
	}
	return stdout
}

// window is a command line running in an 80x24 terminal.
type window struct {
	*rig.Screen
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	modes  *term.State
	exited chan struct{}
}

func (h *home) open(line string) *window {
	h.Helper()
	master, slave, err := pty.Open()
	if err != nil {
		h.Fatal(err)
	}
	defer slave.Close()
	master = interruptible(master)
	w := &window{t: h.T, cmd: h.shell(line), pty: master, exited: make(chan struct{})}
	w.Screen = rig.NewScreen(h.T, 80, 24, master, h.releases)
	w.resize(80, 24)
	w.modes = must(term.GetState(int(slave.Fd())))
	w.cmd.Stdin = slave
	w.cmd.Stdout = slave
	w.cmd.Stderr = slave
	w.cmd.SysProcAttr.Setctty = true
	if err := w.cmd.Start(); err != nil {
		h.Fatal(err)
	}
	go func() { _, _ = io.Copy(w.Screen, master) }()
	go func() {
		defer close(w.exited)
		_ = w.cmd.Wait()
	}()
	h.Cleanup(func() {
		_ = w.cmd.Process.Kill()
		<-w.exited
		_ = master.Close()
	})
	return w
}

// interruptible reopens a file so that closing it ends a read in progress, and really closes it.
func interruptible(f *os.File) *os.File {
	defer f.Close()
	fd := must(unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0))
	_ = unix.SetNonblock(fd, true)
	return os.NewFile(uintptr(fd), f.Name())
}

func (w *window) resize(cols, rows int) {
	w.Resize(cols, rows)
	_ = pty.Setsize(w.pty, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows), X: uint16(10 * cols), Y: uint16(20 * rows)})
}

func (w *window) hasExited() bool {
	select {
	case <-w.exited:
		return true
	default:
		return false
	}
}

func (w *window) awaitExit() int {
	w.t.Helper()
	w.Until("the program to exit", w.hasExited)
	if status := w.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return w.cmd.ProcessState.ExitCode()
}

// expectExit waits for the end, and for a terminal that is as it was found.
func (w *window) expectExit(status int) {
	w.t.Helper()
	if got := w.awaitExit(); got != status {
		w.t.Errorf("exit status %d, want %d:\n%s", got, status, w.Text())
	}
	w.expectRestored()
}

func (w *window) expectRestored() {
	w.t.Helper()
	w.Until("the screen's modes to be restored", func() bool { return w.Modes() == nil })
	if now, err := term.GetState(int(w.pty.Fd())); err == nil && !reflect.DeepEqual(now, w.modes) {
		w.t.Errorf("the tty's modes are %v, and were %v", now, w.modes)
	}
}

// The columns of the paddles at 80x24.
const leftPaddle, rightPaddle = 2, 77

// paddleRow returns the first row of the paddle in a column: 2 at the top, 10 at rest and 18 at the bottom.
func paddleRow(screen string, column int) int {
	for row, line := range strings.Split(screen, "\n") {
		if cells := []rune(line); row >= 2 && row < 22 && column < len(cells) && strings.ContainsRune("▁▂▃▄▅▆▇█#", cells[column]) {
			return row
		}
	}
	return -1
}

func (w *window) awaitPaddle(column, from, to int) {
	w.t.Helper()
	w.Until(fmt.Sprintf("the paddle in column %d to be in rows %d to %d", column, from, to), func() bool {
		row := paddleRow(w.Text(), column)
		return row >= from && row <= to
	})
}

// Flags for a game that is over in seconds, and for one in which nothing happens for a good while.
const (
	quick = " --win-score 1 --ball-speed 5 --paddle-size 0.5"
	slow  = " --ball-speed 0.25 --seed 4"
)
