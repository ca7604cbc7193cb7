package engine

// What every game shares.
const (
	PaddleSpeed = 1.125
	MaxAim      = 60 * Degree // how far the end of a paddle turns the ball
	ServeTime   = 3 * Second / 2
	PointTime   = 3 * Second / 4
	SpeedUp     = 1.06 // at each return

	maxServeAngle    = 45 * Degree
	topSpeedInWidths = 1.125
)

// Scoring says what the players are counting.
type Scoring uint8

// The ways to keep score. They are views of one rule: a side is beaten when it
// has let in as many balls as it has lives.
const (
	Points   Scoring = iota // balls put past the opposite side
	Lives                   // balls a side may still let in
	Survival                // time until the only player is beaten
	Clearing                // bricks and targets that the only player has yet to break
)

// Rules is a mode as data. The engine reads it and never asks which mode it is.
type Rules struct {
	Width   float64     // in heights, from 1 to 2
	Goals   [Sides]bool // The sides with a paddle. The others are walls.
	Lives   int         // "First to 7" is seven lives each.
	Scoring Scoring
	Teams   bool   // Left and Top play against Right and Bottom.
	Court   *Court // nil for an empty one

	TimeLimit Ticks // If it is set, the game ends after this long in play.
	WinTime   Ticks // If it is set, surviving this long is a win.

	PaddleLength    float64
	ExtraLength     [Sides]float64
	PaddleThickness float64
	PaddleInset     float64 // from the edge of the court to the paddle's face
	BallRadius      float64 // the ball is a square; this is half its side
	StartSpeed      float64 // in heights a second
	MaxSpeed        float64 // It follows from Width and the tuning.

	ServeFromPaddle bool
	Scatter         Angle // the most that chance adds to a return
	Spin            bool  // A moving paddle curves the ball.
	Smash           bool  // Returns fill a meter, which buys a fast shot.
	PowerUps        bool
}

// Tuning is what a player may change about a mode.
type Tuning struct {
	BallSpeed  float64 `json:"ball_speed"`  // a multiple of the usual speed
	PaddleSize float64 `json:"paddle_size"` // a multiple of the usual length
	WinScore   int     `json:"win_score"`
}

// Standard returns the tuning that rated matches and the daily challenge use.
func Standard() Tuning { return Tuning{BallSpeed: 1, PaddleSize: 1, WinScore: 7} }

// ChangesPlay reports whether the ball or the paddles differ from the standard ones.
func (t Tuning) ChangesPlay() bool { return t.BallSpeed != 1 || t.PaddleSize != 1 }

// classicRules are what every mode starts from, before its tuning.
func classicRules(winScore int) Rules {
	return Rules{
		Width:           1.5,
		Goals:           [Sides]bool{Left: true, Right: true},
		Lives:           winScore,
		PaddleLength:    0.2,
		PaddleThickness: 0.025,
		PaddleInset:     0.055,
		BallRadius:      0.024,
		StartSpeed:      0.8,
	}
}

// HasFlatPaddle reports whether any paddle slides along the top or the bottom.
func (r *Rules) HasFlatPaddle() bool { return r.Goals[Top] || r.Goals[Bottom] }

// Extent returns half the side's length and its distance from the centre.
func (r *Rules) Extent(side Side) (along, out float64) {
	if side.Upright() {
		return 0.5, r.Width / 2
	}
	return r.Width / 2, 0.5
}

// Face returns the distance from the centre to the front of the side's paddle.
func (r *Rules) Face(side Side) float64 {
	_, out := r.Extent(side)
	return out - r.PaddleInset
}

// Captain returns the side that stands for another's team. Without teams, that is the side itself.
func (r *Rules) Captain(side Side) Side {
	if r.Teams {
		return [...]Side{Left: Left, Top: Left, Right: Right, Bottom: Right, Nobody: Nobody}[side]
	}
	return side
}

// firstSeat returns the first of Seats.
func (r *Rules) firstSeat() Side {
	side := Left
	for !r.Goals[side] && side < Bottom {
		side++
	}
	return side
}

// IsSolitary reports whether there is one player and no opponent.
func (r *Rules) IsSolitary() bool { return r.Scoring == Survival || r.Scoring == Clearing }

// Seats returns the sides that have a paddle, in the order that players fill them.
func (r *Rules) Seats() []Side {
	var seats []Side
	for side := range Sides {
		if r.Goals[side] {
			seats = append(seats, side)
		}
	}
	return seats
}
