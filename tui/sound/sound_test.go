package sound

import (
	"testing"

	"pong/engine"
	"pong/engine/match"
)

func TestAMatchHasACueForEachReturnAndPoint(t *testing.T) {
	setup := match.NewSetup(engine.Arcade, engine.Standard())
	var before engine.Snapshot
	heard := map[Kind]int{}
	game := setup.Config(1)
	game.Observe = func(s *engine.State) {
		for _, cue := range Between(&before, &s.Snapshot, &s.Rules, engine.Nobody) {
			heard[cue.Kind]++
			if cue.Kind == Paddle && cue.Pan < 0 != (s.Paddles[engine.Left].Returns > before.Paddles[engine.Left].Returns) {
				t.Fatalf("a return was panned to %v", cue.Pan)
			}
		}
		before = s.Snapshot
	}
	outcome := match.Run(game)
	left, right := outcome.Final.Paddles[engine.Left], outcome.Final.Paddles[engine.Right]
	if heard[Paddle]+heard[Smash] != left.Returns+right.Returns || heard[Point] != left.Conceded+right.Conceded || min(heard[Wall], heard[Smash]) == 0 {
		t.Errorf("heard %v of %+v and %+v", heard, left, right)
	}
}
