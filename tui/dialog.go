package tui

import (
	"time"

	"pong/tui/canvas"
	"pong/tui/terminal"
)

// dialog is a box over a scene that takes all the input until it is closed.
type dialog struct {
	title string
	ink   canvas.Ink
	lines []line
	menu
	// keys sees each event first, and reports whether it took it. Without it, Esc closes the dialog.
	keys func(terminal.Event) bool
}

type line struct {
	text  string
	style canvas.Style
}

func (s *Session) dialog() *dialog {
	if open := s.topLayer().dialogs; len(open) > 0 {
		return open[len(open)-1]
	}
	return nil
}

func (s *Session) open(d *dialog) {
	if d.ink == canvas.Background {
		d.ink = canvas.Accent
	}
	s.topLayer().dialogs, s.spots = append(s.topLayer().dialogs, d), s.spots[:0]
}

func (s *Session) closeDialog() {
	l := s.topLayer()
	l.dialogs, s.spots = l.dialogs[:max(0, len(l.dialogs)-1)], s.spots[:0]
}

func (d *dialog) handle(s *Session, e terminal.Event) {
	switch {
	case e.Repeat, d.keys != nil && d.keys(e):
	case e.Is(terminal.Esc):
		s.closeDialog()
	default:
		d.menu.handle(e)
	}
}

// lastSteer is the key that last moved a paddle. If it is still down when a dialog
// opens by itself, its auto-repeat must not spin the selection.
type lastSteer struct {
	key   terminal.Key
	until time.Time
}

func (l *lastSteer) note(e terminal.Event, now time.Time) {
	const repeatDelay = 750 * time.Millisecond
	*l = lastSteer{e.Key, now.Add(repeatDelay)}
}

func (l *lastSteer) echoes(e terminal.Event, now time.Time) bool {
	const repeatGap = 130 * time.Millisecond
	if e.Kind != terminal.KeyDown || e.Key != l.key || now.After(l.until) {
		return false
	}
	l.until = now.Add(repeatGap)
	return true
}

func (d *dialog) hints() []hint {
	hints := []hint{{"↑↓", "choose", terminal.Down}, {"Enter", "select", terminal.Enter}, {"Esc", "back", terminal.Esc}}
	return hints[max(0, 2-len(d.items)):]
}

func (d *dialog) draw(s *Session, area canvas.Rect) {
	c := &s.canvas
	width := max(26, d.width(), canvas.Width(d.title)+4)
	for _, l := range d.lines {
		width = max(width, min(canvas.Width(l.text), 56))
	}
	width = min(width, area.W-4)
	var lines []line
	for _, l := range d.lines {
		for _, text := range wrap(l.text, width) {
			lines = append(lines, line{text, l.style})
		}
	}
	// Blank rows around the text are the first thing to go in a small window.
	gap := 0
	if len(lines) > 0 && len(lines)+len(d.items)+4 <= area.H {
		gap = 1
	}
	box := area.Centered(width+4, len(lines)+len(d.items)+2+2*gap)
	box.Y = max(box.Y, min(area.Y+area.H*2/5, area.Bottom()-box.H)) // clear of the score, if it can be
	c.Box(box, d.ink)
	c.Center(box, " "+d.title+" ", canvas.Style{Ink: d.ink, Bold: true})
	inside := below(box.Inset(2, 1), gap)
	for _, l := range lines[:max(0, min(len(lines), inside.H-min(len(d.items), 2)))] {
		c.Center(inside, l.text, l.style)
		inside = below(inside, 1)
	}
	d.menu.draw(s, below(inside, gap))
}

// ask opens a dialog for one line of text.
func (s *Session) ask(title, prompt string, width int, answer func(string)) {
	var typed []rune
	d := &dialog{title: title, lines: []line{{prompt, mutedText}, {"_", strongText}}}
	d.items = []item{
		{label: "OK", do: func() { s.closeDialog(); answer(string(typed)) }},
		{label: "Cancel", key: terminal.Esc, do: s.closeDialog},
	}
	d.keys = func(e terminal.Event) bool {
		switch {
		case e.Is(terminal.Backspace):
			typed = typed[:max(0, len(typed)-1)]
		case e.Text == 0:
			return false
		case len(typed) < 4*width && canvas.Width(string(typed)+string(e.Text)) <= width:
			typed = append(typed, e.Text)
		}
		d.lines[1].text = string(typed) + "_"
		return true
	}
	s.open(d)
}
