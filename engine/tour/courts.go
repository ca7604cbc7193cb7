package tour

import (
	"slices"

	"pong/engine"
)

// The home courts. Each looks the same from either end, so a duel on one is fair. The things
// keep near the middle, which leaves time to reach a ball that one of them sends back.
var (
	backYard   = court("Back Yard", bothHalves(bumper(0, 0.5, 0.13)))
	pillows    = court("Pillows", allQuarters(bumper(0.24, 0.5, 0.12)))
	pillars    = court("Pillars", bothHalves(bumper(0, 0.3, 0.07)))
	pinball    = court("Pinball", bothHalves(bumper(0, 0.24, 0.05)), allQuarters(bumper(0.26, 0.5, 0.1)))
	brickyard  = court("Brickyard", bothHalves(bricks(0, 0.35, 0.45)...))
	mirrorHall = court("Hall of Mirrors", allQuarters(bricks(0.16, 0.45)...), bothHalves(bricks(0, 0.25)...))
	campsite   = court("Campsite", allQuarters(bricks(0.06, 0.45)...), bothHalves(bricks(0, 0.35, 0.45)...))
	ruins      = court("The Ruins", allQuarters(bricks(0.12, 0.35, 0.45)...), bothHalves(bricks(0, 0.25, 0.35, 0.45)...))
	crosswind  = court("Crosswind", []engine.Thing{wind(0, 0, 0.14, 0.5, 0.8)})
	updraught  = court("Updraught", []engine.Thing{wind(0, 0.2, 0.3, 0.3, -1.1)})
	gusts      = court("Gusts", bothHalves(wind(0, 0.3, 0.22, 0.2, 0.9)))
	stormsEye  = court("Eye of the Storm", allQuarters(wind(0.22, 0.3, 0.12, 0.2, -1)), bothHalves(bumper(0, 0.5, 0.09)))
	gatehouse  = court("Gatehouse", []engine.Thing{gate(0, -0.52, 0.2, 0.16, 5), gate(0, 0.52, 0.2, 0.16, 5)})
	wormholes  = court("Wormholes", portals(0, -0.27, 0, 0.27, 0.085))
	gallery    = court("Shooting Gallery", []engine.Thing{gate(-0.1, 0, 0.06, 0.34, 4), gate(0.1, 0, 0.06, -0.34, 4)})
	clockwork  = court("Clockwork", portals(0, -0.36, 0, 0.36, 0.08), []engine.Thing{gate(-0.17, 0, 0.05, 0.35, 6), gate(0.17, 0, 0.05, -0.35, 6)})
)

func court(name string, parts ...[]engine.Thing) *engine.Court {
	return &engine.Court{Name: name, Things: slices.Concat(parts...)}
}

// bothHalves adds to things in the lower half of the court their reflections in the upper.
func bothHalves(things ...engine.Thing) []engine.Thing {
	for _, t := range things {
		t.Pos.Y = -t.Pos.Y
		t.Pull = -t.Pull
		things = append(things, t)
	}
	return things
}

// allQuarters reflects things from left to right as well.
func allQuarters(things ...engine.Thing) []engine.Thing {
	for _, t := range things {
		t.Pos.X = -t.Pos.X
		things = append(things, t)
	}
	return bothHalves(things...)
}

func bumper(x, y, radius float64) engine.Thing {
	return engine.NewBumper(engine.Vec{X: x, Y: y}, radius)
}

// bricks stand in one column.
func bricks(x float64, ys ...float64) (column []engine.Thing) {
	for _, y := range ys {
		column = append(column, engine.Thing{Kind: engine.Brick, Pos: engine.Vec{X: x, Y: y}, Half: engine.Vec{X: 0.03, Y: 0.05}})
	}
	return column
}

func wind(x, y, halfWidth, halfHeight, pull float64) engine.Thing {
	return engine.Thing{Kind: engine.Field, Pos: engine.Vec{X: x, Y: y}, Half: engine.Vec{X: halfWidth, Y: halfHeight}, Pull: pull}
}

func gate(x, y, halfLength, swing float64, seconds engine.Ticks) engine.Thing {
	return engine.Thing{
		Kind: engine.Gate, Pos: engine.Vec{X: x, Y: y}, Half: engine.Vec{X: 0.018, Y: halfLength},
		Swing: engine.Vec{Y: swing}, Period: seconds * engine.Second,
	}
}

func portals(x1, y1, x2, y2, radius float64) []engine.Thing {
	return engine.NewPortals(engine.Vec{X: x1, Y: y1}, engine.Vec{X: x2, Y: y2}, radius)
}
