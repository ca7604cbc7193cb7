package widget

import (
	"time"

	"pong/internal/plain"
)

// Toast is a message that covers the line of keys for a few seconds. The zero Toast shows nothing.
type Toast struct {
	text  string
	Until time.Time
}

// NewToast returns a message that stays for as long as it takes to read.
func NewToast(text string, now time.Time) Toast {
	const perLetter = 40 * time.Millisecond
	return Toast{Capitalize(text), now.Add(2*time.Second + time.Duration(len(text))*perLetter)}
}

// Draw draws the message at the bottom of the screen.
func (t *Toast) Draw(s *Surface) {
	if t.text == "" {
		return
	}
	lines := plain.Wrap(t.text, s.W-2)
	for i, line := range lines {
		row := s.Row(s.H - len(lines) + i)
		s.Erase(row)
		s.Fill(row, ' ', Chosen)
		s.Text(row.Inset(1, 0), line, Chosen)
	}
}
