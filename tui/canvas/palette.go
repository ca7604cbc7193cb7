package canvas

import (
	"image/color"

	"github.com/gdamore/tcell/v2"

	"pong/config"
	"pong/engine"
	"pong/tui/terminal"
)

// Ink is a colour by what it is for.
type Ink uint8

// The inks. The last three kinds have one for each side.
const (
	Background Ink = iota
	Text
	Muted
	Accent
	Good
	Bad
	Ball
	Line
	Trail
	paddles
	names  = paddles + Ink(engine.Sides)
	scores = names + Ink(engine.Sides)

	Inks = scores + Ink(engine.Sides) // the number of inks
)

// Paddle returns the side's own colour.
func Paddle(side engine.Side) Ink { return paddles + Ink(side) }

// Name returns the side's colour, made fit for text.
func Name(side engine.Side) Ink { return names + Ink(side) }

// Score returns a dark shade of the side's colour, which the ball stands out against.
func Score(side engine.Side) Ink { return scores + Ink(side) }

// The least contrast with the background, as WCAG measures it.
const (
	textContrast   = 4.5
	shapeContrast  = 3
	subtleContrast = 1.3
)

// Palette is a theme as one terminal can show it.
type Palette struct {
	Colors [Inks]tcell.Color
	Shades bool // there are enough colours for dark shades
	Stars  bool
	gamut  gamut
	dim    [Inks]bool
	blends []blend
	light  bool // the theme's background is a light one
}

// NewPalette gives each ink the terminal's nearest colour that can be read on the background.
func NewPalette(theme config.Theme, profile terminal.Profile) Palette {
	g := gamut{profile.Depth, profile.Console}
	back := theme.Colors[config.Background]
	p := Palette{Stars: theme.Stars, Shades: g.depth >= terminal.Colors256 && back.IsRGB(), gamut: g}
	p.Colors[Background] = g.background(back)
	p.light = p.Colors[Background].Valid() && g.rgb(back).luminance() > 0.5
	choose := func(ink Ink, color tcell.Color, contrast float64) {
		p.Colors[ink] = g.readable(color, p.Colors[Background], contrast)
	}
	// Decoration stays behind the ball: by a dark shade if there is one, else by the dim attribute.
	chooseSubtle := func(ink Ink, color tcell.Color, strength float64) {
		if p.Shades && color.IsRGB() {
			color = g.rgb(back).mix(g.rgb(color), strength).color()
		}
		choose(ink, color, subtleContrast)
		chosen := p.Colors[ink]
		p.dim[ink] = !chosen.Valid() || !p.Shades && g.rgb(chosen).contrast(g.rgb(back)) > textContrast
	}

	choose(Text, theme.Colors[config.Text], textContrast)
	choose(Muted, theme.Colors[config.Muted], textContrast)
	choose(Accent, theme.Colors[config.Accent], textContrast)
	choose(Ball, theme.Colors[config.Ball], textContrast)
	chooseSubtle(Line, theme.Colors[config.Line], 1)
	chooseSubtle(Trail, theme.Colors[config.Trail], 1)
	if back.Valid() { // On an unknown background, no colour is sure to be readable as text.
		choose(Good, tcell.NewHexColor(0x5fd75f), textContrast)
		choose(Bad, tcell.NewHexColor(0xff5f5f), textContrast)
	}
	for side := range engine.Sides {
		color := theme.Colors[config.Player1+config.Role(side)]
		choose(Paddle(side), color, shapeContrast)
		p.Colors[Score(side)] = p.Colors[Paddle(side)]
		if p.Shades {
			chooseSubtle(Score(side), color, 0.42)
		}
		if back.Valid() {
			choose(Name(side), color, textContrast)
		}
	}
	return p
}

// RGB returns an ink's colour for a picture, taking the terminal for an xterm that is white on black.
func (p *Palette) RGB(ink Ink) color.RGBA {
	c := p.gamut.rgb(p.color(ink))
	if !p.color(ink).Valid() && ink != Background {
		c = p.gamut.rgb(tcell.ColorSilver)
	}
	if p.isDim(ink) {
		c = c.mix(p.gamut.rgb(p.Colors[Background]), 0.5)
	}
	return color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255}
}

// Light returns an ink's colour for a sprite. The terminal's own colour is not known, so that becomes a grey which shows on black and white.
func (p *Palette) Light(ink Ink) color.NRGBA {
	if p.color(ink).Valid() {
		return color.NRGBA(p.RGB(ink))
	}
	if p.isDim(ink) {
		return color.NRGBA{0x70, 0x70, 0x70, 255}
	}
	return color.NRGBA{0x98, 0x98, 0x98, 255}
}

func (p *Palette) isDim(ink Ink) bool { return ink < Inks && p.dim[ink] }

func (p *Palette) style(s Style) terminal.Style {
	if p.gamut.console && p.color(s.Ink).Valid() {
		return p.consoleStyle(s)
	}
	// Terminals with few colours tend to show bold as a brighter colour, which is lost on a light ground.
	lightGround := p.light || s.Reverse
	bold := s.Bold && (p.gamut.depth > terminal.Colors16 || !lightGround)
	return terminal.Style{Fg: p.color(s.Ink), Bg: p.color(s.Paper), Bold: bold, Dim: p.isDim(s.Ink) && !s.Bold, Reverse: s.Reverse}
}

// consoleStyle suits the Linux console. There a bright colour is a dark one in bold,
// which no background can be and which reverse does not swap, and dim is always grey.
func (p *Palette) consoleStyle(s Style) terminal.Style {
	const brightBit = 8
	dark := func(c tcell.Color) tcell.Color { return c &^ brightBit }
	ink, paper := p.Colors[s.Ink], dark(p.Colors[s.Paper])
	if s.Reverse {
		paper = dark(ink)
		ink = tcell.ColorBlack
		if p.gamut.rgb(ink).contrast(p.gamut.rgb(paper)) < textContrast {
			ink = tcell.ColorWhite
		}
	}
	return terminal.Style{Fg: dark(ink), Bg: paper, Bold: ink != dark(ink)}
}
