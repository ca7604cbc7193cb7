// Package match plays a game: it asks each seat's controller for input, steps the engine
// and records. Run does that as fast as it can, and Start by the clock, on a goroutine of
// its own that hands frames to whoever is watching.
package match

import (
	"strings"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/replay"
	"pong/engine/tour"
)

// Setup is the kind of match to play. Records store all of it but the Rules.
type Setup struct {
	Mode     engine.Mode   `json:"mode"`
	Tuning   engine.Tuning `json:"tuning"`
	People   int           `json:"people"` // They take the first seats, and the CPU the rest.
	Level    cpu.Level     `json:"level"`
	CPUSpeed float64       `json:"cpu_speed"`
	// Character is the ID of a tour opponent. The match is on their court, and they play any CPU's seat.
	Character string `json:"character,omitempty"`

	Rules engine.Rules `json:"-"` // They start as the mode's, and may be changed for one match.
}

// NewSetup returns a mode's setup for CPUs at their usual level and speed.
func NewSetup(mode engine.Mode, tuning engine.Tuning) Setup {
	return Setup{Mode: mode, Tuning: tuning, Level: cpu.Normal, CPUSpeed: 1, Rules: mode.Rules(tuning)}
}

// Against returns the setup moved to an opponent's court. Call it once People is set.
func (s Setup) Against(opponent *tour.Opponent) Setup {
	s.Character = opponent.ID()
	s.Rules = opponent.Rules(s.Tuning)
	if s.People < 2 {
		s.Rules.ExtraLength[engine.Right] = opponent.ExtraLength
	}
	return s
}

// TourSetup returns the setup of a match on the tour.
func TourSetup(opponent *tour.Opponent) Setup {
	s := NewSetup(engine.Classic, tour.Tuning())
	s.People = 1
	return s.Against(opponent)
}

// WithRules returns a setup that was stored, with its Rules put back.
func (s Setup) WithRules() Setup {
	if opponent := tour.Find(s.Character); opponent != nil {
		return s.Against(opponent)
	}
	s.Rules = s.Mode.Rules(s.Tuning)
	return s
}

// Sides returns the sides that people play and the sides that the CPU plays.
func (s Setup) Sides() (people, cpus []engine.Side) {
	seats := s.Rules.Seats()
	split := min(s.People, len(seats))
	return seats[:split], seats[split:]
}

// IsCustom reports whether the settings make the match too easy, hard or short to compare with others.
func (s Setup) IsCustom() bool {
	const shortestRealMatch = 3
	_, cpus := s.Sides()
	changedCPU := len(cpus) > 0 && s.CPUSpeed != 1
	tooShort := s.Rules.Lives < min(shortestRealMatch, s.Mode.Rules(engine.Standard()).Lives)
	return s.Tuning.ChangesPlay() || changedCPU || tooShort
}

// Controller plays one paddle: a Person, the CPU or any other program.
type Controller interface {
	// Input is called once before every step, on the goroutine that plays the match.
	Input(*engine.State) engine.Input
}

// Fallible is a Controller that can break down, which forfeits its side.
type Fallible interface {
	Controller
	Fault() error
}

// Person is the controller of a seat that is steered from outside, through Match.Steer.
type Person struct{ latest engine.Input }

// Input returns what the person last asked for.
func (p *Person) Input(*engine.State) engine.Input { return p.latest }

// Seat is whoever plays one side. A side that is a wall has no controller.
type Seat struct {
	Name       string
	Controller Controller
}

// Config is all that it takes to play one match. Its controllers keep state, so it serves only once.
type Config struct {
	Setup
	Seed     uint64
	Seats    [engine.Sides]Seat
	Conceded [engine.Sides]int // the score to continue from

	// Observe, if set, sees the state after every step, on the match's goroutine.
	Observe func(*engine.State)
	// Finish, if set, is called on the match's goroutine once the game is decided.
	// No watcher sees the deciding point until it returns, so a result that it
	// saves is safe before it is shown. A match without it is not recorded.
	Finish func(Outcome)
}

// CPUName is the name of a CPU that plays at a level.
const CPUName = "CPU"

// Config seats people with the given names, and the CPU on the other sides.
func (s Setup) Config(seed uint64, names ...string) Config {
	s.People = len(names)
	c := Config{Setup: s, Seed: seed}
	people, cpus := s.Sides()
	for i, side := range people {
		c.Seats[side] = Seat{names[i], &Person{}}
	}
	name, style := CPUName, s.Level.Style()
	if opponent := tour.Find(s.Character); opponent != nil {
		name = strings.ToUpper(opponent.Name)
		style = opponent.Style
	}
	for _, side := range cpus {
		c.Seats[side] = Seat{name, cpu.New(side, style, s.CPUSpeed, seed)}
	}
	return c
}

// PeopleSides returns the sides that are steered from outside.
func (c *Config) PeopleSides() (sides []engine.Side) {
	for side := range engine.Sides {
		if _, isPerson := c.Seats[side].Controller.(*Person); isPerson {
			sides = append(sides, side)
		}
	}
	return sides
}

// Names returns each side's name.
func (c *Config) Names() (names [engine.Sides]string) {
	for side, seat := range c.Seats {
		names[side] = seat.Name
	}
	return names
}

// Outcome is how a match ended.
type Outcome struct {
	Setup
	Final  engine.Snapshot
	Winner engine.Side
	Replay *replay.Replay // nil if the match was not recorded

	Forfeited    [engine.Sides]bool
	Moved        [engine.Sides]bool // The side's person steered at some time, or a Fallible played it.
	PointsPlayed int                // It leaves out those that a forfeit gave away.
}
