package match

import (
	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/replay"
)

// game is the part of a match that only its own goroutine touches.
type game struct {
	config   Config
	state    engine.State
	inputs   engine.Inputs
	cpus     [engine.Sides]*cpu.Player
	recorder *replay.Recorder // nil once the game is decided, and in a match with no Finish
	outcome  Outcome          // as much of it as is known so far
}

func newGame(c Config) *game {
	g := &game{config: c, state: engine.Continue(c.Rules(), c.Seed, c.Conceded)}
	_, cpus := c.Seats()
	for _, side := range cpus {
		g.cpus[side] = cpu.New(side, c.Level, c.CPUSpeed, c.Seed)
	}
	if c.Finish != nil {
		g.recorder = replay.NewRecorder(replay.NewHeader(&g.state.Rules, c.Names))
		g.recorder.Add(g.state.Snapshot)
	}
	return g
}

// advance runs some steps. The CPU decides before each one, so the game does not
// depend on how steps fall into frames.
func (g *game) advance(steps engine.Ticks) {
	for range steps {
		for side, player := range g.cpus {
			if player != nil {
				g.inputs[side] = player.Input(&g.state)
			}
		}
		wasRally := g.state.Phase == engine.Rally
		g.state.Step(&g.inputs)
		if wasRally && g.state.Phase == engine.Point {
			g.outcome.PointsPlayed++
		}
		g.record(&g.state)
		g.finishIfDecided()
	}
}

// peopleAreOut reports whether there were people in the match, and only CPUs are left.
func (g *game) peopleAreOut() bool {
	for side := range engine.Sides {
		if g.cpus[side] == nil && g.state.Standing(&g.state.Rules, side) {
			return false
		}
	}
	return g.config.People > 0
}

func (g *game) record(s *engine.State) {
	if g.recorder != nil && (s.Tick%replay.Interval == 0 || s.Phase == engine.Over) {
		g.recorder.Add(s.Snapshot)
	}
}

func (g *game) obey(o *orders) {
	for side := range engine.Sides {
		if g.cpus[side] == nil {
			g.inputs[side] = o.inputs[side]
			g.outcome.Moved[side] = g.outcome.Moved[side] || o.inputs[side] != engine.Input{}
		}
	}
	for _, side := range o.forfeits[:o.forfeited] {
		if g.state.Forfeit(side) {
			g.outcome.Forfeited[side] = true
		}
	}
	g.finishIfDecided()
}

func (g *game) finishIfDecided() {
	if g.state.Phase != engine.Point {
		return
	}
	if g.peopleAreOut() { // nobody wants to sit through the rest of a party
		g.state.AwardToLeader()
	}
	winner, decided := g.state.Winner(&g.state.Rules)
	if !decided || g.recorder == nil {
		return
	}
	// Only the last point's burst is left, and no input can change it: record it now.
	final := g.state
	for final.Phase != engine.Over {
		final.Step(&g.inputs)
		g.record(&final)
	}
	recording, err := g.recorder.Replay()
	if err != nil {
		panic(err) // the recorder wrote something that it cannot read
	}
	g.recorder = nil
	g.outcome.Setup = g.config.Setup
	g.outcome.Final = final.Snapshot
	g.outcome.Winner = winner
	g.outcome.Replay = recording
	g.config.Finish(g.outcome)
}
