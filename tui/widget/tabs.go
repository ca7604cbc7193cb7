package widget

import "pong/tui/canvas"

// DrawTabs writes a row of names, of which one is chosen and each can be clicked. If they do not all fit, it starts further on.
func (s *Surface) DrawTabs(row canvas.Rect, names []string, chosen int, choose func(tab int)) {
	first, needed := chosen, 0
	for ; first >= 0 && needed+len(names[first])+2 <= row.W; first-- {
		needed += len(names[first]) + 2
	}
	for tab := first + 1; tab < len(names); tab++ {
		style := Muted
		if tab == chosen {
			style = Chosen
		}
		s.OnClick(canvas.Rect{X: row.X, Y: row.Y, W: len(names[tab]) + 2, H: 1}, func() { choose(tab) })
		row = s.Text(row, " "+names[tab]+" ", style)
	}
}
