// Command aim is a pong bot that meets the ball off centre, so as to send it where its opponent is not.
package main

import (
	"encoding/json"
	"math"
	"os"
)

type rules struct {
	WallY       float64 `json:"wall_y"`
	PaddleX     float64 `json:"paddle_x"`
	Reach       float64 `json:"reach"`
	MaxAngle    float64 `json:"max_angle"`
	Scatter     float64 `json:"scatter"`
	SpeedUp     float64 `json:"speed_up"`
	PaddleSpeed float64 `json:"paddle_speed"`
}

type turn struct {
	Ball      struct{ X, Y, VX, VY float64 }
	You, Them float64
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var greeting struct{ Rules rules }
	if in.Decode(&greeting) != nil {
		return
	}
	var t turn
	for in.Decode(&t) == nil {
		_ = out.Encode(map[string]any{"target": greeting.Rules.target(t), "smash": true})
	}
}

// target returns where the paddle should be.
func (r rules) target(t turn) float64 {
	if t.Ball.VX == 0 {
		return 0
	}
	if t.Ball.VX > 0 { // It waits part of the way toward where they will hit from, as a straight shot comes back soonest.
		return 0.4 * r.fold(t.Ball.Y+t.Ball.VY*(r.PaddleX-t.Ball.X)/t.Ball.VX)
	}
	seconds := max(0, (-r.PaddleX-t.Ball.X)/t.Ball.VX)
	contact := r.fold(t.Ball.Y + t.Ball.VY*seconds)
	speed := math.Hypot(t.Ball.VX, t.Ball.VY) * r.SpeedUp

	// Of the shots that it can get to in time, it takes the one that leaves them furthest short.
	best, hardest := contact, math.Inf(-1)
	for share := -0.9; share < 0.95; share += 0.1 {
		place := contact - share*r.Reach
		if math.Abs(place-t.You) > r.PaddleSpeed*seconds+0.001 || math.Abs(place) > r.WallY-r.Reach {
			continue
		}
		if short := r.shortBy(contact, share*r.MaxAngle, speed, t.Them); short > hardest {
			best = place
			hardest = short
		}
	}
	return best
}

// shortBy returns how far the opponent will be from a shot, over the ways that chance can turn it.
func (r rules) shortBy(from, angle, speed, them float64) (total float64) {
	for _, chance := range []float64{-0.7, 0, 0.7} {
		turned := angle + chance*r.Scatter
		arrival := r.fold(from + 2*r.PaddleX*math.Tan(turned))
		seconds := 2 * r.PaddleX / (speed * math.Cos(turned))
		total += math.Abs(arrival-them) - r.PaddleSpeed*seconds
	}
	return total
}

// fold brings a path that has gone through the walls back between them.
func (r rules) fold(y float64) float64 {
	courts := math.Round(y / (2 * r.WallY))
	return (y - courts*2*r.WallY) * math.Pow(-1, courts)
}
