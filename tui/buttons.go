package tui

import (
	"slices"

	"pong/tui/canvas"
	"pong/tui/terminal"
)

// spot is a clickable part of the last frame. It calls do, or else presses a key.
type spot struct {
	canvas.Rect
	do  func()
	key terminal.Key
}

func (s *Session) clickable(r canvas.Rect, do func()) {
	s.spots = append(s.spots, spot{Rect: r, do: do})
}

func (s *Session) click(x, y int) bool {
	for _, spot := range slices.Backward(s.spots) {
		if !spot.Contains(x, y) {
			continue
		}
		if spot.do != nil {
			spot.do()
		} else {
			s.handle(terminal.Event{Kind: terminal.KeyDown, Key: spot.key})
		}
		return true
	}
	return false
}

// hint is one entry in the line of keys. With no text it is a button, set at the right.
type hint struct {
	label, text string
	key         terminal.Key // what a click on it presses
}

// drawHints draws as many as fit, so the most important come first.
func (s *Session) drawHints(row canvas.Rect, hints []hint) {
	c := &s.canvas
	row = row.Inset(1, 0)
	for _, h := range slices.Backward(hints) {
		if h.text == "" {
			rest := c.TextRight(row, h.label, canvas.Style{Ink: canvas.Muted, Reverse: true})
			s.spots = append(s.spots, spot{Rect: canvas.Rect{X: rest.Right(), Y: row.Y, W: row.W - rest.W, H: 1}, key: h.key})
			row.W = rest.W - 1
		}
	}
	for _, h := range hints {
		width := canvas.Width(h.label) + 1 + canvas.Width(h.text)
		if h.text == "" || width > row.W {
			continue
		}
		s.spots = append(s.spots, spot{Rect: canvas.Rect{X: row.X, Y: row.Y, W: width, H: 1}, key: h.key})
		row = c.Text(c.Text(c.Text(row, h.label, strongText), " ", mutedText), h.text, mutedText)
		row.X, row.W = row.X+2, row.W-2
	}
}
