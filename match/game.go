package match

import (
	"pong/engine"
	"pong/match/cpu"
	"pong/replay"
)

// game is the part of a match that only its own goroutine touches.
type game struct {
	config   Config
	state    engine.State
	inputs   engine.Inputs
	cpus     [engine.Sides]*cpu.Player
	recorder *replay.Recorder // nil once the game is decided, and in a match with no Finish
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

// advance runs some steps.
func (g *game) advance(steps engine.Ticks) {
	for range steps {
		g.step()
		// Nobody wants to sit through the CPUs' end of a party that they are out of.
		if g.state.Phase == engine.Serve && !g.anyoneStanding() {
			for g.recorder != nil {
				g.step()
			}
		}
	}
}

// step lets the CPU decide afresh each time, so the game does not depend on how steps fall into frames.
func (g *game) step() {
	for side, player := range g.cpus {
		if player != nil {
			g.inputs[side] = player.Input(&g.state)
		}
	}
	g.state.Step(&g.inputs)
	g.record(&g.state)
	g.finishIfDecided()
}

func (g *game) anyoneStanding() bool {
	for side := range engine.Sides {
		if g.cpus[side] == nil && g.state.Standing(&g.state.Rules, side) {
			return true
		}
	}
	return false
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
		}
		if o.forfeits[side] {
			g.state.Forfeit(side)
		}
	}
	g.finishIfDecided()
}

func (g *game) finishIfDecided() {
	if g.recorder == nil || g.state.Phase != engine.Point {
		return
	}
	winner, decided := g.state.Winner(&g.state.Rules)
	if !decided {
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
	g.config.Finish(Outcome{Setup: g.config.Setup, Final: final.Snapshot, Winner: winner, Replay: recording})
}
