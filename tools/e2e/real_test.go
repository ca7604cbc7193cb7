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
	if terminal == foot { // It needs Wayland, which weston provides in an X window.
		h.background(h.shell("weston --backend=x11-backend.so --use-pixman --no-config --socket=w"))
		h.expect(`timeout 60 sh -c 'until [ -S $XDG_RUNTIME_DIR/w ]; do sleep 0.05; done'`, 0)
	}
	h.write("copy", "")
	h.background(h.shell(terminal + " script -qfc '" + line + "' copy"))
	h.expect("timeout 60 xdotool search --sync --onlyvisible --class . windowfocus --sync %1 mousemove 1279 799", 0)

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
	vte   = "xfce4-terminal --disable-server --geometry 80x24 -x"
	foot  = "env WAYLAND_DISPLAY=w foot -W 80x24"

	tmux   = "tmux -S socket -f tmux.conf new"
	zellij = "zellij --config zellij.kdl --new-session-with-layout layout.kdl"
)

// inMultiplexer sets up the multiplexers to show only a game, and to end with their terminal. It returns the line that starts one.
func (h *home) inMultiplexer(multiplexer, game string) string {
	h.write("tmux.conf", "set -g status off\nset -g destroy-unattached on\nset -g extended-keys always\n")
	h.write("zellij.kdl", "pane_frames false\non_force_close \"quit\"\nshow_startup_tips false\nshow_release_notes false\nsession_serialization false\n")
	h.write("layout.kdl", fmt.Sprintf("layout { pane command=\"sh\" close_on_exit=true { args \"-c\" %q; }; }", game))
	h.env = append(h.env, "SCREENDIR="+h.path("screens"))
	if multiplexer == zellij {
		// Its server goes on writing to its cache for a while, which would keep the test's folder from being removed.
		return "env XDG_CACHE_HOME=$XDG_RUNTIME_DIR " + zellij
	}
	return multiplexer + " " + game
}

// resume undoes the pause that a window's first flicker of focus may have caused.
func (h *home) resume(view func() string, hint string) {
	h.Helper()
	h.until(hint, view, func(screen string) bool { return shows(hint)(screen) || shows("PAUSED")(screen) })
	if shows("PAUSED")(view()) {
		h.expect("xdotool key p", 0)
	}
	h.until(hint, view, shows(hint))
}

func TestRealTerminalsHoldTwoKeysAtOnce(t *testing.T) {
	for name, c := range map[string]struct{ terminal, multiplexer, flags string }{
		"kitty": {kitty, "", " --x11-keys=false"}, "foot": {foot, "", " --x11-keys=false"},
		"xterm": {terminal: xterm}, "VTE": {terminal: vte}, "Tmux": {xterm, tmux, ""}, "zellij": {kitty, zellij, ""},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHomeAlone(t) // Six desktops at once would keep their X servers waiting.
			h.holdTwoKeys(h.desktop(c.terminal, h.inMultiplexer(c.multiplexer, "pong duel --win-score 99"+slow+c.flags)))
		})
	}
}

func (h *home) holdTwoKeys(view func() string) {
	h.resume(view, "W/S")
	h.until("releases", view, func(screen string) bool {
		h.resume(view, "W/S") // The flicker can come late.
		h.expect("xdotool key --delay 100 x", 0)
		return shows("W/S player 1")(screen)
	})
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
	view := h.desktop(xterm, "pong cpu --x11-keys=false --win-score 99"+slow)
	h.resume(view, "move")
	h.expect("xdotool keydown s", 0)
	h.until("the bottom", view, paddlesAt(18, 0))
	h.expect("xdotool keyup s mousemove 100 32", 0)
	h.until("the top", view, paddlesAt(2, 0))
}

func TestRealXtermGlidesWhenTheXServerIsNotAsked(t *testing.T) {
	for name, line := range map[string]string{"turned off": "pong duel --x11-keys=false", "not local": "env DISPLAY=localhost$DISPLAY pong duel"} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			view := h.desktop(xterm, line+" --win-score 99"+slow)
			h.resume(view, "glide")
			h.expect("xdotool keydown w keydown Down", 0)
			h.until("both paddles", view, paddlesAt(2, 18))
			h.until("gliding", view, shows("glide"))
		})
	}
}

func TestRealXServerNeverStartsAPressAndUnseenKeysAreInferred(t *testing.T) {
	h := newHome(t)
	h.desktop(xterm, "cat")
	w := h.open("pong duel --win-score 99" + slow) // It has that display, and is typed at from elsewhere.
	w.Await("glide")
	h.expect("xdotool keydown s", 0)
	w.Type("\x1b[B")
	w.awaitPaddle(rightPaddle, 18, 18)
	w.awaitPaddle(leftPaddle, 10, 10)
	w.Await("glide")
}

func TestRealXtermIsKnownByItsNameAndWASDGoesByPlace(t *testing.T) {
	h := newHome(t)
	view := h.desktop(xterm, "env TERM=xterm pong doctor; pong cpu"+slow)
	h.until("its name", view, shows("XTerm("))
	h.until("its colours", view, shows("Colours       256"))
	h.expect("xdotool keydown w", 0)
	h.until("releases", view, shows("yes, from the X server"))
	h.expect("xdotool keyup w key q", 0)
	h.resume(view, "move")
	h.expect("setxkbmap us -variant colemak", 0)
	h.until("the key at S, which types R, to move down", view, func(screen string) bool {
		h.expect("xdotool key --delay 200 39", 0)
		return paddlesAt(18, 0)(screen)
	})
}

func TestRealTmuxScreenAndZellijWithNoXServer(t *testing.T) {
	for name, multiplexer := range map[string]string{"tmux": tmux, "screen": "screen -U -c /dev/null", "zellij": zellij} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			w := h.open(h.inMultiplexer(multiplexer, "sh -c 'pong duel"+slow+"; echo status $? >status'"))
			w.Await("glide")
			w.Type("w\x1bOB")
			w.awaitPaddle(leftPaddle, 2, 2)
			w.awaitPaddle(rightPaddle, 18, 18)
			w.Type("p")
			w.Await("PAUSED")
			w.Type("\x03")
			h.awaitFile(w, "status", "status 0") // On a busy machine, zellij itself can hang as it closes.
		})
	}
}
