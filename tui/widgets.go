package tui

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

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
	return strings.Split(ansi.Wrap(text, max(1, width), ""), "\n")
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

// toast is a message that covers the line of keys for a few seconds.
type toast struct {
	text  string
	until time.Time
}

func (t *toast) expiry(now time.Time) time.Time {
	if !now.Before(t.until) {
		*t = toast{}
	}
	return t.until
}

func (s *Session) say(text string) {
	s.toast = toast{capitalize(text), s.now.Add(2*time.Second + time.Duration(len(text))*40*time.Millisecond)}
}

func (s *Session) drawToast() {
	if s.toast.text == "" {
		return
	}
	c := &s.canvas
	lines := wrap(s.toast.text, c.W-2)
	for i, line := range lines {
		row := c.Row(c.H - len(lines) + i)
		c.Fill(row, ' ', chosenText)
		c.Text(row.Inset(1, 0), line, chosenText)
	}
}
