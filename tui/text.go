package tui

import (
	"strings"

	"pong/internal/plain"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Styles that every screen shares. They are never assigned to.
var (
	plainText   = canvas.Style{Ink: canvas.Text}
	strongText  = canvas.Style{Ink: canvas.Text, Bold: true}
	mutedText   = canvas.Style{Ink: canvas.Muted}
	headingText = canvas.Style{Ink: canvas.Accent, Bold: true}
	chosenText  = canvas.Style{Ink: canvas.Accent, Bold: true, Reverse: true}
	goodText    = canvas.Style{Ink: canvas.Good, Bold: true}
	badText     = canvas.Style{Ink: canvas.Bad, Bold: true}
)

// keyLabel returns how a key is written on screen.
func keyLabel(key string) string {
	switch terminal.Key(key) {
	case terminal.Up:
		return "↑"
	case terminal.Down:
		return "↓"
	case terminal.Left:
		return "←"
	case terminal.Right:
		return "→"
	}
	return capitalize(key)
}

func capitalize(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return strings.ToUpper(text)
}

func wrap(text string, width int) []string {
	return plain.Wrap(text, max(1, width))
}

// paragraph writes wrapped, centred text, and returns the area below it.
func (s *Session) paragraph(area canvas.Rect, text string, style canvas.Style) canvas.Rect {
	for _, line := range wrap(text, area.W) {
		if area.H > 0 {
			s.canvas.Center(area, line, style)
			area = below(area, 1)
		}
	}
	return area
}

// below returns area without its first rows.
func below(area canvas.Rect, rows int) canvas.Rect {
	area.Y, area.H = area.Y+rows, area.H-rows
	return area
}
