package widget

import (
	"cmp"

	"pong/internal/plain"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Dialog is a box over a scene that takes all the input until it is closed.
type Dialog struct {
	Title string
	Ink   canvas.Ink // of the border; the accent if it is not set
	Lines []Line
	Menu  Menu
	Field *Field // If it is set, it is typed into, and shown below the lines.
	// AtBottom leaves as much as it can of the top of the screen in view.
	AtBottom bool
	// Keys, if set, sees each event first, and reports whether it took it.
	Keys func(terminal.Event) bool

	closed bool
	scroll int // the lines out of sight above
}

// Line is a paragraph of a dialog.
type Line struct {
	Text  string
	Style canvas.Style
}

// AddLine adds a paragraph.
func (d *Dialog) AddLine(text string, style canvas.Style) {
	d.Lines = append(d.Lines, Line{text, style})
}

// AddItem adds a choice, with its shortcut if it has one.
func (d *Dialog) AddItem(label string, key terminal.Key, do func()) {
	d.Menu.Items = append(d.Menu.Items, Item{Label: label, Key: key, Do: do})
}

// Close takes the dialog off the screen.
func (d *Dialog) Close() { d.closed = true }

// IsClosed reports whether Close has been called.
func (d *Dialog) IsClosed() bool { return d.closed }

// EscapeTo returns Keys that make Esc and Q call leave.
func EscapeTo(leave func()) func(terminal.Event) bool {
	return func(e terminal.Event) bool {
		if !e.Is(terminal.Esc, "q") {
			return false
		}
		leave()
		return true
	}
}

// Handle passes an event to Keys or the menu. Esc closes the dialog unless Keys takes it.
func (d *Dialog) Handle(e terminal.Event) {
	switch {
	case e.Repeat && d.Field == nil, d.Keys != nil && d.Keys(e):
	case d.Field != nil && d.Field.Handle(e), e.Repeat:
	case e.Is(terminal.Esc):
		d.Close()
	case len(d.Menu.Items) == 1 && e.Is(terminal.Down, "j"): // With nothing to choose between, these scroll the text.
		d.scroll++
	case len(d.Menu.Items) == 1 && e.Is(terminal.Up, "k"):
		d.scroll--
	default:
		d.Menu.Handle(e)
	}
}

// Hints returns the keys that work in the dialog.
func (d *Dialog) Hints() (hints []Hint) {
	if len(d.Menu.Items) > 1 {
		hints = append(hints, ChooseHint())
	}
	if len(d.Menu.Items) > 0 {
		hints = append(hints, KeyHint(terminal.Enter, "select"))
	}
	return append(hints, KeyHint(terminal.Esc, "back"))
}

// Draw draws the dialog near the middle of an area.
func (d *Dialog) Draw(s *Surface, area canvas.Rect) {
	const sideWidth, borderRows = 4, 2 // A border and a space on each side, and a border above and below.
	width := min(d.contentWidth(), area.W-sideWidth)
	var lines []Line
	for _, line := range d.Lines {
		for _, text := range plain.Wrap(line.Text, width) {
			lines = append(lines, Line{text, line.Style})
		}
	}
	if d.Field != nil {
		lines = append(lines, Line{d.Field.Shown(width), Strong})
	}
	height := len(lines) + len(d.Menu.Items) + borderRows
	gap := 0 // Blank rows around the text are the first thing to go in a small window.
	if len(lines) > 0 && height+2 <= area.H && (!d.AtBottom || height+2 <= area.H*2/5) {
		gap = 1
	}
	box := area.Centered(width+sideWidth, height+2*gap)
	belowScore := area.Y + area.H*2/5
	if d.AtBottom {
		belowScore = area.Y + area.H*3/5
	}
	box.Y = max(box.Y, min(belowScore, area.Bottom()-box.H))
	if d.AtBottom && box.W >= area.W*3/4 && box.Y <= area.Y+area.H/3 { // Half a headline would look like debris.
		box.Y = min(box.Y, area.Y+1)
	}

	ink := cmp.Or(d.Ink, canvas.Accent)
	s.Box(box, ink)
	s.Center(box, " "+d.Title+" ", canvas.Style{Ink: ink, Bold: true})
	inside := box.Inset(2, 1).Below(gap)
	rowsForLines := max(0, inside.H-min(len(d.Menu.Items), 2))
	d.scroll = max(0, min(d.scroll, len(lines)-rowsForLines))
	lines = lines[d.scroll:]
	if len(d.Menu.Items) == 1 && len(lines) > rowsForLines {
		s.TextRight(box.Row(box.H-1).Inset(2, 0), " ↓ more ", canvas.Style{Ink: ink, Bold: true})
	}
	for _, line := range lines[:min(len(lines), rowsForLines)] {
		s.Center(inside, line.Text, line.Style)
		inside = inside.Below(1)
	}
	d.Menu.Draw(s, inside.Below(gap))
}

func (d *Dialog) contentWidth() int {
	const narrowest, widestText = 26, 56
	width := max(narrowest, d.Menu.Width(), canvas.Width(d.Title)+4)
	if d.Field != nil {
		width = max(width, min(d.Field.Width+1, widestText))
	}
	for _, line := range d.Lines {
		width = max(width, min(canvas.Width(line.Text), widestText))
	}
	return width
}
