package scene

import (
	"pong/tui/canvas"
	"pong/tui/widget"
)

func (p *settingsPanel) Draw(s *widget.Surface, area canvas.Rect) {
	const narrowestSideBySide = 66
	area = area.Centered(140, 40).Inset(1, 0)
	s.Text(area, "SETTINGS", widget.Heading)
	s.Text(area.Row(area.H-1), p.menu.Selected().About, widget.Muted)
	if area.W < narrowestSideBySide {
		p.drawStacked(s, area)
	} else {
		p.drawSideBySide(s, area)
	}
}

func (p *settingsPanel) drawStacked(s *widget.Surface, area canvas.Rect) {
	if p.menu.Cursor < len(p.page) {
		s.TextRight(area, p.page[p.menu.Cursor].Line(&p.toSave), widget.Muted)
	}
	// The controls can scroll and the preview cannot, so they give way to it.
	const fewestControls, previewHeight = 4, 10
	body := area.Inset(0, 1)
	controls := body
	controls.H = min(len(p.menu.Items), max(fewestControls, body.H-previewHeight))
	p.drawPreview(s, body.Below(controls.H))
	p.menu.Draw(s, controls)
}

func (p *settingsPanel) drawSideBySide(s *widget.Surface, area canvas.Rect) {
	const controlsWidth, gap, shortestPreview = 31, 2, 7
	controls := area.Inset(0, 1)
	controls.W = controlsWidth
	if controls.H > len(p.menu.Items) {
		controls = controls.Below(1)
	}
	p.menu.Draw(s, controls)

	preview := canvas.Rect{X: controls.Right() + gap, Y: area.Y, W: area.W - controlsWidth - gap, H: area.H - 1}
	fileHeight := (len(p.page)+1)/2 + 2 // two columns in a box
	if preview.H >= fileHeight+shortestPreview {
		p.drawFile(s, preview.Below(preview.H-fileHeight))
		preview.H -= fileHeight
	}
	p.drawPreview(s, preview)
}

func (p *settingsPanel) drawPreview(s *widget.Surface, area canvas.Rect) {
	p.preview.view.Court.Bare = area.H < 8 // The score would fill the court.
	p.preview.view.Draw(s, area, &p.draft)
}

// drawFile shows the page's settings as they will be saved, in two columns.
func (p *settingsPanel) drawFile(s *widget.Surface, box canvas.Rect) {
	s.Box(box, canvas.Line)
	s.Text(box.Inset(2, 0), " as they will be saved ", widget.Muted)
	inside := box.Inset(2, 1)
	half := inside.W / 2
	columns := [2]canvas.Rect{ // The first has the longer names.
		{X: inside.X, Y: inside.Y, W: half + 1},
		{X: inside.X + half + 2, Y: inside.Y, W: half - 2},
	}
	for i, setting := range p.page {
		style := widget.Muted
		if _, touched := p.touched[setting.Name]; touched {
			style = widget.Heading
		}
		s.Text(columns[i/inside.H].Row(i%inside.H), setting.Line(&p.toSave), style)
	}
}
