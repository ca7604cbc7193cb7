package scene

import (
	"strings"
	"time"

	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/tell"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// Listener shows what "pong tell" says. It is a tui.Monitor that never wakes by itself.
type Listener struct {
	Env *Env
	// NeverPause is for a match against other people, who would play on.
	NeverPause bool

	added   bool
	message tell.Message
	alert   *widget.Dialog
}

// Hear may be called from any goroutine.
func (l *Listener) Hear(message tell.Message) {
	l.Env.Mailbox.Post(func(host tui.Host) {
		if !l.added {
			l.added = true
			host.AddMonitor(l)
		}
		l.show(message)
	})
}

func (l *Listener) show(message tell.Message) {
	host := l.Env.Host
	l.message = message
	if l.alert != nil && !l.alert.IsClosed() {
		// The player is in another window, so the ball must not start by itself.
		l.alert.Close()
		host.Top().Interrupt()
	}
	l.alert = nil
	switch {
	case message.State == tell.Working:
		host.Terminal().ShowTitle("")
	case l.NeverPause:
		host.Terminal().Bell()
	default:
		d := &widget.Dialog{}
		d.Title, d.Ink = l.badge()
		if message.Text != "" {
			d.AddLine(message.Text, widget.Strong)
		}
		d.AddItem("Back to work", "", l.Env.Quit)
		d.AddItem("Keep playing", "p", d.Close)
		l.alert = d
		l.Env.alert(d, message.Text)
	}
}

func (l *Listener) badge() (string, canvas.Ink) {
	word := strings.ToUpper(string(l.message.State))
	if l.message.State == tell.Done {
		return word, canvas.Good
	}
	return word, canvas.Accent
}

// Handle takes no event.
func (l *Listener) Handle(terminal.Event) bool { return false }

// Update has nothing to follow.
func (l *Listener) Update() time.Time { return time.Time{} }

// DrawTopLine shows the latest message.
func (l *Listener) DrawTopLine(s *widget.Surface, row canvas.Rect) bool {
	word, ink := l.badge()
	s.Text(s.Badge(row, word, ink), " "+l.message.Text, widget.Plain)
	return true
}
