package widget

import (
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Field is one line of text that is being typed.
type Field struct {
	Width int // the most cells that it takes
	typed []rune
}

// Handle reports whether the event was a character or a deletion.
func (f *Field) Handle(e terminal.Event) bool {
	const mostRunesPerCell = 4 // Marks take no cells.
	switch {
	case e.Is(terminal.Backspace):
		f.typed = f.typed[:max(0, len(f.typed)-1)]
	case e.Text == 0:
		return false
	case len(f.typed) < mostRunesPerCell*f.Width && canvas.Width(f.Text()+string(e.Text)) <= f.Width:
		f.typed = append(f.typed, e.Text)
	}
	return true
}

// Text returns what has been typed.
func (f *Field) Text() string { return string(f.typed) }

// Shown returns as much of the end of the text as fits, with a cursor.
func (f *Field) Shown(width int) string {
	end := f.typed
	for len(end) > 0 && canvas.Width(string(end)) >= width {
		end = end[1:]
	}
	return string(end) + "_"
}

// NewQuestion returns a dialog that asks for one line of text, of at most width cells.
func NewQuestion(title, prompt string, width int, answer func(string)) *Dialog {
	d := &Dialog{Title: title, Lines: []Line{{prompt, Muted}}, Field: &Field{Width: width}}
	d.AddItem("OK", "", func() {
		d.Close()
		answer(d.Field.Text())
	})
	d.AddItem("Cancel", terminal.Esc, d.Close)
	return d
}
