//go:build linux && realterm

package e2e

import (
	"bytes"
	byteorder "encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/replay"
)

// writeReplay records a match of CPUs, and returns it.
func (h *home) writeReplay(name string) *replay.Replay {
	setup := match.NewSetup(engine.Classic, engine.Standard())
	recorder := replay.NewRecorder(replay.NewHeader(&setup.Rules, [engine.Sides]string{}))
	game := setup.Config(1)
	game.Observe = func(s *engine.State) {
		if s.Tick%replay.Interval == 0 {
			recorder.Add(s.Snapshot)
		}
	}
	match.Run(game)
	recorded := must(recorder.Replay())
	h.write(name, string(must(recorded.Encode())))
	return recorded
}

// extentOf returns the smallest rectangle that holds every pixel of a colour on the display.
func (h *home) extentOf(colors ...color.RGBA) []image.Rectangle {
	screenshot := must(png.Decode(strings.NewReader(h.expect("import -window root -depth 8 png24:-", 0))))
	extents := make([]image.Rectangle, len(colors))
	for y := range screenshot.Bounds().Dy() {
		for x := range screenshot.Bounds().Dx() {
			if i := slices.Index(colors, color.RGBAModel.Convert(screenshot.At(x, y)).(color.RGBA)); i >= 0 {
				extents[i] = extents[i].Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return extents
}

func TestRealKittyShowsTheBallWhereTheEngineHasIt(t *testing.T) {
	h := newHome(t)
	recorded := h.writeReplay("match")
	h.write("config/pong/config.toml", "graphics = \"pixels\"\ntheme = \"test\"\n[themes.test]\nball = \"#ffff00\"\nline = \"#00ff00\"\nbackground = \"#000040\"\n")
	ballColor, wallColor, backColor := color.RGBA{255, 255, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 0x40, 255}
	view := h.desktop(kitty, "pong replay match --effects off; echo gone; cat")
	h.until("the viewer", view, shows("seek"))
	h.expect("xdotool key space Home", 0)

	at := engine.Ticks(0)
	for _, keys := range []string{"Right", "Right ctrl+l", "Right g g", "Right", "Right"} {
		h.expect("xdotool key "+keys, 0)
		at += 5 * engine.Second
		want := recorded.At(at).Balls[0]
		if !want.Live {
			continue
		}
		var off float64
		h.until("the ball, after "+keys, view, func(string) bool {
			seen := h.extentOf(ballColor, backColor)
			ball, window := seen[0], seen[1]
			row := float64(window.Dy()) / 24 // The court is 19 rows high here, below two others, and as wide as the window.
			x := float64(window.Min.X) + float64(window.Dx())*(0.5+want.Pos.X/recorded.Rules().Width)
			y := float64(window.Min.Y) + row*(2+19*(0.5+want.Pos.Y))
			off = math.Hypot(float64(ball.Min.X+ball.Max.X)/2-x, float64(ball.Min.Y+ball.Max.Y)/2-y)
			return off <= 2 && ball.Dx()-ball.Dy() <= 1 && ball.Dy()-ball.Dx() <= 1
		})
		t.Logf("at %v the ball is %.1f pixels out", at.Duration(), off)
	}
	h.expect("xdotool key q", 0)
	h.until("the shell", view, shows("gone"))
	h.until("the sprites to go", view, func(string) bool {
		return slices.Equal(h.extentOf(ballColor, wallColor), make([]image.Rectangle, 2))
	})
}

// blip is a stretch of sound between silences.
type blip struct{ left, right, hertz float64 }

func blipsIn(recording string) (blips []blip) {
	const rate, silence = 48000, 480
	frames := make([][2]int16, len(recording)/4)
	_ = byteorder.Read(bytes.NewBufferString(recording), byteorder.LittleEndian, frames)
	var b blip
	first, last, crossings := -1, 0, 0
	for i, frame := range frames {
		switch {
		case frame != [2]int16{}:
			if first < 0 {
				first = i
			}
			if frames[last][0] < 0 && frame[0] >= 0 {
				crossings++
			}
			last = i
			b.left += math.Abs(float64(frame[0]))
			b.right += math.Abs(float64(frame[1]))
		case first >= 0 && i-last > silence:
			b.hertz = float64(crossings) * rate / float64(last-first+1)
			blips = append(blips, b)
			b = blip{}
			first = -1
			crossings = 0
		}
	}
	return blips
}

func TestRealPulseAudioHearsReturnsRiseAndChangeSides(t *testing.T) {
	h := newHome(t)
	// The library looks for the server's cookie only in the usual place, and without it is sometimes refused.
	h.env = append(h.env, "XDG_CONFIG_HOME="+h.path(".config"))
	h.background(h.shell("pulseaudio -n --exit-idle-time=-1 -L module-native-protocol-unix -L 'module-null-sink rate=48000'"))
	streams := func() string {
		list, _, _ := h.run("pactl list short sink-inputs")
		return list
	}
	h.until("the sound server", func() string { return h.expect("sh -c 'pactl info; true'", 0) }, shows("null"))
	h.write("heard", "")
	h.background(h.shell("parec -d null.monitor --rate 48000 --format s16le --latency-msec 10 >heard"))

	w := h.open("pong demo --level expert --seed 2")
	w.Await("M sound")
	if streams() != "" {
		t.Error("it opened a stream with sound off")
	}
	w.Type("m")
	w.Await("RALLY 8")
	w.Type("p")
	h.until("the stream to close", streams, func(list string) bool { return list == "" })

	var returns []blip
	for _, b := range blipsIn(h.read("heard")) {
		if max(b.left/b.right, b.right/b.left) > 3.3 { // A wall is nearer the middle.
			returns = append(returns, b)
		}
	}
	if len(returns) < 4 {
		t.Fatalf("heard %v", blipsIn(h.read("heard")))
	}
	onLeft := func(b blip) bool { return b.left > b.right }
	onRight := func(b blip) bool { return !onLeft(b) }
	if !slices.ContainsFunc(returns, onLeft) || !slices.ContainsFunc(returns, onRight) || returns[len(returns)-1].hertz < 1.2*returns[0].hertz {
		t.Errorf("the returns were %v", returns)
	}
	h.expect("pong config", 0, "sound = true")
}
