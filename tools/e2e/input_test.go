//go:build unix

package e2e

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pong/tools/rig"
)

func (w *window) awaitReleases() {
	w.t.Helper()
	w.Until("releases to be on", func() bool { return slices.Contains(w.Modes(), "kitty") })
}

// pressAndRelease is how an older Windows console sends W, and each repeat of it.
const pressAndRelease = "\x1b[87;17;119;1;0;1_\x1b[87;17;119;0;0;1_"

func TestReleasesThatComeWithTheirPressesAreNoReleases(t *testing.T) {
	w := newHome(t).open("pong duel" + slow)
	w.Await("glide")
	w.Type(pressAndRelease)
	w.awaitPaddle(leftPaddle, 2, 2)
	w.Await("glide")
}

func TestAnAltChordNeverLeavesAMatch(t *testing.T) {
	w := newHome(t).open("pong cpu" + slow)
	w.awaitPaddle(leftPaddle, 10, 10)
	w.Type("\x1bx\x1by\x1b[113;3u\x1b[120;3uw")
	w.awaitPaddle(leftPaddle, 2, 8)
}

func TestEveryWayOfSayingUpMovesThePaddle(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]string{
		"w": "w", "caps lock": "W", "vi": "k", "arrow": "\x1b[A", "keypad mode": "\x1bOA", "AZERTY": "z", "Russian": "ц",
		"kitty Georgian": "\x1b[4332::119;65:1u", "win32": "\x1b[87;17;119;1;0;1_",
		"xterm's other keys": "\x1b[27;2;87~", "Hebrew": "'", "a Japanese input method": "ｗ", "kitty Dvorak": "\x1b[44::119;1:1u",
		"a kitty tap": "\x1b[119;1:1u\x1b[119;1:3u", "old ConPTY": strings.Repeat(pressAndRelease, 30),
		"motion": "\x1b[<35;40;3M", "click": "\x1b[<0;40;3M", "drag": "\x1b[<32;40;3M", "old mouse": "\x1b[M H#",
	} {
		t.Run(name, func(t *testing.T) {
			w := newHome(t).open("pong cpu" + slow)
			w.awaitPaddle(leftPaddle, 10, 10)
			w.Type(keys)
			w.awaitPaddle(leftPaddle, 2, 8)
		})
	}
}

func TestButtonsAppearForAFingerAndGoForAMouse(t *testing.T) {
	w := newHome(t).open("pong cpu" + slow)
	if strings.Contains(w.Await("P pause"), "▲") {
		t.Error("a desktop has buttons")
	}
	w.Type("\x1b[<0;40;12M")
	w.Click("▲")
	w.awaitPaddle(leftPaddle, 2, 8)
	w.Type("\x1b[<35;40;12M")
	w.AwaitGone("▲")
}

func TestTwoPeopleHoldKeysAtOnceWithReleases(t *testing.T) {
	h := newHome(t)
	h.releases = true
	w := h.open("pong duel" + slow)
	w.awaitReleases()
	w.Await("W/S player 1")
	w.Type("\x1b[119;1:1u\x1b[1;1:1B")
	w.awaitPaddle(leftPaddle, 2, 2)
	w.awaitPaddle(rightPaddle, 18, 18)
	w.Type("\x1b[115;1:1u") // S, with W still down
	w.awaitPaddle(leftPaddle, 18, 18)
	w.Type("\x1b[115;1:3u")
	w.awaitPaddle(leftPaddle, 2, 2)
}

func TestTwoPeopleGlideWithoutReleases(t *testing.T) {
	w := newHome(t).open("pong duel" + slow)
	w.Await("W/S glide  D stop")
	w.Type("w\x1b[B")
	w.awaitPaddle(leftPaddle, 2, 2)
	w.awaitPaddle(rightPaddle, 18, 18)
	w.Type("\x1b[<35;70;4M")
	w.awaitPaddle(rightPaddle, 2, 2)
}

func TestLostFocusPausesAndForgetsAHeldKey(t *testing.T) {
	h := newHome(t)
	h.releases = true
	w := h.open("pong duel" + slow)
	w.awaitReleases()
	w.Type("\x1b[119;1:1u\x1b[O")
	w.Await("PAUSED")
	w.Type("p\x1b[1;1:1B")
	w.awaitPaddle(rightPaddle, 18, 18) // by when the left one, if stuck, would be at the top
	w.awaitPaddle(leftPaddle, 9, 10)
}

