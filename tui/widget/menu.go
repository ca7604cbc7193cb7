package widget

import (
	"slices"

	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Item is one line of a menu.
type Item struct {
	Label  string
	Detail string       // set at the right
	About  string       // for the scene to show while it is selected
	Key    terminal.Key // a shortcut, shown if there is no detail
	Ink    canvas.Ink   // of the label, if it should stand out
	Do     func()
	Step   func(by int) // changes the detail, with Left and Right
}

// Menu is a list to choose from, by keys, wheel or click. It scrolls if it must.
type Menu struct {
	Items []Item
	// A long list that changes often gives Count and At in place of Items, so that only what is seen has to be made.
	Count int
	At    func(int) Item

	Inactive  bool // Another menu has the keys, so the selection is not shown.
	Cursor    int  // the selected item
	firstSeen int
}

// Selected returns the item under the cursor, or the zero Item if there is none.
func (m *Menu) Selected() Item {
	if m.Cursor >= m.length() {
		return Item{}
	}
	return m.item(m.Cursor)
}

func (m *Menu) length() int { return len(m.Items) + m.Count }

func (m *Menu) item(i int) Item {
	if m.At != nil {
		return m.At(i)
	}
	return m.Items[i]
}

// SetList is SetItems for a long list.
func (m *Menu) SetList(count int, at func(int) Item) {
	m.Count = count
	m.At = at
	m.Cursor = max(0, min(m.Cursor, count-1))
}

// SetItems replaces the items, and keeps the cursor where it is if it can.
func (m *Menu) SetItems(items []Item) {
	m.Items = items
	m.Cursor = max(0, min(m.Cursor, len(items)-1))
}

// Select puts the cursor on the item with a label, or on the first if there is none.
func (m *Menu) Select(label string) {
	m.Cursor = max(0, slices.IndexFunc(m.Items, func(item Item) bool { return item.Label == label }))
}

// Handle moves the cursor, or acts on an item.
func (m *Menu) Handle(e terminal.Event) {
	for _, item := range m.Items {
		if item.Key != "" && e.Is(item.Key) {
			item.Do()
			return
		}
	}
	selected, count := m.Selected(), max(1, m.length())
	switch {
	case e.Kind == terminal.Scroll && e.Key == terminal.Up:
		m.Cursor = max(0, m.Cursor-1)
	case e.Kind == terminal.Scroll:
		m.Cursor = min(count-1, m.Cursor+1)
	case e.Is(terminal.Up, "k", "w", terminal.Backtab):
		m.Cursor = (m.Cursor + count - 1) % count
	case e.Is(terminal.Down, "j", "s", terminal.Tab):
		m.Cursor = (m.Cursor + 1) % count
	case e.Is(terminal.Home):
		m.Cursor = 0
	case e.Is(terminal.End):
		m.Cursor = count - 1
	case e.Is(terminal.Left, "h", "a") && selected.Step != nil:
		selected.Step(-1)
	case e.Is(terminal.Right, "l", "d") && selected.Step != nil:
		selected.Step(1)
	case e.Is(terminal.Enter, terminal.Space):
		selected.choose()
	}
}

func (item Item) choose() {
	if item.Do != nil {
		item.Do()
	} else if item.Step != nil {
		item.Step(1)
	}
}

func (item Item) rightText() string {
	switch {
	case item.Step != nil:
		return "‹ " + item.Detail + " ›"
	case item.Detail == "":
		return KeyLabel(item.Key)
	}
	return item.Detail
}

// Width returns the cells that the widest item needs.
func (m *Menu) Width() (width int) {
	const markerAndGaps = 7
	for _, item := range m.Items {
		width = max(width, canvas.Width(item.Label)+canvas.Width(item.rightText())+markerAndGaps)
	}
	return width
}

// Draw draws as many items as fit, with the selected one among them.
func (m *Menu) Draw(s *Surface, area canvas.Rect) {
	m.firstSeen = min(m.firstSeen, m.Cursor, m.length()-area.H)
	m.firstSeen = max(m.firstSeen, m.Cursor-area.H+1, 0)
	end := min(m.length(), m.firstSeen+area.H)
	for i := m.firstSeen; i < end; i++ {
		marker := "   "
		switch {
		case i == m.Cursor && !m.Inactive:
			marker = " ▸ "
		case i == m.firstSeen && i > 0:
			marker = " ↑ "
		case i == end-1 && end < m.length():
			marker = " ↓ "
		}
		m.drawItem(s, area.Row(i-m.firstSeen), i, marker)
	}
}

func (m *Menu) drawItem(s *Surface, row canvas.Rect, i int, marker string) {
	item := m.item(i)
	labelStyle, detailStyle := Plain, Muted
	if item.Ink != canvas.Background {
		labelStyle.Ink = item.Ink
	}
	if i == m.Cursor && !m.Inactive {
		labelStyle = Chosen
		detailStyle = Chosen
		s.Fill(row, ' ', Chosen)
	}
	left := s.TextRight(row, item.rightText()+" ", detailStyle)
	label := s.Text(left, marker, detailStyle)
	if item.Detail != "" { // A label that is cut short must not run into it.
		label.W--
	}
	s.Text(label, item.Label, labelStyle)

	onClick := func(area canvas.Rect, do func()) {
		s.OnClick(area, func() {
			m.Cursor = i
			do()
		})
	}
	onClick(row, item.choose)
	if item.Step != nil {
		onClick(canvas.Rect{X: left.Right() - 1, Y: row.Y, W: 3, H: 1}, func() { item.Step(-1) })
		onClick(canvas.Rect{X: row.Right() - 3, Y: row.Y, W: 3, H: 1}, func() { item.Step(1) })
	}
}
