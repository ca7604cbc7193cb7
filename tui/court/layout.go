package court

import (
	"math"

	"pong/engine"
	"pong/tui/canvas"
)

const (
	// A court with a header may be stretched this far to fill the window. One with margins
	// is never stretched, so that all four sides play alike.
	leastStretch, mostStretch = 0.8, 1.5
	// A court with margins keeps this many columns free on each side for names and numbers.
	margin = 10
	// Below this many rows, the header shares a row with the top wall.
	roomyRows = 15
)

// layout is where a court lies on the screen.
type layout struct {
	area   canvas.Rect
	field  canvas.Rect // between the walls
	header canvas.Rect
	scale  engine.Vec // pixels to a court height, across and down
	// hasMargins is set for a court with words on its left and right, in place of a header.
	hasMargins bool
}

func fit(area canvas.Rect, rules *engine.Rules, wantsHeader bool) layout {
	l := layout{area: area, hasMargins: !isLeftAgainstRight(rules)}
	room := area.Inset(0, 1)
	headerRow := -1 // It shares a row with the top wall.
	if l.hasMargins {
		rows := max(1, min(room.H, int(float64(room.W/2-margin)/rules.Width)))
		l.field = room.Centered(round(2*float64(rows)*rules.Width), rows)
	} else {
		if wantsHeader && area.H >= roomyRows {
			room = room.Below(1)
			headerRow = -2
		}
		cols := min(room.W, int(float64(2*room.H)*rules.Width*mostStretch))
		l.field = room.Centered(cols, max(1, int(float64(cols)/rules.Width/leastStretch/2)))
	}
	l.header = l.field.Row(headerRow)
	l.scale = engine.Vec{X: float64(l.field.W) / rules.Width, Y: float64(2 * l.field.H)}
	return l
}

// edge returns the cells just outside one side of the field. The top and bottom take the corners.
func (l *layout) edge(side engine.Side) canvas.Rect {
	outline := l.field
	if l.hasMargins {
		outline = l.field.Inset(-1, 0)
	}
	switch side {
	case engine.Left:
		return canvas.Rect{X: l.field.X - 1, Y: l.field.Y, W: 1, H: l.field.H}
	case engine.Right:
		return canvas.Rect{X: l.field.Right(), Y: l.field.Y, W: 1, H: l.field.H}
	case engine.Top:
		return outline.Row(-1)
	default:
		return outline.Row(outline.H)
	}
}

// pixel returns where a place on the court is, in pixels from the screen's corner.
func (l *layout) pixel(v engine.Vec) (x, y float64) {
	return float64(l.field.X) + float64(l.field.W)/2 + v.X*l.scale.X, float64(2*l.field.Y+l.field.H) + v.Y*l.scale.Y
}

// cell returns the cell that holds a place on the court.
func (l *layout) cell(v engine.Vec) (x, y int) {
	px, py := l.pixel(v)
	return int(math.Floor(px)), int(math.Floor(py / 2))
}

// square returns the pixels of a square of the given size, centred on a place.
func (l *layout) square(v engine.Vec, size int) canvas.Pixels {
	x, y := l.pixel(v)
	return canvas.Pixels{X: x - float64(size)/2, Y: round(y - float64(size)/2), W: size, H: size}
}

// label returns a row for text of the given width, centred on a place but kept on the field.
func (l *layout) label(v engine.Vec, width int) canvas.Rect {
	x, y := l.pixel(v)
	return canvas.Rect{
		X: max(l.field.X, min(round(x-float64(width)/2), l.field.Right()-width)),
		Y: max(l.field.Y, min(int(y/2), l.field.Bottom()-1)),
		W: width, H: 1,
	}
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }
