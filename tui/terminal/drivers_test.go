package terminal_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"charm.land/cvt"
	"github.com/gdamore/tcell/v2"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/terminal"
)

const cols, rows = 60, 18

// emulatedTty is a terminal that nobody types on.
type emulatedTty struct {
	*io.PipeReader
	emulator *cvt.Emulator
}

func newTty(t *testing.T) *emulatedTty {
	keys, keyboard := io.Pipe()
	tty := &emulatedTty{keys, cvt.NewEmulator(cols, rows)}
	go func() { _, _ = io.Copy(keyboard, tty.emulator) }()
	t.Cleanup(func() { _ = tty.emulator.InputPipe().(io.Closer).Close() })
	return tty
}

func (e *emulatedTty) Write(p []byte) (int, error) { return e.emulator.Write(p) }
func (e *emulatedTty) Drain() error                { return e.Close() }
func (*emulatedTty) Start() error                  { return nil }
func (*emulatedTty) Stop() error                   { return nil }
func (*emulatedTty) NotifyResize(func())           {}

func (*emulatedTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: cols, Height: rows}, nil
}

// look is what can be seen of a cell.
type look struct {
	text   string
	attrs  uint8
	fg, bg any
}

func (e *emulatedTty) look(x, y int) look {
	const reversed = 1 << 5
	cell := e.emulator.CellAt(x, y)
	if cell.Content == " " && cell.Style.Attrs&reversed == 0 {
		return look{text: " ", bg: cell.Style.Bg}
	}
	return look{cell.Content, cell.Style.Attrs, cell.Style.Fg, cell.Style.Bg}
}

func open(t *testing.T, openOn func(tcell.Tty, terminal.Profile) (*terminal.Terminal, error)) (*emulatedTty, *terminal.Terminal) {
	t.Helper()
	tty := newTty(t)
	term, err := openOn(tty, terminal.Profile{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(term.Close)
	return tty, term
}

func TestBothDriversDrawTheSameCells(t *testing.T) {
	// tcell would act on these if they reached it.
	t.Setenv("NO_COLOR", "1")
	t.Setenv("LC_ALL", "de_DE.ISO-8859-1")
	t.Setenv("LINES", "100000")
	screenTty, screen := open(t, terminal.OpenScreen)
	directTty, direct := open(t, terminal.OpenDirect)

	settings, rng := config.Defaults(), rand.New(rand.NewPCG(1, 1))
	depths := []terminal.Depth{terminal.TrueColor, terminal.Colors256, terminal.Colors16, terminal.Colors8, terminal.NoColor}
	for i, theme := range settings.Themes() {
		setup := match.NewSetup(engine.VersusModes()[i%3], engine.Standard())
		settings.Ball = []string{config.PixelBall, "🏐"}[i%2]
		var canvases [2]canvas.Canvas
		for c := range canvases {
			canvases[c].Reset(screen.Size(), terminal.Unicode, canvas.NewPalette(theme, terminal.Profile{Depth: depths[i%len(depths)]}))
		}
		renderer := court.NewRenderer(setup.Rules, [engine.Sides]string{"日本語", "Zoë", "🎾 ace", "ann"})
		game := setup.Config(1)
		game.Observe = func(s *engine.State) {
			if s.Tick%12 != 0 || s.Tick > 10*engine.Second {
				return
			}
			banner := canvas.Rect{X: rng.IntN(cols), Y: rng.IntN(rows), W: cols}
			style := canvas.Style{Ink: canvas.Ink(rng.IntN(int(canvas.Inks))), Bold: rng.IntN(2) == 0, Reverse: rng.IntN(2) == 0}
			for c, term := range []*terminal.Terminal{screen, direct} {
				canvases[c].Clear()
				renderer.Draw(&canvases[c], canvases[c].Rect, &s.Snapshot, &settings)
				canvases[c].Text(banner, "a日本 é🏐▸", style)
				if err := canvases[c].Show(term.Output(), i%2 == 0); err != nil {
					t.Fatal(err)
				}
			}
			expectSameCells(t, fmt.Sprintf("%s at step %d", theme.Name, s.Tick), screenTty, directTty)
		}
		match.Run(game)
	}
	if text := screenTty.emulator.String(); !strings.Contains(text, "Zoë") && !strings.Contains(text, "日本語") {
		t.Errorf("neither drew the court:\n%s", text)
	}
}

func expectSameCells(t *testing.T, when string, screen, direct *emulatedTty) {
	t.Helper()
	for y := range rows {
		for x := range cols {
			if a, b := screen.look(x, y), direct.look(x, y); a != b {
				t.Fatalf("%s, cell %d,%d: tcell drew %+v and the writer %+v\n%s\n%s", when, x, y, a, b, screen.emulator, direct.emulator)
			}
		}
	}
}

func TestScreenClosesWithAnyAmountOfUnreadInput(t *testing.T) {
	for _, keys := range []int{0, 300, 100_000} {
		unread, keyboard := io.Pipe()
		tty := &emulatedTty{unread, cvt.NewEmulator(cols, rows)}
		go func() { _, _ = io.Copy(io.Discard, tty.emulator) }()
		term, err := terminal.OpenScreen(tty, terminal.Profile{})
		if err != nil {
			t.Fatal(err)
		}
		go func() { _, _ = io.WriteString(keyboard, strings.Repeat("w\xff", keys)) }()
		term.Close()
		if tty.emulator.IsAltScreen() {
			t.Errorf("%d keys: the terminal was not given back", keys)
		}
	}
}
