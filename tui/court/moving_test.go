package court

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/daily"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// window is a renderer with its canvas, whose last row is the scene's own.
type window struct {
	canvas   canvas.Canvas
	renderer *Renderer
	settings config.Settings
}

func newWindow(rules engine.Rules, size terminal.Size, profile terminal.Profile) *window {
	w := &window{renderer: NewRenderer(rules, [engine.Sides]string{"日本", "right", "top", "bottom"}), settings: config.Defaults()}
	w.renderer.Players[engine.Left].Mine = true
	w.canvas.Reset(size, profile.Charset, canvas.NewPalette(w.settings.ChosenTheme(), profile))
	return w
}

func (w *window) drawWhole(s *engine.Snapshot) {
	area := w.canvas.Rect
	area.H--
	w.canvas.Clear()
	w.renderer.Draw(&w.canvas, area, s, &w.settings)
	w.canvas.Fill(w.canvas.Row(area.H), '-', canvas.Style{Ink: canvas.Text})
}

type sentCell struct {
	x, y  int
	text  string
	style canvas.Style
}

func (w *window) sent() (cells []sentCell) {
	w.canvas.Changes(func(x, y int, text string, style canvas.Style) { cells = append(cells, sentCell{x, y, text, style}) })
	return cells
}

func everyKindOfMatch() (setups []match.Setup) {
	for _, game := range engine.Games() {
		setups = append(setups, match.NewSetup(game.Mode, engine.Standard()))
	}
	for i := range tour.Opponents() {
		setups = append(setups, match.TourSetup(&tour.Opponents()[i]))
	}
	for day := range 7 {
		setups = append(setups, daily.On(time.Date(2027, 1, 1+day, 12, 0, 0, 0, time.UTC)).Setup)
	}
	return setups
}

func TestDrawingOnlyWhatMovesSendsTheSameCells(t *testing.T) {
	sizes := []terminal.Size{{Cols: 80, Rows: 24}, {Cols: 40, Rows: 12}, {Cols: 120, Rows: 40}}
	profiles := []terminal.Profile{{Depth: terminal.Colors256, Charset: terminal.Unicode}, {Depth: terminal.Colors16, Charset: terminal.ASCII}}
	for i, setup := range everyKindOfMatch() {
		size, profile := sizes[i%len(sizes)], profiles[i/len(sizes)%len(profiles)]
		t.Run(fmt.Sprint(setup.Mode, setup.Character, size), func(t *testing.T) {
			t.Parallel()
			setup.People = 0
			whole, moving := newWindow(setup.Rules, size, profile), newWindow(setup.Rules, size, profile)
			frames, wholeFrames := 0, 0
			game := setup.Config(uint64(i))
			game.Observe = func(s *engine.State) {
				if s.Tick%12 != 0 || s.Tick > 45*engine.Second {
					return
				}
				frames++
				whole.drawWhole(&s.Snapshot)
				if !moving.renderer.DrawMoving(&s.Snapshot) {
					wholeFrames++
					moving.drawWhole(&s.Snapshot)
				}
				if got, want := moving.sent(), whole.sent(); !slices.Equal(got, want) {
					t.Fatalf("at tick %d it sent %v, and not %v", s.Tick, got, want)
				}
			}
			match.Run(game)
			if wholeFrames > frames/3 {
				t.Errorf("%d of %d frames were drawn whole", wholeFrames, frames)
			}
		})
	}
}

func TestAFrameWithSomethingOverTheCourtIsDrawnWhole(t *testing.T) {
	game := engine.New(engine.Classic.Rules(engine.Standard()), 1)
	w := newWindow(game.Rules, terminal.Size{Cols: 80, Rows: 24}, terminal.Profile{Charset: terminal.Unicode})
	w.drawWhole(&game.Snapshot)
	w.canvas.Center(w.canvas.Row(12), "PAUSED", canvas.Style{Ink: canvas.Text})
	w.sent()
	if w.renderer.DrawMoving(&game.Snapshot) {
		t.Error("the ball would be drawn over the words")
	}
}

// classicFrames returns the frames of a match between CPUs.
func classicFrames() (rules engine.Rules, frames []engine.Snapshot) {
	game := match.NewSetup(engine.Classic, engine.Standard()).Config(1)
	game.Observe = func(s *engine.State) {
		if s.Tick%4 == 0 {
			frames = append(frames, s.Snapshot)
		}
	}
	match.Run(game)
	return game.Rules, frames
}

func TestAFrameWithBothPaddlesMovingTakesFewBytes(t *testing.T) {
	const most = 82 // In row order it takes over 90.
	rules, frames := classicFrames()
	w := newWindow(rules, terminal.Size{Cols: 80, Rows: 24}, terminal.Profile{Depth: terminal.Colors256, Charset: terminal.Unicode})
	var sent bytes.Buffer
	out := terminal.NewWriter(&sent)
	for i := range frames {
		w.drawWhole(&frames[i])
		_ = w.canvas.Show(out, false)
	}
	if mean := sent.Len() / len(frames); mean > most {
		t.Errorf("%d bytes a frame", mean)
	}
}

func BenchmarkFrame(b *testing.B) {
	rules, frames := classicFrames()
	for _, size := range []terminal.Size{{Cols: 80, Rows: 24}, {Cols: 400, Rows: 110}} {
		for _, isWhole := range []bool{false, true} {
			b.Run(fmt.Sprintf("%dx%d/whole=%v", size.Cols, size.Rows, isWhole), func(b *testing.B) {
				w := newWindow(rules, size, terminal.Profile{Depth: terminal.Colors256, Charset: terminal.Unicode})
				out := terminal.NewWriter(io.Discard)
				for i := 0; b.Loop(); i++ {
					if s := &frames[i%len(frames)]; isWhole || !w.renderer.DrawMoving(s) {
						w.drawWhole(s)
					}
					_ = w.canvas.Show(out, false)
				}
			})
		}
	}
}
