package scene

import (
	"cmp"

	"pong/tui/canvas"
	"pong/tui/widget"
)

// DrawFrontPage draws the game's name over a menu in a box, and a line about the selected item.
func (env *Env) DrawFrontPage(s *widget.Surface, area canvas.Rect, menu *widget.Menu, heading string) {
	const width, bordersAndAbout = 40, 4
	logoScale := 2
	switch {
	case area.H >= 60 && area.W >= 200:
		logoScale = 8
	case area.H >= 40 && area.W >= 120:
		logoScale = 4
	case area.H < 20:
		logoScale = 0
		heading = cmp.Or(heading, "PONG")
	}
	logoHeight := 5 * logoScale / 2
	column := area.Below(logoScale).Centered(width, logoHeight+len(menu.Items)+bordersAndAbout)
	s.Logo(area.Row(column.Y-area.Y), logoScale)
	if env.Host.Dialog() != nil { // One box at a time is enough.
		return
	}
	box := column.Below(logoHeight)
	s.Box(box, canvas.Line)
	if heading != "" {
		s.Center(box, " "+heading+" ", widget.Heading)
	}
	inside := box.Inset(1, 1)
	if inside.H > len(menu.Items) {
		s.Center(inside.Row(inside.H-1), menu.Selected().About, widget.Muted)
		inside.H--
	}
	menu.Draw(s, inside)
}
