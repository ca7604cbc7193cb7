package canvas

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"pong/config"
	"pong/engine"
	"pong/tui/terminal"
)

func TestEveryThemeHasContrastAtEveryDepthOnBlackAndWhite(t *testing.T) {
	black, white := rgb{}, rgb{255, 255, 255}
	least := map[Ink]float64{Text: 4.5, Muted: 4.5, Accent: 4.5, Good: 4.5, Bad: 4.5, Ball: 4.5}
	for side := range engine.Sides {
		least[Paddle(side)] = 3
		least[Name(side)] = 4.5
	}
	settings := config.Defaults()
	for _, theme := range settings.Themes() {
		for _, profile := range []terminal.Profile{
			{Depth: terminal.NoColor}, {Depth: terminal.Colors8}, {Depth: terminal.Colors16}, {Depth: terminal.Colors16, Console: true},
			{Depth: terminal.Colors256}, {Depth: terminal.TrueColor},
		} {
			p, depth := NewPalette(theme, profile), profile.Depth
			for _, own := range [][2]rgb{{white, black}, {black, white}} {
				shown := func(ink Ink) rgb {
					switch {
					case p.Colors[ink].Valid():
						return p.gamut.rgb(p.Colors[ink])
					case ink == Background:
						return own[1]
					}
					return own[0]
				}
				for ink, want := range least {
					if got := shown(ink).contrast(shown(Background)); got < want {
						t.Errorf("%s in %d colours on %v: ink %d has contrast %.1f", theme.Name, depth, own[1], ink, got)
					}
				}
				for _, under := range []Ink{Line, Score(0), Score(1), Score(2), Score(3)} {
					if got := shown(Ball).contrast(shown(under)); p.Shades && got < 3 {
						t.Errorf("%s in %d colours: the ball has contrast %.1f with ink %d", theme.Name, depth, got, under)
					}
				}
			}
			for _, color := range p.Colors {
				if color.Valid() && depth != terminal.TrueColor && (color.IsRGB() || indexOf(color) >= int(depth)) {
					t.Errorf("%s uses %v in %d colours", theme.Name, color, depth)
				}
			}
		}
	}
}

// The Linux console makes bold bright, after any reverse, and has only dark backgrounds.
func TestSelectedAndPlainTextCanBeReadOnTheLinuxConsole(t *testing.T) {
	settings := config.Defaults()
	for _, theme := range settings.Themes() {
		p := NewPalette(theme, terminal.Profile{Depth: terminal.Colors16, Console: true})
		for _, ink := range []Ink{Text, Muted, Accent, Good, Bad, Name(engine.Left), Name(engine.Right)} {
			for _, style := range []Style{{Ink: ink}, {Ink: ink, Bold: true}, {Ink: ink, Reverse: true}, {Ink: ink, Bold: true, Reverse: true}} {
				shown := p.style(style)
				front := indexOf(cmp.Or(shown.Fg, tcell.ColorSilver))
				back := indexOf(shown.Bg)
				if front > 7 || back > 7 {
					t.Fatalf("%s: %+v asks for a bright colour by number, which would leave bold on", theme.Name, style)
				}
				if shown.Reverse {
					front, back = back, front
				}
				if shown.Bold {
					front += 8
				}
				if got := p.gamut.indexed(front).contrast(p.gamut.indexed(back)); got < 4.5 {
					t.Errorf("%s: %+v has contrast %.1f", theme.Name, style, got)
				}
			}
		}
	}
}

func changes(c *Canvas) (texts []string) {
	c.Changes(func(_, _ int, text string, _ Style) { texts = append(texts, text) })
	return texts
}

