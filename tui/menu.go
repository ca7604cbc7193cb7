package tui

import (
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// item is one line of a menu.
type item struct {
	label  string
	detail string       // set at the right
	about  string       // for the scene to show while it is selected
	key    terminal.Key // a shortcut, shown if there is no detail
	do     func()
	step   func(by int) // changes the detail, with Left and Right
}

// menu is a list to choose from, by keys, wheel or click. It scrolls if it must.
type menu struct {
	items []item
	at    int
	first int // in view
}

func (m *menu) selected() item {
	m.at = max(0, min(m.at, len(m.items)-1))
	if len(m.items) == 0 {
		return item{}
	}
	return m.items[m.at]
}

func (m *menu) handle(e terminal.Event) {
	for _, it := range m.items {
		if it.key != "" && e.Is(it.key) {
			it.do()
			return
		}
	}
	it, count := m.selected(), max(1, len(m.items))
	switch {
	case e.Kind == terminal.Scroll && e.Key == terminal.Up:
		m.at = max(0, m.at-1)
	case e.Kind == terminal.Scroll:
		m.at = min(count-1, m.at+1)
	case e.Is(terminal.Up, "k", "w", terminal.Backtab):
		m.at = (m.at + count - 1) % count
	case e.Is(terminal.Down, "j", "s", terminal.Tab):
		m.at = (m.at + 1) % count
	case e.Is(terminal.Home):
		m.at = 0
	case e.Is(terminal.End):
		m.at = count - 1
	case e.Is(terminal.Left, "h", "a") && it.step != nil:
		it.step(-1)
	case e.Is(terminal.Right, "l", "d") && it.step != nil:
		it.step(1)
	case e.Is(terminal.Enter, terminal.Space):
		it.choose()
	}
}

func (it item) choose() {
	if it.do != nil {
		it.do()
	} else if it.step != nil {
		it.step(1)
	}
}

func (it item) right() string {
	switch {
	case it.step != nil:
		return "‹ " + it.detail + " ›"
	case it.detail == "":
		return keyLabel(string(it.key))
	}
	return it.detail
}

func (m *menu) width() (width int) {
	for _, it := range m.items {
		width = max(width, canvas.Width(it.label)+canvas.Width(it.right())+7)
	}
	return width
}

func (m *menu) draw(s *Session, area canvas.Rect) {
	c := &s.canvas
	m.selected()
	m.first = max(0, min(m.first, m.at, len(m.items)-area.H), m.at-area.H+1)
	for i := m.first; i < min(len(m.items), m.first+area.H); i++ {
		it, row := m.items[i], area.Row(i-m.first)
		label, detail, marker := plainText, mutedText, "   "
		switch {
		case i == m.at:
			label, detail, marker = chosenText, chosenText, " ▸ "
			c.Fill(row, ' ', chosenText)
		case i == m.first && i > 0:
			marker = " ↑ "
		case i == m.first+area.H-1 && i < len(m.items)-1:
			marker = " ↓ "
		}
		rest := c.TextRight(row, it.right()+" ", detail)
		c.Text(c.Text(rest, marker, detail), it.label, label)

		s.clickable(row, func() { m.at = i; it.choose() })
		if it.step != nil {
			s.clickable(canvas.Rect{X: rest.Right() - 1, Y: row.Y, W: 3, H: 1}, func() { m.at = i; it.step(-1) })
			s.clickable(canvas.Rect{X: row.Right() - 3, Y: row.Y, W: 3, H: 1}, func() { m.at = i; it.step(1) })
		}
	}
}
