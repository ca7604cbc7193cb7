package scene

import (
	"fmt"
	"strings"
	"sync"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/widget"
)

// lossesBeforeHint gives a player the chance to find a weakness for themselves.
const lossesBeforeHint = 2

// bout is the occasion of a match on the tour.
type bout struct {
	opponent *tour.Opponent

	mu    sync.Mutex // The match's goroutine counts, and the session's draws.
	feats tour.Feats
}

func playBout(opponent *tour.Opponent) Start {
	return start(match.TourSetup(opponent), &bout{opponent: opponent})
}

func (b *bout) prepare(p *play, config *match.Config) {
	p.disposable = true
	config.Observe = func(s *engine.State) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.feats.Observe(s)
	}
}

func (b *bout) featsSoFar() *tour.Feats {
	b.mu.Lock()
	defer b.mu.Unlock()
	feats := b.feats
	return &feats
}

func (b *bout) describe(result *store.Result, _ match.Outcome) {
	result.OnTour = true
	result.Stars = b.opponent.Stars(result.Won, b.featsSoFar())
}

func (b *bout) again(*play, bool) Start { return playBout(b.opponent) }
func (b *bout) leave(env *Env)          { tourAt(b.opponent.Place())(env) }

// drawTopLine shows how the two goals stand. In a narrow window they take turns.
func (b *bout) drawTopLine(s *widget.Surface, row canvas.Rect) bool {
	const roomForBoth, fewestRows, secondsEach = 60, 16, 4
	if row.W < roomForBoth && s.H < fewestRows { // The court needs every row.
		return false
	}
	feats, goals := b.featsSoFar(), b.opponent.Goals
	left := goalLine(goals[0], feats)
	right := goalLine(goals[1], feats)
	if row.W >= roomForBoth {
		s.TextRight(row, right.Text, right.Style)
	} else if feats.Counts[tour.SecondsPlayed]/secondsEach%2 == 1 {
		left = right
	}
	s.Text(row, left.Text, left.Style)
	return true
}

func goalLine(goal tour.Goal, feats *tour.Feats) widget.Line {
	if goal.IsMet(feats) {
		return widget.Line{Text: fmt.Sprintf(" ★ %v ", goal), Style: canvas.Style{Ink: canvas.Accent}}
	}
	return widget.Line{Text: fmt.Sprintf(" ☆ %v (%d) ", goal, feats.Counts[goal.Feat]), Style: widget.Muted}
}

func (b *bout) conclude(p *play, d *widget.Dialog) {
	o := b.opponent
	stars := o.Stars(p.outcome.Winner == engine.Left, b.featsSoFar())
	d.Lines = d.Lines[:1]
	if stars == 0 {
		if p.added.Bout.Losses >= lossesBeforeHint {
			d.AddLine("Hint: "+o.Hint, canvas.Style{Ink: canvas.Accent})
		}
		d.AddItem("Try again", "r", p.restart)
		return
	}
	d.AddLine(`"`+o.Beaten+`"`, widget.Muted)
	d.AddLine(fmt.Sprintf("%c Win  %c %v  %c %v", starMark(stars, 0), starMark(stars, 1), o.Goals[0], starMark(stars, 2), o.Goals[1]), widget.Heading)
	p.view.Court.Finale.NewBest = o.IsBoss() && p.added.Stars.Has(0)
	if next := o.Place() + 1; next == len(tour.Opponents()) {
		celebrate(d, true, "You are the champion of the tour")
		d.AddItem("See your stars", "n", p.leave)
	} else {
		celebrate(d, o.IsBoss(), "You have won the "+o.Cup().Name)
		d.AddItem("Next: "+strings.ToUpper(tour.Opponents()[next].Name), "n", func() { tourAt(next)(p.Env) })
	}
	d.AddItem("Play again", "r", p.restart)
}

func starMark(stars tour.Stars, star int) rune {
	if stars.Has(star) {
		return '★'
	}
	return '☆'
}
