package court

import (
	"fmt"
	"math"
	"strings"
	"time"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
)

// FinaleTime is how long the end of a match goes on moving.
const FinaleTime = 3 * time.Second

// Finale is what the snapshot cannot say about the end of a match, whose own clock has stopped.
type Finale struct {
	Since     time.Duration
	NewBest   bool
	Forfeited bool // Nobody played to the final score.
}

// Headline says how a decided match ended, to whoever is watching.
func (r *Renderer) Headline(s *engine.Snapshot) (text string, ink canvas.Ink) {
	winner, _ := s.Winner(&r.Rules)
	switch {
	case winner == engine.Nobody && s.IsTimeUp(&r.Rules):
		return "TIME UP", canvas.Accent
	case winner == engine.Nobody:
		return "GAME OVER", canvas.Accent
	case r.Rules.IsSolitary():
		return "DONE!", canvas.Good
	case r.viewerPlaysFor(winner):
		return "YOU WIN", canvas.Good
	case r.viewerLost(winner):
		return "YOU LOSE", canvas.Bad
	}
	return r.TeamName(winner) + " WINS", canvas.Name(winner)
}

// TeamName returns the name of whoever plays for a captain.
func (r *Renderer) TeamName(captain engine.Side) string {
	var names []string
	for side := range engine.Sides {
		if r.Rules.Captain(side) == captain {
			names = append(names, r.Players[side].Name)
		}
	}
	return strings.Join(names, " + ")
}

func (r *Renderer) viewerPlaysFor(captain engine.Side) bool {
	for side := range engine.Sides {
		if r.Players[side].Mine && r.Rules.Captain(side) == captain {
			return true
		}
	}
	return false
}

func (r *Renderer) viewerLost(winner engine.Side) bool {
	for side := range engine.Sides {
		if r.Players[side].Mine && r.Rules.Captain(side) != winner {
			return true
		}
	}
	return false
}

// addFinale keeps to the upper half, as a dialog takes the lower. A win is bright and has confetti, and a loss is dim and still.
func (r *Renderer) addFinale(s *engine.Snapshot, detail Detail) {
	winner, _ := s.Winner(&r.Rules)
	isWin := winner != engine.Nobody && !r.viewerLost(winner)
	text, ink := r.Headline(s)
	if r.Finale.NewBest && winner == engine.Nobody {
		text = "NEW BEST!"
	}
	headline := r.addWords(text, engine.Vec{Y: scoreY}, scoreHeight, ink)
	headline.Bright = true
	if !isWin && !r.Finale.NewBest {
		headline.Fade = 0.375
	}
	if detail.Roomy && !r.Finale.Forfeited {
		r.addFinalScore(s)
	}
	if detail.Effects != config.FullEffects || r.Finale.Since >= FinaleTime {
		return
	}
	if isWin {
		r.addConfetti(detail)
	}
	if r.Finale.NewBest {
		r.addFireworks()
	}
}

func (r *Renderer) addFinalScore(s *engine.Snapshot) {
	const figureY, figureHeight = -0.04, 0.18
	if r.Rules.IsSolitary() {
		r.addWords(fmt.Sprintf("%s.%d", Clock(s.InPlay), s.InPlay%engine.Second*10/engine.Second), engine.Vec{Y: figureY}, figureHeight, canvas.Text).Bright = true
	} else if isLeftAgainstRight(&r.Rules) {
		r.addWords("-", engine.Vec{Y: figureY}, figureHeight, canvas.Muted).Bright = true
		for _, side := range []engine.Side{engine.Left, engine.Right} {
			score := r.addWords(fmt.Sprint(s.Score(side)), side.Join(figureY, 0.1), figureHeight, canvas.Paddle(side))
			score.Side = side
			score.Bright = true
		}
	}
}

// addConfetti lets it fall from above the court, so that it has all gone by the end.
func (r *Renderer) addConfetti(detail Detail) {
	pieces := 45
	if detail.Roomy {
		pieces = 80
	}
	progress := float64(r.Finale.Since) / float64(FinaleTime)
	for i := range pieces {
		fallen := (progress - 0.4*noise(i, 1)) / 0.6 * (1 + 0.5*noise(i, 2))
		sway := 0.03 * math.Sin(9*fallen+float64(i))
		if fallen > 0 && fallen < 1 {
			at := engine.Vec{X: (noise(i, 3)-0.5)*r.Rules.Width*0.95 + sway, Y: fallen - 0.5}
			r.add(Shape{Kind: Spark, Pos: at, Radius: 1.3 * sparkRadius, Ink: canvas.Paddle(engine.Side(i) % engine.Sides)})
		}
	}
}

// addFireworks sets off golden rings, one after another.
func (r *Renderer) addFireworks() {
	const rockets, sparks, lasts = 5, 14, 0.3
	progress := float64(r.Finale.Since) / float64(FinaleTime)
	for rocket := range rockets {
		age := (progress - float64(rocket)*(1-lasts)/rockets) / lasts
		if age <= 0 || age >= 1 {
			continue
		}
		across := (0.25 + 0.15*noise(rocket, 4)) * r.Rules.Width * float64(1-rocket%2*2)
		centre := engine.Vec{X: across, Y: -0.3 + 0.4*noise(rocket, 5) + 0.08*age*age}
		for i := range sparks {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sparks)
			at := centre.Add(engine.Vec{X: cos, Y: sin}.Scale(0.2 * easeOut(age)))
			r.add(Shape{Kind: Spark, Pos: at, Radius: sparkRadius, Ink: canvas.Accent, Fade: math.Floor(3*age) / 4})
		}
	}
}
