package widget

import (
	"cmp"
	"slices"
	"strconv"

	"pong/tui/canvas"
)

// Chart is a row of bars, the newest on the right. Those below zero hang from the axis.
type Chart struct {
	Title string
	Bars  []Bar
	Empty string               // what to say if there are no bars
	Scale func(float64) string // writes a value beside the axis
}

// Bar is one value, with a word for where it stands in time.
type Bar struct {
	Value float64
	Ink   canvas.Ink
	Label string
}

// MatchesAgo returns the label of a bar that is so many matches before the latest.
func MatchesAgo(count int) string {
	switch count {
	case 0:
		return "latest"
	case 1:
		return "1 match ago"
	}
	return strconv.Itoa(count) + " matches ago"
}

// Draw shows as many of the newest bars as fit.
func (c *Chart) Draw(s *Surface, area canvas.Rect) {
	const scaleWidth, widestStep = 6, 5
	s.Text(area, c.Title, Heading)
	plot := canvas.Rect{X: area.X + scaleWidth + 1, Y: area.Y + 1, W: area.W - scaleWidth - 1, H: area.H - 2}
	if len(c.Bars) == 0 || plot.H < 3 {
		s.Text(area.Row(1), c.Empty, Muted)
		return
	}
	step := max(2, min(plot.W/len(c.Bars), widestStep))
	bars := c.Bars[max(0, len(c.Bars)-plot.W/step):]
	byValue := func(a, b Bar) int { return cmp.Compare(a.Value, b.Value) }
	highest, lowest := max(1, slices.MaxFunc(bars, byValue).Value), slices.MinFunc(bars, byValue).Value

	rowsAbove, rowsBelow := plot.H-1, 0
	if lowest < 0 {
		highest = max(highest, -lowest)
		rowsAbove /= 2
		rowsBelow = rowsAbove
	}
	axis := plot.Row(rowsAbove)
	line := canvas.Style{Ink: canvas.Muted}
	s.Fill(axis, '─', line)
	s.Fill(canvas.Rect{X: plot.X - 1, Y: plot.Y, W: 1, H: rowsAbove + 1 + rowsBelow}, '│', line)
	mark := func(y int, value float64) {
		s.TextRight(canvas.Rect{X: area.X, Y: y, W: scaleWidth, H: 1}, c.Scale(value)+" ", Muted)
	}
	mark(plot.Y, highest)
	mark(axis.Y, 0)
	if rowsBelow > 0 {
		mark(axis.Y+rowsBelow, -highest)
	}
	for i, bar := range bars {
		const thinnest = 0.13 // an eighth of a row, so that every bar shows
		rows := bar.Value / highest * float64(rowsAbove)
		top, bottom := float64(axis.Y)-max(thinnest, rows), float64(axis.Y)
		if rows < 0 {
			top = float64(axis.Y + 1)
			bottom = top + max(thinnest, -rows)
		}
		s.Upright(plot.X+i*step+1, step-1, top, bottom, bar.Ink)
	}

	first, last := bars[0].Label, bars[len(bars)-1].Label
	labels := plot.Row(rowsAbove + 1 + rowsBelow)
	labels.W = min(plot.W, max(len(bars)*step, canvas.Width(first+last)+2))
	labels = s.Text(labels, first, Muted)
	if last != first {
		s.TextRight(labels, last, Muted)
	}
}
