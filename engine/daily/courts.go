package daily

import (
	"math/rand/v2"
	"strings"

	"pong/engine"
)

// courts are for one player. Their things lie in a band below the bricks and targets, and well above the paddle.
var courts = [...]engine.Court{
	{Name: "Twin Bumpers", Things: []engine.Thing{bumper(-0.25, -0.12, 0.06), bumper(0.25, -0.12, 0.06)}},
	{Name: "Sea Breeze", Things: []engine.Thing{wind(0, 0.5, 0.9)}},
	{Name: "Sliding Door", Things: []engine.Thing{gate(0, 0.08, 0.32, 6)}},
	{Name: "Rabbit Holes", Things: engine.NewPortals(engine.Vec{X: -0.3, Y: -0.1}, engine.Vec{X: 0.3, Y: -0.1}, 0.08)},
	{Name: "Roundabout", Things: []engine.Thing{bumper(0, -0.1, 0.08)}},
	{Name: "Funnel", Things: []engine.Thing{wind(-0.3, 0.2, 1.1), wind(0.3, 0.2, -1.1)}},
	{Name: "Lock Gates", Things: []engine.Thing{gate(-0.5, 0.17, 0.13, 5), gate(0.5, 0.17, 0.13, 5)}},
	{Name: "Hourglass", Things: []engine.Thing{bumper(-0.5, -0.06, 0.13), bumper(0.5, -0.06, 0.13)}},
	{Name: "Blowhole", Things: []engine.Thing{wind(-0.25, 0.17, -0.8), bumper(0, -0.16, 0.04), wind(0.25, 0.17, 0.8)}},
}

func bumper(x, y, radius float64) engine.Thing {
	return engine.NewBumper(engine.Vec{X: x, Y: y}, radius)
}

func wind(x, halfWidth, pull float64) engine.Thing {
	return engine.Thing{Kind: engine.Field, Pos: engine.Vec{X: x, Y: -0.04}, Half: engine.Vec{X: halfWidth, Y: 0.14}, Pull: pull}
}

func gate(x, halfLength, swing float64, seconds engine.Ticks) engine.Thing {
	return engine.Thing{
		Kind: engine.Gate, Pos: engine.Vec{X: x, Y: -0.125}, Half: engine.Vec{X: halfLength, Y: 0.018},
		Swing: engine.Vec{X: swing}, Period: seconds * engine.Second,
	}
}

// brickPatterns are rows from the top wall down.
var brickPatterns = [...]string{
	"######## ######## ........",
	".######. ##....## .######.",
	"..####.. .######. ###..###",
	"##.##.## .##..##. ##.##.##",
	"###..### ##....## ###..###",
	".##..##. ######## ..####..",
	"##....## .######. .######.",
}

// toClear returns the day's bricks or targets.
func toClear(goal Goal, chance *rand.PCG) (things []engine.Thing) {
	pick := func(n int) int { return int(chance.Uint64() >> 33 % uint64(n)) }
	if goal == Targets {
		const targets, places = 8, 5
		place := pick(places)
		for range targets {
			place = (place + 1 + pick(places-1)) % places // Two in one place would both go at once.
			at := engine.Vec{X: float64(place-places/2) * 0.19, Y: -0.38}
			things = append(things, engine.Thing{Kind: engine.Target, Pos: at, Half: engine.Vec{X: 0.075, Y: 0.075}})
		}
		return things
	}
	half := engine.Vec{X: 1.0 / 16, Y: 0.05}
	for row, bricks := range strings.Fields(brickPatterns[pick(len(brickPatterns))]) {
		for column, mark := range bricks {
			if mark == '#' {
				at := engine.Vec{X: float64(2*column+1)*half.X - 0.5, Y: float64(2*row+1)*half.Y - 0.5}
				things = append(things, engine.Thing{Kind: engine.Brick, Pos: at, Half: half})
			}
		}
	}
	return things
}
