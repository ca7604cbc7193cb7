package terminal

import "pong/internal/plain"

// PushTitle saves the window's title, and PopTitle brings it back. A terminal that
// cannot do that is left with an empty one, for the shell to fill.
const (
	PushTitle = "\x1b[22;2t"
	PopTitle  = "\x1b]2;\a\x1b[23;2t"
)

// SetTitle returns the sequence that gives the window a title.
func SetTitle(text string) string { return "\x1b]2;" + plain.Text(text) + "\a" }

// ShowTitle gives the window a title from the next Show, until the terminal is given back. With "", it has its own again.
func (t *Terminal) ShowTitle(text string) {
	switch {
	case text == "" && t.titlePushed:
		t.driver.Send(PopTitle)
	case text != "" && !t.titlePushed:
		t.driver.Send(PushTitle + SetTitle(text))
	case text != "":
		t.driver.Send(SetTitle(text))
	}
	t.titlePushed = text != ""
}
