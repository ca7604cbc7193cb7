package court

import (
	"math"

	"pong/engine"
	"pong/tui/canvas"
)

const (
	// A wide court may be stretched this far to fill the window. A square one is
	// never stretched, so that all four sides play alike.
	leastStretch, mostStretch = 0.8, 1.5
	// A square court keeps this many columns free on each side for names and numbers.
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
}

func isSquare(rules *engine.Rules) bool { return rules.Width == 1 }

func fit(area canvas.Rect, rules *engine.Rules, header bool) layout {
	l := layout{area: area}
	room, headerGap := area.Inset(0, 1), 1
	if isSquare(rules) {
		rows := max(1, min(room.H, room.W/2-margin))
		l.field = room.Centered(2*rows, rows)
	} else {
		if header && area.H >= roomyRows {
			room.Y, room.H, headerGap = room.Y+1, room.H-1, 2
		}
		cols := min(room.W, int(float64(2*room.H)*rules.Width*mostStretch))
		l.field = room.Centered(cols, max(1, int(float64(cols)/rules.Width/leastStretch/2)))
	}
	l.header = l.field.Row(-headerGap)
	l.scale = engine.Vec{X: float64(l.field.W) / rules.Width, Y: float64(2 * l.field.H)}
	return l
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