func TestTextStaysTextAndOnTheGrid(t *testing.T) {
	for charset, want := range map[terminal.Charset]string{terminal.Unicode: "a|[|e\u0301|日|👩‍🚀|▸|本", terminal.ASCII: "a|[|e|?|?|>|?"} {
		var c Canvas
		c.Reset(terminal.Size{Cols: 10, Rows: 1}, charset, Palette{})
		c.Clear()
		c.Text(c.Rect, "a\x1b[\u202e\xffe\u0301日👩‍🚀▸本", Style{})
		if got := strings.Join(changes(&c), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLettersThatJoinAreShownAsTyped(t *testing.T) {
	for _, name := range []string{"प्रिया", "लक्ष्मी", "कृष्णा", "শ্রী"} {
		var c Canvas
		c.Reset(terminal.Size{Cols: 10, Rows: 1}, terminal.Unicode, Palette{})
		c.Clear()
		rest := c.Text(c.Rect, name, Style{})
		if got := strings.Join(changes(&c), ""); got != name || rest.X != Width(name) {
			t.Errorf("%s is shown as %q, in %d cells of its %d", name, got, rest.X, Width(name))
		}
	}
}

// unjoinedRow is a terminal of one row that draws each code point by itself, as xterm does.
type unjoinedRow [12]rune

func (*unjoinedRow) Clear(terminal.Size, tcell.Color) {}
func (*unjoinedRow) Show() error                      { return nil }

func (r *unjoinedRow) Put(x, _ int, text string, _ int, _ terminal.Style) {
	for _, char := range text {
		for range Width(string(char)) {
			r[min(x, len(r)-1)] = char
			x++
		}
	}
}

func TestAnEmojiThatATerminalDrawsInPartsCoversNothing(t *testing.T) {
	var c Canvas
	var row unjoinedRow
	c.Reset(terminal.Size{Cols: len(row), Rows: 1}, terminal.Unicode, Palette{})
	for _, frame := range []struct{ text, want string }{
		{"abcdefghijkl", "abcdefghijkl"},
		{"👨‍👩‍👧cdefghijkl", "👨👨cdefghijkl"},
		{"👍🏽👍🏽ef日ijkl", "👍👍👍👍ef日日ijkl"},
		{"", "            "},
	} {
		c.Clear()
		c.Text(c.Rect, frame.text, Style{})
		_ = c.Show(&row, false)
		if got := string(row[:]); got != frame.want {
			t.Errorf("got %q, want %q", got, frame.want)
		}
	}
}

func TestWideCharacterLeavesNoDebris(t *testing.T) {
	var c Canvas
	c.Reset(terminal.Size{Cols: 4, Rows: 1}, terminal.Unicode, Palette{})
	c.Clear()
	c.Text(c.Rect, "🏐🏐", Style{})
	changes(&c)
	draw := func() {
		c.Clear()
		c.Text(c.Rect, "🏐🏐", Style{})
		c.Text(Rect{X: 1, W: 2}, "日", Style{})
	}
	draw()
	if got := changes(&c); !slices.Equal(got, []string{" ", "日", " "}) {
		t.Errorf("got %q", got)
	}
	draw()
	if got := changes(&c); got != nil {
		t.Errorf("an unchanged frame put %q", got)
	}
}

func TestATintBlendsWithWhatIsUnderItAndSparesText(t *testing.T) {
	settings := config.Defaults()
	var c Canvas
	c.Reset(terminal.Size{Cols: 2, Rows: 1}, terminal.Unicode, NewPalette(settings.ChosenTheme(), terminal.Profile{Depth: terminal.TrueColor}))
	c.Clear()
	c.solid(Rect{0, 0, 1, 1}, Score(0))
	c.Put(1, 0, 'x', Style{Ink: Text})
	c.Tint(c.Rect, 0, 0, Ball, 0.5)
	c.Tint(c.Rect, 1, 0, Ball, 0.5)
	inks, _ := halvesOf(c.cells[0])
	under, got := c.Palette.RGB(Score(0)), c.Palette.RGB(inks[0])
	if halfway := (int(under.B) + 255 + 1) / 2; int(got.B) != halfway || inks[1] != Score(0) || c.cells[1].glyph != 'x' {
		t.Errorf("the cells are %v, and %v over %v", c.cells[:2], got, under)
	}
}
