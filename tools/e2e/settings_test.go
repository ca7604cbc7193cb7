//go:build unix

package e2e

import (
	"strings"
	"testing"

	"pong/tools/rig"
)

const settingsFile = "config/pong/config.toml"

func TestFlagsBeatTheFileAndTheFileBeatsTheDefaults(t *testing.T) {
	h := newHome(t)
	h.expect("pong config --path", 0, h.path(settingsFile))
	h.write(settingsFile, "\ufeffTheme = \"Space\"\r\nball_speed = 3.0\r\n")
	printed := h.expect("pong config --ball-speed 2 --level Hard", 0, `theme = "space"`, "ball_speed = 2\n", `cpu_level = "hard"`, "win_score = 7")
	h.write("copy.toml", printed)
	h.expect("pong config --config copy.toml", 0, printed)
}

func TestBadFileStopsBeforeTheScreenIsTouched(t *testing.T) {
	h := newHome(t)
	h.write("bad.toml", "win_score = 0")
	w := h.open("pong --config bad.toml")
	w.expectExit(2)
	w.Await("bad.toml: win_score", "1 to 99")
	if strings.Contains(w.Output(), "\x1b") {
		t.Errorf("wrote %q", w.Output())
	}
}

func TestPanelPreviewsAndSavesOnlyWhatWasChanged(t *testing.T) {
	h := newHome(t)
	h.write(settingsFile, "# mine\nTheme = 'neon' # for now\n")
	w := h.open("pong cpu --win-score 3" + slow)
	w.Await("pause")
	w.Type("poj\x1b[C")
	w.Await(`theme = "classic"`, "win_score = 7")
	w.Type("\x1b")
	w.Click("Discard them")
	w.Await("PAUSED")

	w.Click("Settings")
	w.Await(`theme = "neon"`)
	w.Type("lllll")
	w.Await(`ball = "🏐"`)
	w.Click("Theme")
	w.Click("Keys")
	w.Click("Player 1 up")
	w.Await("Press the key")
	w.Type("s")
	w.Await("Refused")
	w.Type("I")
	w.Await(`p1_up = "i"`)
	w.Type("\x1b")
	w.Await("Ball speed", `ball = "🏐"`)
	w.Click("Apply & restart")
	w.Await("I/S", "🏐")
	w.Type("i")
	w.awaitPaddle(leftPaddle, 2, 8)
	w.Type("\x03")
	w.expectExit(0)
	if got := h.read(settingsFile); got != "# mine\nTheme = \"classic\" # for now\nball = \"🏐\"\np1_up = \"i\"\n" {
		t.Errorf("saved %q", got)
	}
}

func TestFailedSaveIsToldAndPlayGoesOn(t *testing.T) {
	h := newHome(t)
	w := h.open("pong")
	w.Click("Settings")
	w.Click("Theme")
	h.write("config", "a file where the folder should be")
	w.Click("Apply & restart")
	w.Await("not saved", "YOU")
}

func TestOneKeyTakesUpTheOfferOfSpritesAndIsRemembered(t *testing.T) {
	const isKitty = "\x1bP>|kitty(0.26.5)\x1b\\"
	h := newHome(t)
	w := h.open("pong")
	w.Await("Tour")
	w.Type(isKitty)
	w.Await("Press G")
	w.Type("g")
	w.Until("sprites", func() bool { return strings.Contains(w.Output(), "\x1b_Ga=p") })
	w.Type("q")
	w.expectExit(0)
	h.expect("pong config", 0, `graphics = "pixels"`)

	_, address, _ := h.serve(".")
	remote := h.connect(rig.Login{Address: address, User: "ann", Key: rig.NewKey()}, "cpu")
	remote.Await("YOU")
	remote.Type(isKitty + "g")
	remote.Until("sprites over SSH", func() bool { return strings.Contains(remote.Output(), "\x1b_Ga=p") })
}
