package tui

import "time"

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
