package scene

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"pong/config"
	"pong/engine"
)

const isKitty = "\x1bP>|kitty(0.26.5)\x1b\\"

// heldPictures follows the graphics commands in some output. It returns how many pictures the terminal still holds.
func heldPictures(t *testing.T, output string) int {
	t.Helper()
	held := map[string]bool{}
	commands := regexp.MustCompile(`\x1b_G(f=100|a=p|a=d,d=I),i=(\d+)|\x1b\[2J`)
	for _, command := range commands.FindAllStringSubmatch(output, -1) {
		switch id := command[2]; command[1] {
		case "f=100":
			held[id] = true
		case "a=d,d=I":
			delete(held, id)
		case "a=p":
			if !held[id] {
				t.Fatalf("picture %s was placed, and the terminal does not have it", id)
			}
		default:
			if len(held) > 0 {
				t.Fatalf("the screen was cleared with %d pictures not freed", len(held))
			}
		}
	}
	return len(held)
}

func TestSpritesKeepToTheirBytesAndLeaveNothingBehind(t *testing.T) {
	const mostToSetUp, mostPerSecond, seconds = 100_000, 20_000, 30
	for _, mode := range engine.Modes() {
		for _, size := range [][2]int{{80, 24}, {250, 70}} {
			var output func() string
			during(t, setting{size[0], size[1], config.Changes{"graphics": "pixels", "cpu_level": "expert"}, Play(mode, 0)}, func(t *testing.T, tty *fakeTty) {
				output = tty.screen.Output
				tty.press(isKitty)
				pass(engine.ServeTime.Duration())
				first := strings.Index(output(), "\x1b_G")
				start := len(output())
				pass(seconds * time.Second)
				setUp, rate := start-first, (len(output())-start)/seconds
				t.Logf("%s at %v: %d bytes to set up, and %d a second", mode, size, setUp, rate)
				if first < 0 || setUp > mostToSetUp || rate > mostPerSecond {
					t.Error("that is too many")
				}
				for _, keys := range []string{"\x0c", "p", "oj\x1b[C", "b", "p", "g", "g"} {
					tty.press(keys)
					pass(time.Second / 4)
				}
				if heldPictures(t, output()) == 0 {
					t.Error("there are no sprites")
				}
			})
			if left := heldPictures(t, output()); left > 0 {
				t.Errorf("%d pictures were left behind", left)
			}
		}
	}
}

func TestOnlyTerminalsKnownToDrawSpritesAreOfferedOrSentAny(t *testing.T) {
	for name, want := range map[string]bool{
		"kitty(0.26.5)": true, "Konsole 24.12.0": true, "ghostty 1.4.0": true,
		"ghostty 1.3.1": false, "WezTerm 20240203": false, "tmux 3.3a": false, "Zellij(4301)": false,
	} {
		introduce := func(tty *fakeTty) {
			tty.press(fmt.Sprintf("\x1bP>|%s\x1b\\", name))
			pass(time.Second)
		}
		during(t, setting{80, 24, config.Changes{"graphics": "pixels"}, Title}, func(t *testing.T, tty *fakeTty) {
			introduce(tty)
			if sent := strings.Contains(tty.screen.Output(), "\x1b_G"); sent != want {
				t.Errorf("%s: sprites were sent: %v", name, sent)
			}
		})
		during(t, setting{80, 24, nil, Title}, func(t *testing.T, tty *fakeTty) {
			introduce(tty)
			if offered := strings.Contains(tty.screen.Text(), "Press G"); offered != want || strings.Contains(tty.screen.Output(), "\x1b_G") {
				t.Errorf("%s: sprites were offered: %v", name, offered)
			}
		})
	}
}

func TestAWinHasConfettiThatEndsUnlessEffectsAreCalm(t *testing.T) {
	for effects, wantsConfetti := range map[string]bool{"full": true, "calm": false, "off": false} {
		during(t, setting{80, 24, config.Changes{"win_score": "1", "effects": effects}, Play(engine.Classic, 2)}, func(t *testing.T, tty *fakeTty) {
			for !strings.Contains(tty.screen.Text(), "Play again") {
				pass(time.Second / 4)
			}
			before := tty.writes.Load()
			pass(3 * time.Second)
			if moved := tty.writes.Load() > before; moved != wantsConfetti {
				t.Errorf("%s: the screen moved: %v", effects, moved)
			}
			before = tty.wakes.Load()
			pass(time.Minute)
			if woke := tty.wakes.Load() - before; woke > 1 {
				t.Errorf("%s: it woke %d times after the end", effects, woke)
			}
		})
	}
}
