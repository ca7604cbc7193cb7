package scene

import (
	"fmt"
	"strings"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/internal/plain"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/widget"
)

func cupInk(place int) canvas.Ink { return canvas.Name(engine.Side(place/tour.PerCup) % engine.Sides) }

func (m *tourMap) Draw(s *widget.Surface, area canvas.Rect) {
	const roomyCols, roomyRows = 76, 21
	if !m.loaded {
		return
	}
	area = area.Centered(max(80, area.W*4/5), max(23, area.H*4/5)).Inset(1, 0)
	s.Text(area, "THE TOUR", widget.Heading)
	s.TextRight(area.Row(0), fmt.Sprintf("★ %d of %d", m.progress.Stars, tour.AllStars), widget.Heading)
	if area.W < roomyCols || area.H < roomyRows {
		m.drawStrip(s, area.Row(1))
		m.drawCard(s, area.Below(3))
		return
	}
	rowsPerCup := min(2+(area.H-roomyRows)/10, 4)
	area = area.Below(2)
	for cup := range tour.Cups() {
		m.drawCup(s, area.Row(0), cup)
		area = area.Below(rowsPerCup)
	}
	s.Fill(area.Row(0), '─', canvas.Style{Ink: canvas.Line})
	m.drawCard(s, area.Below(2))
}

// node returns the mark for one opponent on the way: a diamond for a boss, and hollow until they are beaten.
func (m *tourMap) node(place int) (string, canvas.Style) {
	marks := []string{"○", "●"}
	if tour.Opponents()[place].IsBoss() {
		marks = []string{"◇", "◆"}
	}
	mark, style := marks[0], widget.Muted
	if m.isBeaten(place) {
		mark = marks[1]
	}
	if m.isOpen(place) {
		style = canvas.Style{Ink: cupInk(place), Bold: true}
	}
	style.Reverse = place == m.chosen
	return mark, style
}

func (m *tourMap) onClick(s *widget.Surface, area canvas.Rect, place int) {
	s.OnClick(area, func() {
		if m.chosen == place {
			m.play()
		}
		m.chosen = place
	})
}

// drawStrip is the whole way on one row, for a small window.
func (m *tourMap) drawStrip(s *widget.Surface, row canvas.Rect) {
	for place, opponent := range tour.Opponents() {
		m.onClick(s, canvas.Rect{X: row.X, Y: row.Y, W: 2, H: 1}, place)
		mark, style := m.node(place)
		link := "─"
		if opponent.IsBoss() {
			link = "  "
		}
		row = s.Text(s.Text(row, mark, style), link, canvas.Style{Ink: canvas.Line})
	}
}

func (m *tourMap) drawCup(s *widget.Surface, row canvas.Rect, cup int) {
	const nameWidth, lastWidth = 15, 13
	first := cup * tour.PerCup
	nameStyle := widget.Muted
	if m.isOpen(first) {
		nameStyle = canvas.Style{Ink: cupInk(first), Bold: true}
	}
	s.Text(row, tour.Cups()[cup].Name, nameStyle)
	step := (row.W - nameWidth - lastWidth) / (tour.PerCup - 1)
	for place := first; place < first+tour.PerCup; place++ {
		opponent := &tour.Opponents()[place]
		cell := canvas.Rect{X: row.X + nameWidth + (place-first)*step, Y: row.Y, W: step, H: 2}
		m.onClick(s, cell, place)
		mark, style := m.node(place)
		rest := s.Text(cell, " "+mark+" "+opponent.Name+" ", style)
		if !opponent.IsBoss() {
			link := canvas.Style{Ink: canvas.Line}
			if m.isBeaten(place) {
				link.Ink = cupInk(place)
			}
			s.Fill(rest.Row(0), '─', link)
		}
		if stars := m.progress.Opponents[opponent.ID()].Stars; m.isOpen(place) {
			s.Text(cell.Row(1), fmt.Sprintf("   %c%c%c", starMark(stars, 0), starMark(stars, 1), starMark(stars, 2)), canvas.Style{Ink: canvas.Accent})
		}
	}
}

