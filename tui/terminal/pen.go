package terminal

import (
	"strconv"

	"github.com/gdamore/tcell/v2"
)

// Each attribute is the bit of its SGR number.
const (
	bold    = 1 << 1
	dim     = 1 << 2
	reverse = 1 << 7
)

// pen is the style that the next character will be drawn in.
type pen struct {
	fg, bg tcell.Color
	attrs  uint8
}

// apply follows one of the SGR sequences in newScreen's terminfo entry.
func (p *pen) apply(params [5]int) {
	color := tcell.PaletteColor(params[2])
	if params[1] == 2 {
		color = tcell.NewRGBColor(int32(params[2]), int32(params[3]), int32(params[4]))
	}
	switch params[0] {
	case 0:
		*p = pen{}
	case 38:
		p.fg = color
	case 48:
		p.bg = color
	default:
		p.attrs |= 1 << params[0]
	}
}

// appendChange appends the one SGR sequence, if any, that turns p into want.
func (p pen) appendChange(out []byte, want pen) []byte {
	if p == want {
		return out
	}
	out = append(out, "\x1b["...)
	switch off := p.attrs &^ want.attrs; {
	case off != 0 && want.fg == tcell.ColorDefault && want.bg == tcell.ColorDefault:
		out, p = append(out, ';'), pen{} // a reset, which is also all that a VT100 has
	case off&(bold|dim) != 0:
		out, p.attrs = append(out, "22;"...), p.attrs&^(bold|dim)
	}
	if p.attrs&^want.attrs&reverse != 0 {
		out = append(out, "27;"...)
	}
	for number := range 8 {
		if want.attrs&^p.attrs&(1<<number) != 0 {
			out = appendParams(out, number)
		}
	}
	if want.fg != p.fg {
		out = appendColor(out, 30, want.fg)
	}
	if want.bg != p.bg {
		out = appendColor(out, 40, want.bg)
	}
	out[len(out)-1] = 'm'
	return out
}

// appendColor uses the oldest form that can say the colour. Base is 30 for text and 40 for its background.
func appendColor(out []byte, base int, color tcell.Color) []byte {
	switch index := int(color &^ tcell.ColorValid); {
	case !color.Valid():
		return appendParams(out, base+9)
	case color.IsRGB():
		r, g, b := color.RGB()
		return appendParams(out, base+8, 2, int(r), int(g), int(b))
	case index < 8:
		return appendParams(out, base+index)
	case index < 16:
		return appendParams(out, base+60+index-8)
	default:
		return appendParams(out, base+8, 5, index)
	}
}

func appendParams(out []byte, params ...int) []byte {
	for _, param := range params {
		out = append(strconv.AppendInt(out, int64(param), 10), ';')
	}
	return out
}
