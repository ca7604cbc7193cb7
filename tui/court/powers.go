package court

import (
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/font"
)

// powerLook is how a power-up is known. Its word needs neither colour nor a legend.
type powerLook struct {
	name string
	icon rune
	ink  canvas.Ink
}

func lookOf(power engine.Power) powerLook {
	return [engine.Powers]powerLook{
		engine.Grow:      {"GROW", font.Grow, canvas.Good},
		engine.Shrink:    {"SHRINK", font.Shrink, canvas.Bad},
		engine.MultiBall: {"MULTI", font.Multi, canvas.Accent},
		engine.Shield:    {"SHIELD", font.Shield, canvas.Text},
		engine.SlowBall:  {"SLOW", font.Slow, canvas.Name(engine.Left)},
	}[power]
}

// otherEnd returns the side that a taker's power affects. It also returns the taker of a power that affects a side.
func otherEnd(power engine.Power, side engine.Side) engine.Side {
	if power == engine.Shrink {
		return side.Opposite()
	}
	return side
}

func (r *Renderer) addPowerUps(s *engine.Snapshot, detail Detail) {
	const announceTime = 3 * engine.Second / 2
	pickup := &s.Pickup
	look := lookOf(pickup.Power)
	switch age := s.Tick - pickup.Since; {
	case pickup.Waiting:
		r.add(Shape{Kind: Pickup, Pos: pickup.Pos, Radius: engine.PickupRadius, Text: look.name, Icon: look.icon, Ink: look.ink})
	case pickup.Taken && age < announceTime:
		r.add(Shape{Kind: Label, Pos: pickup.Pos, Text: pointing(otherEnd(pickup.Power, pickup.Taker), look.name+"!"), Ink: look.ink})
	}
	for side := range engine.Sides {
		if s.Paddles[side].Powers[engine.Shield] > 0 {
			r.add(Shape{Kind: Shield, Side: side, Ink: canvas.Paddle(side)})
		}
		out := r.Rules.Face(side) - 0.13
		for power := range engine.Powers {
			if s.Paddles[otherEnd(power, side)].Powers[power] > 0 && detail.HasIcons {
				r.addWords(string(lookOf(power).icon), side.Join(0.4, out), 0.125, lookOf(power).ink).Fade = 0.5
				out -= 0.16
			}
		}
	}
}

// pointing returns text with an arrow toward a side.
func pointing(side engine.Side, text string) string {
	if side == engine.Right {
		return text + " ▸"
	}
	return [engine.Sides]string{engine.Left: "◂ ", engine.Top: "▲ ", engine.Bottom: "▼ "}[side] + text
}
