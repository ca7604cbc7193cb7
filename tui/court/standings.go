package court

import "pong/engine"

// standings is all of a snapshot that the scenery and the scoreboard show. While it stays the same, so do they.
type standings struct {
	phase    engine.Phase
	missed   engine.Side
	second   engine.Ticks // It also has all the screen drawn once a second, such as a player's ping.
	touchAt  engine.Ticks
	rally    int
	topSpeed float64
	broken   engine.ThingSet
	sides    [engine.Sides]sideStandings
}

type sideStandings struct {
	conceded, charge uint8
	armed            bool
	powerSeconds     [engine.Powers]uint8
}

func standingsOf(s *engine.Snapshot) standings {
	now := standings{phase: s.Phase, missed: s.Miss.Side, second: s.InPlay / engine.Second, touchAt: s.Touch.At, rally: s.Rally, topSpeed: s.TopSpeed, broken: s.Broken}
	for i := range s.Paddles {
		paddle, side := &s.Paddles[i], &now.sides[i]
		side.conceded = uint8(paddle.Conceded)
		side.charge = uint8(paddle.Charge)
		side.armed = paddle.Armed
		for power, left := range paddle.Powers {
			side.powerSeconds[power] = uint8(secondsLeft(left))
		}
	}
	return now
}

// secondsLeft rounds up, as a countdown does.
func secondsLeft(t engine.Ticks) int { return int((t + engine.Second - 1) / engine.Second) }
