package terminal

import (
	"strconv"

	"github.com/gdamore/tcell/v2"
)

// appendStyleChange appends the one SGR sequence, if any, that turns one style into another.
func appendStyleChange(out []byte, have, want Style) []byte {
	if have == want {
		return out
	}
	out = append(out, "\x1b["...)
	losesWeight := have.Bold && !want.Bold || have.Dim && !want.Dim
	losesReverse := have.Reverse && !want.Reverse
	switch {
	case (losesWeight || losesReverse) && want.Fg == tcell.ColorDefault && want.Bg == tcell.ColorDefault:
		out = append(out, ';') // An empty parameter is a reset, which is also all that a VT100 has.
		have = Style{}
	case losesWeight: // One code turns off both bold and dim.
		out = append(out, "22;"...)
		have.Bold = false
		have.Dim = false
	}
	out = appendIf(out, have.Reverse && !want.Reverse, "27;")
	out = appendIf(out, want.Bold && !have.Bold, "1;")
	out = appendIf(out, want.Dim && !have.Dim, "2;")
	out = appendIf(out, want.Reverse && !have.Reverse, "7;")
	if want.Fg != have.Fg {
		out = appendColor(out, 30, want.Fg)
	}
	if want.Bg != have.Bg {
		out = appendColor(out, 40, want.Bg)
	}
	out[len(out)-1] = 'm'
	return out
}

func appendIf(out []byte, needed bool, parameter string) []byte {
	if needed {
		return append(out, parameter...)
	}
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
