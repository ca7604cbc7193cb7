package daily

import (
	"fmt"

	"pong/engine"
	"pong/engine/match"
)

// Run is how one try at a challenge went.
type Run struct {
	Goal    Goal    `json:"goal,omitempty"` // empty for a daily that was plain solo
	Done    bool    `json:"done"`
	Seconds float64 `json:"seconds"`
	Score   int     `json:"score,omitempty"` // bricks, targets or points
	Of      int     `json:"of,omitempty"`
	Picture string  `json:"picture,omitempty"` // a Square for each ten seconds, or against an opponent for each point
}

// The squares of a Picture.
const (
	Gain  = 'g' // something was cleared, a point was won, or the time to survive was passed
	Loss  = 'r' // a ball got by
	Quiet = 'y'
)

// Beats reports whether the run is better than another at the same challenge.
func (r Run) Beats(other Run) bool {
	switch {
	case r.Goal != other.Goal:
		return r.Goal != ""
	case r.Goal == Survive || r.Goal == "":
		return r.Seconds > other.Seconds
	case r.Done && other.Done:
		return r.Seconds < other.Seconds
	}
	return r.Score > other.Score
}

// Figure returns the number to beat.
func (r Run) Figure() string {
	if r.Done || r.Of == 0 {
		return fmt.Sprintf("%.1f s", r.Seconds)
	}
	return fmt.Sprintf("%d of %d", r.Score, r.Of)
}

// Tracker draws the picture of a run.
type Tracker struct {
	challenge *Challenge
	picture   []byte
}

// Track returns a tracker for one try.
func (c *Challenge) Track() *Tracker { return &Tracker{challenge: c} }

// Observe must see the state after every step.
func (t *Tracker) Observe(s *engine.State) {
	const perSquare = 10 * engine.Second
	rallyEnded := s.Phase == engine.Point && s.PhaseAt == s.Tick
	ballGotBy := rallyEnded && s.Miss.Side != engine.Nobody
	if t.challenge.Goal == Opponent {
		if ballGotBy {
			t.picture = append(t.picture, [...]byte{engine.Left: Loss, engine.Right: Gain}[s.Miss.Side])
		}
		return
	}
	if s.InPlay > engine.Ticks(len(t.picture))*perSquare {
		t.picture = append(t.picture, Quiet)
	}
	if s.Phase != engine.Rally && !rallyEnded || len(t.picture) == 0 {
		return
	}
	square := &t.picture[len(t.picture)-1]
	cleared := s.Touch.At == s.Tick && s.Rules.Court.Things[s.Touch.Thing].Kind.Breaks()
	switch {
	case ballGotBy:
		*square = Loss
	case *square == Quiet && (cleared || t.challenge.Goal == Survive && s.InPlay >= surviveTime):
		*square = Gain
	}
}

// Run sums up the try that has just ended.
func (t *Tracker) Run(o match.Outcome) Run {
	me := o.Rules.Seats()[0]
	run := Run{Goal: t.challenge.Goal, Done: o.Winner == me, Seconds: o.Final.InPlay.Tenths(), Picture: string(t.picture)}
	switch run.Goal {
	case Opponent:
		run.Score = o.Final.Score(me)
		run.Of = points
	case Bricks, Targets:
		run.Score, run.Of = o.Final.Cleared(&o.Rules)
	case Survive:
	}
	return run
}