func TestFloodsOfInputLeaveItListening(t *testing.T) {
	noise := make([]byte, 1<<20)
	for i := range noise {
		noise[i] = byte(0x80 + rand.N(0x40)) // never a character
	}
	for name, flood := range map[string]string{
		"paste":        "\x1b[200~" + strings.Repeat("qy\r\n", 10<<20/4) + "\x1b[201~",
		"invalid":      string(noise),
		"unterminated": "\x1b]" + strings.Repeat("q", 1<<20) + "\x1b[" + strings.Repeat("9;", 1<<19),
		"mouse":        strings.Repeat("\x1b[<35;40;12M\x1b[<35;41;13M", 20_000),
	} {
		t.Run(name, func(t *testing.T) {
			w := newHome(t).open("pong cpu --win-score 99" + slow)
			w.Await("pause")
			w.Type(flood + "\x1b[112u")
			w.Await("PAUSED")
			w.Type("\x03")
			w.expectExit(0)
		})
	}
}

func TestAnyTerminalPlays(t *testing.T) {
	t.Parallel()
	for env, c := range map[string]struct{ has, lacks string }{
		"TERM=made-up TERMINFO=/nowhere": {"97m", "38;"},
		"TERM=":                          {"▀", "38;"},
		"TERM=xterm-ghostty":             {"48;2;11;11;30", "48;5;"},
		"TERM=wezterm LANG=ja_JP.UTF-8":  {"48;2;11;11;30", "??"},
		"RUNEWIDTH_EASTASIAN=1":          {strings.Repeat("▀", 80), "??"},
		"TERM=xterm":                     {"36m", "97m"},
		"TERM=linux":                     {"▀", "▂"},
		"TERM=vt100 LANG=C":              {"===", "▀"},
		"LANG=de_DE.ISO-8859-1":          {"===", "▀"},
		"NO_COLOR=1":                     {"─", "38;"},
	} {
		t.Run(env, func(t *testing.T) {
			w := newHome(t, strings.Fields(env)...).open("pong cpu" + slow)
			w.awaitPaddle(rightPaddle, 10, 10)
			w.Type("\x1b[<35;9;22M")
			w.awaitPaddle(leftPaddle, 18, 18)
			if output := w.Output(); !strings.Contains(output, c.has) || strings.Contains(output, c.lacks) {
				t.Errorf("want %q and not %q in %.600q", c.has, c.lacks, output)
			}
		})
	}
}

func TestDumbTerminalIsToldSo(t *testing.T) {
	w := newHome(t, "TERM=dumb").open("pong")
	w.Await("TERM=dumb cannot move the cursor")
	w.expectExit(1)
}

func TestCtrlZSuspendsAndFgComesBackPaused(t *testing.T) {
	w := newHome(t).open("sh -i")
	w.Type("pong cpu\r")
	w.Await("pause")
	w.Type("\x1a")
	w.Await("Stopped")
	w.Until("the modes to be restored", func() bool { return w.Modes() == nil })
	w.Type("fg\r")
	w.Await("PAUSED")
	w.Type("p")
	w.Await("P pause")
	w.Type("\x03")
	w.Await("ready$")
}

func TestItExitsWhenItsTerminalGoesEvenWithoutASignal(t *testing.T) {
	h := newHome(t)
	// The inner shell leads the session, so the hang-up is its to get, and it ignores it.
	w := h.open(`sh -c 'trap "" HUP; pong cpu; echo $? > status'`)
	w.Await("pause")
	w.Type("p")
	w.Await("PAUSED")
	_ = w.pty.Close()
	if !rig.Poll(func() bool { return h.exists("status") && h.read("status") == "1\n" }) {
		t.Error("it is still running")
	}
}

func TestNothingStraysIntoTheShellOverASlowLink(t *testing.T) {
	h := newHome(t)
	w := h.open(`sh -c 'pong cpu; stty -icanon min 0 time 5; cat > stray; touch done'`)
	w.Await("pause")
	w.Type("\x1b[<35;9;22M")
	w.awaitPaddle(leftPaddle, 18, 18) // by when the terminal has shown that it answers questions
	keys := "\x03"
	w.Lag(300*time.Millisecond, func() {
		w.Type(keys + "\x1b[<35;9;5M")
		keys = ""
	})
	w.Until("the shell", func() bool { return h.exists("done") })
	if h.read("stray") != "" {
		t.Errorf("the shell got %q", h.read("stray"))
	}
}

func TestDoctorReportsWhatItSees(t *testing.T) {
	h := newHome(t, "TERM=tmux-256color")
	w := h.open("pong doctor")
	w.Await("Key releases  no", "play outside them", "focus-events", "256", "80x24")
	w.Type("\x1b[<35;3;4M")
	w.Await("with motion (at 3,4)")
	w.Type("w")
	w.Await("W pressed")

	h.releases = true
	w = h.open("pong doctor")
	w.Await("Key releases  yes")
	w.Type("\x1b[O\x1b[119;1:1u\x1b[119;1:3u\x1b[<35;7;8M")
	w.Await("W released", "with motion (at 7,8)")
	w.Type("q")
	w.expectExit(0)
	w.Await("Nothing to improve")
}
