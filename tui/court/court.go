// Package court draws a snapshot of any mode at any size, for play, menus, replays and
// exports alike. It first lists what is on the court as shapes, and then paints the list in
// cells. Apart from the ball's trail, the picture depends on the snapshot alone, so frames
// may be skipped or sought.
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
	Mine bool   // It is pointed out before each serve.
}

// Renderer draws one match.
type Renderer struct {
	Rules   engine.Rules
	Players [engine.Sides]Player
	Bare    bool // It is a backdrop, with no scores or words.

	trail  trail
	shapes []Shape
	layout layout
}

// NewRenderer returns a renderer for a match between the named sides.
func NewRenderer(rules engine.Rules, names [engine.Sides]string) *Renderer {
	r := &Renderer{Rules: rules}
	for side, name := range names {
		r.Players[side].Name = name
	}
	return r
}

// ForReplay returns a renderer for a recorded match.
func ForReplay(r *replay.Replay) *Renderer { return NewRenderer(r.Rules(), r.Names) }

// Draw draws the snapshot in an area of the canvas.
func (r *Renderer) Draw(c *canvas.Canvas, area canvas.Rect, s *engine.Snapshot, settings *config.Settings) {
	r.layout = fit(area, &r.Rules, !r.Bare)
	p := painter{canvas: c, layout: &r.layout, rules: &r.Rules, ballLook: settings.Ball}
	shapes := r.Shapes(s, Detail{Effects: settings.Effects, FineTrail: p.ballSize() >= smallestDisc})
	for i := range shapes {
		p.paint(&shapes[i])
	}
	if !r.Bare {
		board := scoreboard{canvas: c, layout: &r.layout, rules: &r.Rules, players: &r.Players, game: s}
		board.draw()
	}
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
