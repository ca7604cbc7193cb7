// Package court is the one renderer. It draws a snapshot of any mode at any size,
// for play, menus, replays and exports alike. Apart from the ball's trail, the
// picture depends on the snapshot alone, so frames may be skipped or sought.
package court

import (
	"pong/config"
	"pong/engine"
	"pong/engine/replay"
	"pong/tui/canvas"
)

// Player is what is shown about one side.
type Player struct {
	Name string
	Note string // a ping, say
	Said string // shown in place of the note
	Mine bool   // pointed out before each serve
}

// aside returns what to write after the name.
func (p *Player) aside() (string, canvas.Style) {
	if p.Said != "" {
		return `"` + p.Said + `"`, canvas.Style{Ink: canvas.Accent, Bold: true}
	}
	return p.Note, canvas.Style{Ink: canvas.Muted}
}

// Renderer draws one match.
type Renderer struct {
	Rules   engine.Rules
	Players [engine.Sides]Player
	Bare    bool // a backdrop, with no scores or words

	layout layout
	trail  trail
}

// picture is one frame being drawn.
type picture struct {
	*Renderer
	*engine.Snapshot
	c        *canvas.Canvas
	settings *config.Settings
}

// Draw draws the snapshot in an area of the canvas. What matters more comes later, and so on top.
func (r *Renderer) Draw(c *canvas.Canvas, area canvas.Rect, s *engine.Snapshot, settings *config.Settings) {
	r.layout = fit(area, &r.Rules, !r.Bare)
	p := picture{r, s, c, settings}
	p.stars()
	p.walls()
	if !r.Bare {
		p.net()
		p.scores()
		p.header()
		p.arcade()
		p.callouts()
	}
	p.effects()
	p.paddles()
	p.balls()
}

// Locate returns the place on the court that a cell showed in the last Draw.
func (r *Renderer) Locate(x, y int) engine.Vec {
	l := &r.layout
	if l.field.W == 0 {
		return engine.Vec{}
	}
	midX, midY := l.pixel(engine.Vec{})
	return engine.Vec{X: (float64(x) + 0.5 - midX) / l.scale.X, Y: (float64(2*y+1) - midY) / l.scale.Y}
}

// age returns how long the current phase has lasted.
func (p *picture) age() engine.Ticks { return p.Tick - p.PhaseAt }

// ForReplay returns a renderer for a recorded match.
func ForReplay(r *replay.Replay) *Renderer {
	renderer := &Renderer{Rules: r.Rules()}
	for side, name := range r.Names {
		renderer.Players[side].Name = name
	}
	return renderer
}
