package match

import (
	"pong/engine"
	"pong/engine/replay"
)

// game is a match without its clock. Only one goroutine touches it.
type game struct {
	config   Config
	state    engine.State
	inputs   engine.Inputs    // of the latest step
	recorder *replay.Recorder // nil in a match with no Finish
	outcome  Outcome          // as much of it as is known so far
	decided  bool
	fallible [engine.Sides]Fallible // nil for any other controller
}

// Run plays a match to its end without a clock.
func Run(config Config) Outcome {
	g := newGame(config)
	for g.state.Phase != engine.Over {
		g.advance(1)
	}
	return g.outcome
}

func newGame(c Config) *game {
	g := &game{config: c, state: engine.Continue(c.Rules, c.Seed, c.Conceded), outcome: Outcome{Setup: c.Setup}}
	for side, seat := range c.Seats {
		g.fallible[side], _ = seat.Controller.(Fallible)
		g.outcome.Moved[side] = g.fallible[side] != nil
	}
	if c.Finish != nil {
		g.recorder = replay.NewRecorder(replay.NewHeader(&c.Rules, c.Names()))
		g.recorder.Add(g.state.Snapshot)
	}
	return g
}

// advance runs some steps. The controllers decide before each one, so the game does not
// depend on how steps fall into frames.
func (g *game) advance(steps engine.Ticks) {
	for range steps {
		for side := range g.config.Seats {
			if controller := g.config.Seats[side].Controller; controller != nil {
				g.inputs[side] = controller.Input(&g.state)
			}
			if g.fallible[side] != nil && g.fallible[side].Fault() != nil {
				g.forfeit(engine.Side(side))
			}
		}
		wasRally := g.state.Phase == engine.Rally
		g.state.Step(&g.inputs)
		if g.config.Observe != nil {
			g.config.Observe(&g.state)
		}
		if wasRally && g.state.Phase == engine.Point {
			g.outcome.PointsPlayed++
		}
		if !g.decided {
			g.record(&g.state)
			g.finishIfDecided()
		}
	}
}

func (g *game) record(s *engine.State) {
	if g.recorder != nil && (s.Tick%replay.Interval == 0 || s.Phase == engine.Over) {
		g.recorder.Add(s.Snapshot)
	}
}

func (g *game) applyOrders(o *orders) {
	for side, seat := range g.config.Seats {
		if person, isPerson := seat.Controller.(*Person); isPerson {
			person.latest = o.inputs[side]
			g.inputs[side] = person.latest // A look ahead uses it before the next step does.
			g.outcome.Moved[side] = g.outcome.Moved[side] || person.latest != engine.Input{}
		}
	}
	for _, side := range o.forfeits[:o.forfeitCount] {
		g.forfeit(side)
	}
	g.finishIfDecided()
}

func (g *game) forfeit(side engine.Side) {
	if g.state.Forfeit(side) {
		g.outcome.Forfeited[side] = true
	}
}

// peopleAreOut reports whether there were people in the match, and only programs of other teams are left.
func (g *game) peopleAreOut() bool {
	hadPeople := false
	for side := range engine.Sides {
		if _, isPerson := g.config.Seats[side].Controller.(*Person); !isPerson {
			continue
		}
		for ally := range engine.Sides {
			if rules := &g.state.Rules; rules.Captain(ally) == rules.Captain(side) && g.state.Standing(rules, ally) {
				return false
			}
		}
		hadPeople = true
	}
	return hadPeople
}

func (g *game) finishIfDecided() {
	if g.state.Phase != engine.Point || g.decided {
		return
	}
	if g.peopleAreOut() { // Nobody wants to sit through the rest of a party.
		g.state.AwardToLeader()
	}
	g.outcome.Winner, g.decided = g.state.Winner(&g.state.Rules)
	if !g.decided {
		return
	}
	// Only the last point's burst is left. No input can change it, so it is recorded now.
	final := g.state
	for final.Phase != engine.Over {
		final.Step(&g.inputs)
		g.record(&final)
	}
	g.outcome.Final = final.Snapshot
	if g.recorder == nil {
		return
	}
	recording, err := g.recorder.Replay()
	if err != nil {
		panic(err) // The recorder wrote something that it cannot read.
	}
	g.outcome.Replay = recording
	g.config.Finish(g.outcome)
}
