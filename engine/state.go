package engine

import "math/rand/v2"

// Phase is the part of a point that the game is in.
type Phase uint8

// A game goes round Serve, Rally and Point until it is Over.
const (
	Serve Phase = iota // The ball waits, and paddles may move.
	Rally
	Point // The ball is out, and paddles return to the centre.
	Over
)

// MaxBalls is the most balls ever in play.
const MaxBalls = 2

// Input is what a seat wants of its paddle, whether a key, a mouse or the CPU decided it.
type Input struct {
	Move   float64 // from -1 to 1 times the paddle speed, along the side
	Follow bool    // head for Target at full speed, ignoring Move
	Target float64
	Smash  bool // spend a full meter on the next return
}

// Inputs holds one Input for each side.
type Inputs [Sides]Input

// Paddle is one side's paddle and standing in the game.
type Paddle struct {
	Pos      float64 // of its centre, along the side
	Length   float64
	Conceded int
	Returns  int
	HitAt    Ticks // when it last returned a ball

	Charge int           // returns toward a smash, up to FullCharge
	Armed  bool          // the next return is a smash
	Powers [Powers]Ticks // time left of each power-up it has taken

	velocity float64
}

// Ball is a ball in flight, or waiting with the velocity it will be served at.
type Ball struct {
	Live     bool
	Pos, Vel Vec
	HitBy    Side
	Smashed  bool
	Spin     float64 // acceleration along the side it was hit from

	baseSpeed float64 // its speed, leaving out a smash
	scatter   Angle   // the most that chance turned it at its latest touch of a thing
}

// Miss is the latest ball to have left the court. Its Side is Nobody if the rally ended in another way.
type Miss struct {
	Side Side
	Pos  Vec
}

// Snapshot is all of a game that can be seen. Events are kept as the time they
// happened, so a viewer that skips snapshots misses nothing.
type Snapshot struct {
	Tick    Ticks
	Phase   Phase
	PhaseAt Ticks // when the phase began
	Paddles [Sides]Paddle
	Balls   [MaxBalls]Ball
	Miss    Miss
	Pickup  Pickup
	Touch   Touch
	Broken  ThingSet

	Rally        int // returns since the serve
	LongestRally int
	TopSpeed     float64
	InPlay       Ticks // time spent in rallies, which is the solo score
}

// State is a whole game. It is a plain value: assignment takes a snapshot, and
// the same seed and inputs give the same game.
type State struct {
	Rules Rules
	Snapshot
	rng rand.PCG
}

// New returns a game that is about to serve.
func New(rules Rules, seed uint64) State { return Continue(rules, seed, [Sides]int{}) }

// Continue returns a game in which each side has already let in some balls.
func Continue(rules Rules, seed uint64, conceded [Sides]int) State {
	s := State{Rules: rules}
	s.rng.Seed(seed, 0x706f6e67)
	for side := range Sides {
		s.Paddles[side] = Paddle{Length: rules.PaddleLength + rules.ExtraLength[side], Conceded: conceded[side]}
	}
	s.prepareServe()
	return s
}

// Standing reports whether the side still has a paddle. Any other side is a wall.
func (s *Snapshot) Standing(r *Rules, side Side) bool {
	return r.Goals[side] && s.Paddles[side].Conceded < r.Lives
}

// Score returns the balls that the side has put past its opposite.
func (s *Snapshot) Score(side Side) int { return s.Paddles[side.Opposite()].Conceded }

// IsTimeUp reports whether the game has a time limit, and has reached it.
func (s *Snapshot) IsTimeUp(r *Rules) bool { return r.TimeLimit > 0 && s.InPlay >= r.TimeLimit }

// Winner reports whether the game is decided, and for whom. It may be decided with Nobody as its winner.
// A team's win is its captain's.
func (s *Snapshot) Winner(r *Rules) (winner Side, decided bool) {
	winner, standing := Nobody, 0
	for side := range Sides {
		if s.Standing(r, side) && r.Captain(side) != winner {
			winner = r.Captain(side)
			standing++
		}
	}
	isOut := standing == 0 || s.IsTimeUp(r)
	broken, breakable := s.Cleared(r)
	switch {
	case r.Scoring == Clearing && broken == breakable, isOut && r.WinTime > 0 && s.InPlay >= r.WinTime:
		return r.firstSeat(), true
	case r.IsSolitary() || standing > 1:
		return Nobody, isOut
	}
	return winner, true
}

// random returns a number between -1 and 1. It and pick use the generator directly,
// because a rand.Rand would point at it, and a State must be a plain value.
func (s *State) random() float64 {
	const bits = 53 // as many as a float64 holds
	fraction := float64(s.rng.Uint64()>>(64-bits)) / (1 << bits)
	return 2*fraction - 1
}

// pick returns a whole number below n.
func (s *State) pick(n int) int { return int(s.rng.Uint64() >> 33 % uint64(n)) }
