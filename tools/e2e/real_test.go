//go:build linux && realterm

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"pong/tools/rig"
)

// The tests with the realterm tag need the programs that .ci/run installs.

func (h *home) background(cmd *exec.Cmd) {
	h.Helper()
	if err := cmd.Start(); err != nil {
		h.Fatal(err)
	}
	h.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

func (h *home) until(what string, view func() string, condition func(screen string) bool) {
	h.Helper()
	if !rig.Poll(func() bool { return condition(view()) }) {
		h.Fatalf("gave up waiting for %s:\n%s", what, view())
	}
}

func shows(text string) func(string) bool {
	return func(screen string) bool { return strings.Contains(screen, text) }
}

func paddlesAt(left, right int) func(string) bool {
	return func(screen string) bool {
		return paddleRow(screen, leftPaddle) == left && (right == 0 || paddleRow(screen, rightPaddle) == right)
	}
}

// desktop runs a line in a real terminal on a display of its own. Keys go in through X, and script
// keeps a copy of what comes out, which the function returned shows as a screen.
func (h *home) desktop(terminal, line string) (view func() string) {
	h.Helper()
	xvfb := h.shell("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24")
	numbers := must(xvfb.StdoutPipe())
	h.background(xvfb)
	h.env = append(h.env, "DISPLAY=:"+strings.TrimSpace(must(bufio.NewReader(numbers).ReadString('\n'))), "LIBGL_ALWAYS_SOFTWARE=1", "SHELL=/bin/sh")
	h.write("copy", "")
	emulator := h.shell(terminal + " script -qfc '" + line + "' copy")
	h.background(emulator)
	h.expect(fmt.Sprintf("timeout 60 xdotool search --sync --onlyvisible --pid %d --name . windowfocus --sync %%1 mousemove 1279 799", emulator.Process.Pid), 0)

	h.Cleanup(func() { h.run("xdotool keyup w keyup s keyup Up keyup Down key ctrl+c") }) // script outlives its terminal

	screen := rig.NewScreen(h.T, 80, 24, must(os.OpenFile(os.DevNull, os.O_WRONLY, 0)), false)
	read := 0
	return func() string {
		output := h.read("copy")
		_, _ = screen.Write([]byte(output[read:]))
		read = len(output)
		return screen.Text()
	}
}

const (
	kitty = "kitty --config NONE -o remember_window_size=no -o initial_window_width=80c -o initial_window_height=24c"
	xterm = "xterm -u8 -geometry 80x24 -e"
)

// resume undoes the pause that a window's first flicker of focus may have caused.
func (h *home) resume(view func() string, hint string) {
	h.Helper()
	h.until(hint, view, func(screen string) bool { return shows(hint)(screen) || shows("PAUSED")(screen) })
	if shows("PAUSED")(view()) {
		h.expect("xdotool key p", 0)
	}
	h.until(hint, view, shows(hint))
}

func TestRealKittyHoldsTwoKeysAtOnce(t *testing.T) {
	h := newHome(t)
	view := h.desktop(kitty, "pong duel --win-score 99"+slow)
	h.resume(view, "W/S player 1")
	h.expect("xdotool keydown w keydown Down", 0)
	h.until("both paddles", view, paddlesAt(2, 18))
	// The copy of the screen runs ahead of kitty, so those first presses may have come before releases were on.
	h.expect("xdotool keyup w keyup Down keydown w keydown Up keydown s", 0)
	h.until("the newer key to win", view, paddlesAt(18, 2))
	h.expect("xdotool keyup s", 0)
	h.until("the older key to take over", view, paddlesAt(2, 2))
	h.expect("xdotool keyup w keyup Up key question", 0)
	h.until("help", view, shows("HELP"))
}

func TestRealXtermHoldsAKeyByAutoRepeatAndFollowsTheMouse(t *testing.T) {
	h := newHome(t)
	view := h.desktop(xterm, "pong cpu --win-score 99"+slow)
	h.resume(view, "move")
	h.expect("xdotool keydown s", 0)
	h.until("the bottom", view, paddlesAt(18, 0))
	h.expect("xdotool keyup s mousemove 100 32", 0)
	h.until("the top", view, paddlesAt(2, 0))
}

func TestRealXtermLetsTwoPeopleHoldKeys(t *testing.T) {
	h := newHome(t)
	view := h.desktop(xterm, "pong duel --win-score 99"+slow)
	h.resume(view, "glide")
	h.expect("xdotool keydown w keydown Down", 0)
	h.until("both paddles", view, paddlesAt(2, 18))
}

func TestRealTmuxAndScreen(t *testing.T) {
	for name, multiplexer := range map[string]string{"tmux": "tmux -S socket -f conf new", "screen": "screen -U -c /dev/null"} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("conf", "set -g status off\nset -g destroy-unattached on\n")
			h.env = append(h.env, "SCREENDIR="+h.path("screens"))
			w := h.open(multiplexer + " pong duel" + slow)
			w.Await("glide")
			w.Type("w\x1bOB")
			w.awaitPaddle(leftPaddle, 2, 2)
			w.awaitPaddle(rightPaddle, 18, 18)
			w.Type("p")
			w.Await("PAUSED")
			w.Type("\x03")
			w.awaitExit()
		})
	}
}
