package engine

// Mode names a set of Rules.
type Mode string

// The games.
const (
	Classic Mode = "classic"
	Solo    Mode = "solo"
	Arcade  Mode = "arcade"
	Party   Mode = "party"
)

// VersusModes returns the modes that have an opponent.
func VersusModes() []Mode { return []Mode{Classic, Arcade, Party} }

// What every game shares.
const (
	PaddleSpeed = 1.125
	MaxAim      = 60 * Degree // how far the end of a paddle turns the ball
	ServeTime   = 3 * Second / 2
	PointTime   = 3 * Second / 4

	maxServeAngle = 45 * Degree
	speedUp       = 1.06
	capInWidths   = 1.125
)

// Scoring says what the players are counting.
type Scoring uint8

// The ways to keep score. They are views of one rule: a side is beaten when it
// has let in as many balls as it has lives.
const (
	Points   Scoring = iota // balls put past the opposite side
	Lives                   // balls a side may still let in
	Survival                // time until the only player is beaten
)

// Rules is a mode as data. The engine reads it and never asks which mode it is.
type Rules struct {
	Width   float64     // the height is 1
	Goals   [Sides]bool // sides with a paddle; the others are walls
	Lives   int         // "first to 7" is seven lives each
	Scoring Scoring

	PaddleLength    float64
	PaddleThickness float64
	PaddleInset     float64 // from the edge of the court to the paddle's face
	BallRadius      float64 // the ball is a square; this is half its side
	StartSpeed      float64
	MaxSpeed        float64

	ServeFromPaddle bool
	Scatter         Angle // the most that chance adds to a return
	Spin            bool
	Smash           bool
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

// Rules returns the mode's rules under the given tuning.
func (m Mode) Rules(t Tuning) Rules {
	r := Rules{
		Width:           1.5,
		Goals:           [Sides]bool{Left: true, Right: true},
		Lives:           t.WinScore,
		PaddleLength:    0.2,
		PaddleThickness: 0.025,
		PaddleInset:     0.055,
		BallRadius:      0.024,
		StartSpeed:      0.8,
	}
	switch m {
	case Classic:
	case Arcade:
		r.StartSpeed = 0.84
		r.Spin, r.Smash, r.PowerUps = true, true, true
	case Solo:
		r.Width, r.Goals = 1, [Sides]bool{Bottom: true}
		r.Lives, r.Scoring = 1, Survival
		r.PaddleLength, r.PaddleInset, r.StartSpeed = 0.25, 0.05, 0.65
		r.ServeFromPaddle, r.Scatter = true, 15*Degree
	case Party:
		r.Width, r.Goals = 1, [Sides]bool{true, true, true, true}
		r.Lives, r.Scoring = 3, Lives
		r.PaddleInset, r.StartSpeed = 0.05, 0.5
	}
	r.PaddleLength *= t.PaddleSize
	r.StartSpeed *= t.BallSpeed
	r.MaxSpeed = capInWidths * r.Width * t.BallSpeed
	return r
}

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