// drawCard has the portrait on the left, and if there is room, the court on the right.
func (m *tourMap) drawCard(s *widget.Surface, area canvas.Rect) {
	const textWidth, gap = 50, 2
	opponent := m.opponent()
	width := len(opponent.Portrait[0])
	scale := max(1, min(area.H/4, (area.W-textWidth)/width, 2+area.W/100))
	m.drawPortrait(s, area, scale)
	area.X += width*scale + gap
	area.W -= width*scale + gap
	if cols := min(area.W-textWidth-gap, 4*area.H); cols >= 24 {
		game := engine.New(match.TourSetup(opponent).Rules, 0)
		preview := court.NewRenderer(game.Rules, [engine.Sides]string{})
		preview.Bare = true
		preview.Draw(&s.Canvas, canvas.Rect{X: area.Right() - cols, Y: area.Y - 1, W: cols, H: min(area.H, cols/3) + 1}, &game.Snapshot, m.Settings())
		area.W -= cols + gap
	}
	for i, line := range m.cardLines(area) {
		if i < area.H {
			s.Text(area.Row(i), line.Text, line.Style)
		}
	}
}

// cardLines leaves out what matters least, until the rest fits.
func (m *tourMap) cardLines(area canvas.Rect) []widget.Line {
	o := m.opponent()
	record := m.progress.Opponents[o.ID()]
	wrap := func(text string, style canvas.Style) (lines []widget.Line) {
		for _, part := range plain.Wrap(text, area.W) {
			lines = append(lines, widget.Line{Text: part, Style: style})
		}
		return lines
	}
	lines := []widget.Line{{Text: strings.ToUpper(o.Name) + " · " + o.Court.Name, Style: canvas.Style{Ink: cupInk(m.chosen), Bold: true}}}
	if !m.isOpen(m.chosen) {
		return append(lines, wrap("Beat "+tour.Opponents()[m.chosen-1].Name+" to play here.", widget.Muted)...)
	}
	var goals []widget.Line
	for star, goal := range []string{fmt.Sprint("Win, first to ", tour.Tuning().WinScore), o.Goals[0].String(), o.Goals[1].String()} {
		style := widget.Plain
		if record.Stars.Has(star) {
			style = widget.Heading
		}
		goals = append(goals, widget.Line{Text: fmt.Sprintf("%c %s", starMark(record.Stars, star), goal), Style: style})
	}
	advice := wrap(o.Cup().Lesson, widget.Muted)
	if record.Losses >= lossesBeforeHint {
		advice = wrap("Hint: "+o.Hint, canvas.Style{Ink: canvas.Accent})
	}
	says := wrap(`"`+o.Says+`"`, widget.Plain)
	switch spare := area.H - len(lines) - len(says) - len(goals) - len(advice); {
	case spare >= 2:
		says = append(says, widget.Line{})
		goals = append(goals, widget.Line{})
	case spare < 0:
		says = nil
	}
	return append(append(append(lines, says...), goals...), advice...)
}

// drawPortrait shows only the outline of an opponent who has not been reached.
func (m *tourMap) drawPortrait(s *widget.Surface, area canvas.Rect, scale int) {
	inks := map[rune]canvas.Ink{'#': cupInk(m.chosen), 'o': canvas.Text, '*': canvas.Accent, '+': canvas.Bad}
	for y, row := range m.opponent().Portrait {
		for x, mark := range row {
			ink, isInked := inks[mark]
			if !m.isOpen(m.chosen) {
				ink = canvas.Line
			}
			if isInked {
				s.Block(area, canvas.Pixels{X: float64(area.X + x*scale), Y: 2*area.Y + y*scale, W: scale, H: scale}, ink)
			}
		}
	}
}
