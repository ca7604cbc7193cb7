package cpu

import "pong/engine"

// Style is a way to play, as data. The levels and the tour's opponents each have one.
type Style struct {
	TopSpeed float64
	// A CPU that reads goes to where the ball will arrive. One that does not chases the ball itself.
	Reads    bool
	Reaction engine.Ticks // from a return until it has read the new path
	Misread  float64      // the spread of its error, per unit of ball speed
	Aim      float64      // how far from its centre it tries to meet the ball, as a share of half the paddle

	Shots   Shots
	Waits   Waiting
	Swings  float64 // the share of its returns that it spins, where the rules have spin
	Smashes float64 // the share of its chances to smash that it takes
	WarmUp  int     // the returns that a rally needs before it is at full speed

	// A shot of this kind leaves it trembling on the spot, until the ball is LastMoment seconds away.
	Weakness   Weakness
	LastMoment float64
}

// Shots is where a CPU that reads sends the ball.
type Shots uint8

// The kinds of shot.
const (
	Mixed     Shots = iota // mostly away from its opponent
	Flat                   // straight back
	Sharp                  // as steep as it dares, to either side
	Upward                 // toward the top wall
	AwayShots              // always away from its opponent
	Copied                 // at the angle of its opponent's last
	AtPortals
)

// Waiting is what a CPU that reads does while the ball is going away.
type Waiting uint8

// The ways to wait.
const (
	InTheMiddle Waiting = iota
	WhereItIs
	AtTheTop
	Pacing
	// Level with its opponent. It stays so even as the ball comes, until the LastMoment.
	Mirroring
)
