package widget

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"pong/internal/plain"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// The styles that every screen shares. They are never assigned to.
var (
	Plain   = canvas.Style{Ink: canvas.Text}
	Strong  = canvas.Style{Ink: canvas.Text, Bold: true}
	Muted   = canvas.Style{Ink: canvas.Muted}
	Heading = canvas.Style{Ink: canvas.Accent, Bold: true}
	Chosen  = canvas.Style{Ink: canvas.Accent, Bold: true, Reverse: true}
	Good    = canvas.Style{Ink: canvas.Good, Bold: true}
	Bad     = canvas.Style{Ink: canvas.Bad, Bold: true}
)

// KeyLabel returns how a key is written on screen.
func KeyLabel(key terminal.Key) string {
	switch key {
	case terminal.Up:
		return "↑"
	case terminal.Down:
		return "↓"
	case terminal.Left:
		return "←"
	case terminal.Right:
		return "→"
	}
	return Capitalize(string(key))
}

// Capitalize puts the first letter in upper case.
func Capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Minutes writes a duration as in "2:05".
func Minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

// Paragraph writes wrapped, centred text, and returns the area below it.
func (s *Surface) Paragraph(area canvas.Rect, text string, style canvas.Style) canvas.Rect {
	for _, line := range plain.Wrap(text, max(1, area.W)) {
		if area.H > 0 {
			s.Center(area, line, style)
			area = area.Below(1)
		}
	}
	return area
}

// Badge starts a row with a word on a coloured ground, and returns the rest of the row.
func (s *Surface) Badge(row canvas.Rect, text string, ink canvas.Ink) canvas.Rect {
	return s.Text(row, " "+text+" ", canvas.Style{Ink: ink, Bold: true, Reverse: true})
}
