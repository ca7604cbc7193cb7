package online

import (
	"fmt"
	"slices"
	"time"

	"pong/server/lobby"
	"pong/tui/canvas"
	"pong/tui/widget"
)

// bracketView draws a knockout. One that does not fit is cut into pages, each with its later rounds.
type bracketView struct {
	me          string
	page, pages int // The page counts from the viewer's own, and goes round.
}

func (v *bracketView) draw(s *widget.Surface, area canvas.Rect, b *lobby.Bracket, now time.Time) {
	s.Center(area, "KNOCKOUT · "+terms{b.Mode, b.Length}.String(), widget.Heading)
	status, style := v.status(b, now)
	s.Center(area.Row(1), status, style)
	area = area.Below(2+area.H/20).Inset(1, 0)
	if b.Stage == lobby.SigningUp {
		v.drawEntrants(s, area, b.Entrants)
	} else {
		v.drawRounds(s, area, b)
	}
}

func (v *bracketView) status(b *lobby.Bracket, now time.Time) (string, canvas.Style) {
	switch due, isReady := b.Due(v.me); {
	case b.Stage == lobby.SigningUp:
		return fmt.Sprintf("%d signed up · starts by %s", len(b.Entrants), b.StartsBy.Format("15:04 MST")), widget.Plain
	case b.Stage == lobby.Finished:
		return "★ " + b.Champion().Name + " is the champion ★", widget.Good
	case due != nil && isReady:
		return "You are ready · walkover in " + widget.Minutes(max(0, due.Deadline.Sub(now))), widget.Plain
	case due != nil:
		return "Your match is waiting · " + widget.Minutes(max(0, due.Deadline.Sub(now))) + " left", widget.Bad
	}
	return "● playing   ▸ ready", widget.Muted
}

func (v *bracketView) turnTo(own, pages int) int {
	v.pages = pages
	return ((own+v.page)%pages + pages) % pages
}

func (v *bracketView) drawEntrants(s *widget.Surface, area canvas.Rect, entrants []lobby.Entrant) {
	const columnWidth, shortestColumn = 24, 8
	rows := max(1, min(area.H, max(shortestColumn, len(entrants)/3+1)))
	columns := max(1, min(area.W/columnWidth, (len(entrants)+rows-1)/rows))
	area = area.Centered(columns*columnWidth, area.H)
	perPage := rows * columns
	first := perPage * v.turnTo(0, (len(entrants)+perPage-1)/perPage)
	for i, e := range entrants[first:min(first+perPage, len(entrants))] {
		row := canvas.Rect{X: area.X + i/rows*columnWidth, Y: area.Y + i%rows, W: columnWidth - 2, H: 1}
		s.Text(s.TextRight(row, fmt.Sprint(" ", e.Rating), widget.Muted), e.Name, v.styleOf(e))
	}
}

func (v *bracketView) styleOf(e lobby.Entrant) canvas.Style {
	switch {
	case e.IsOut:
		return widget.Muted
	case e.ID == v.me:
		return widget.Heading
	}
	return widget.Strong
}

func (v *bracketView) drawRounds(s *widget.Surface, area canvas.Rect, b *lobby.Bracket) {
	const narrowest, widest = 13, 26
	isOpen := func(tie lobby.Pairing) bool { return tie.Decision == lobby.Undecided }
	rounds := b.Rounds
	// Rounds that are over give way to those that are not.
	for len(rounds) > 1 && !slices.ContainsFunc(rounds[0], isOpen) && (2*len(rounds[0]) > area.H || (len(rounds)+1)*narrowest > area.W) {
		rounds = rounds[1:]
	}
	ties := len(rounds[0])
	for ties > 1 && 2*ties > area.H {
		ties /= 2
	}
	own := slices.IndexFunc(rounds[0], func(tie lobby.Pairing) bool { return tie.Players[0].ID == v.me || tie.Players[1].ID == v.me })
	first := ties * v.turnTo(max(0, own)/ties, len(rounds[0])/ties)

	columns := max(1, min(len(rounds)+1, area.W/narrowest))
	width, pitch := min(widest, area.W/columns), max(1, min(area.H/(2*ties), 4))
	area = area.Centered(columns*width, 2*ties*pitch)
	for column := range columns {
		box := canvas.Rect{X: area.X + column*width, Y: area.Y, W: width, H: area.H}
		switch {
		case column == len(rounds) && b.Stage == lobby.Finished:
			s.Text(box.Row((area.H-1)/2), " ★ "+b.Champion().Name, widget.Good)
		case column < len(rounds) && ties>>column > 0:
			v.drawRound(s, box, rounds[column][first>>column:][:ties>>column])
		}
	}
}

// drawRound spreads some ties evenly down a column, with a line that joins each pair.
func (v *bracketView) drawRound(s *widget.Surface, box canvas.Rect, ties []lobby.Pairing) {
	line := canvas.Style{Ink: canvas.Line}
	rowsEach := box.H / (2 * len(ties))
	for i, tie := range ties {
		top := box.Row(2*i*rowsEach + (rowsEach-1)/2)
		s.Fill(canvas.Rect{X: box.Right() - 1, Y: top.Y, W: 1, H: rowsEach}, '│', line)
		for slot, corner := range []string{"╮", "╯"} {
			row := s.TextRight(top.Row(slot*rowsEach), corner, line)
			s.Fill(row, '─', line)
			mark, style := markFor(tie, slot)
			row = s.TextRight(row, mark, style)
			if player := tie.Players[slot]; player.ID != "" {
				s.Text(row, " "+player.Name+" ", v.styleOf(player))
			} else if tie.Decision == lobby.Bye {
				s.Text(row, " bye ", widget.Muted)
			}
		}
	}
}

// markFor returns what goes beside a name: a score, or how the tie stands.
func markFor(tie lobby.Pairing, slot int) (string, canvas.Style) {
	switch {
	case tie.Code != "":
		return " ● ", widget.Bad
	case tie.Ready[slot]:
		return " ▸ ", widget.Good
	case tie.Decision == lobby.Walkover && slot == tie.Winner:
		return " w/o ", widget.Good
	case tie.Decision == lobby.Played && slot == tie.Winner:
		return fmt.Sprintf(" %d ", tie.Score[slot]), widget.Good
	case tie.Decision == lobby.Played:
		return fmt.Sprintf(" %d ", tie.Score[slot]), widget.Muted
	}
	return "", widget.Muted
}
