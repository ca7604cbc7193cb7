package widget

import (
	"slices"

	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Hint is one entry in the line of keys. With no Text it is a button, set at the right.
type Hint struct {
	Label, Text string
	Key         terminal.Key // what a click on it presses
}

// KeyHint returns the hint that says what one key does.
func KeyHint(key terminal.Key, text string) Hint {
	return Hint{Label: KeyLabel(key), Text: text, Key: key}
}

// ChooseHint says how to move through a menu.
func ChooseHint() Hint { return Hint{Label: "↑↓", Text: "choose", Key: terminal.Down} }

// DrawHints draws as many as fit, so the most important come first.
func (s *Surface) DrawHints(row canvas.Rect, hints []Hint) {
	const gap = 2
	row = row.Inset(1, 0)
	for _, button := range slices.Backward(hints) {
		if button.Text != "" {
			continue
		}
		rest := s.TextRight(row, button.Label, canvas.Style{Ink: canvas.Muted, Reverse: true})
		area := canvas.Rect{X: rest.Right(), Y: row.Y, W: row.W - rest.W, H: 1}
		s.hitboxes = append(s.hitboxes, Hitbox{Area: area, Key: button.Key})
		row.W = rest.W - 1
	}
	for _, hint := range hints {
		width := canvas.Width(hint.Label) + 1 + canvas.Width(hint.Text)
		if hint.Text == "" || width > row.W {
			continue
		}
		s.hitboxes = append(s.hitboxes, Hitbox{Area: canvas.Rect{X: row.X, Y: row.Y, W: width, H: 1}, Key: hint.Key})
		row = s.Text(row, hint.Label, Strong)
		row = s.Text(row, " ", Muted)
		row = s.Text(row, hint.Text, Muted)
		row.X += gap
		row.W -= gap
	}
}
