// Package court draws a snapshot of any mode at any size, for play, menus, replays and
// exports alike. It first lists what is on the court as shapes, and then paints the list in
// cells or as sprites. Apart from where the ball has just been, the picture depends on the
// snapshot alone, so frames may be skipped or sought.
package court

import (
	"sync"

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
	Mine bool   // It is pointed out before each serve, and the result is told from its side.
}

// You is the name of a person who plays alone.
const You = "YOU"

// Renderer draws one match.
type Renderer struct {
	Rules   engine.Rules
	Players [engine.Sides]Player
	Bare    bool // It is a backdrop, with no scores or words.

	NoDialog bool // It is a picture, so nothing will cover the result.
	Finale   Finale

	trail    trail
	hitAt    engine.Ticks
	hitPlace engine.Vec
	shapes   []Shape // while Shapes runs
	layout   layout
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
func ForReplay(recorded *replay.Replay) *Renderer {
	r := NewRenderer(recorded.Rules(), recorded.Names)
	for side, name := range recorded.Names {
		r.Players[side].Mine = name == You && !r.Rules.IsSolitary()
	}
	return r
}

// shapeLists are shared for the reason that a canvas's drafts are.
var shapeLists = sync.Pool{New: func() any { return new([]Shape) }}

// Draw draws the snapshot in an area of the canvas.
func (r *Renderer) Draw(c *canvas.Canvas, area canvas.Rect, s *engine.Snapshot, settings *config.Settings) {
	r.layout = fit(area, &r.Rules, !r.Bare)
	p := painter{canvas: c, layout: &r.layout, rules: &r.Rules, ballLook: settings.Ball}
	const roomyRows, iconRows = 32, 18
	detail := Detail{
		Effects:   settings.Effects,
		FineTrail: p.ballSize() >= smallestDisc,
		Roomy:     r.layout.field.H >= roomyRows || r.NoDialog,
		HasIcons:  r.layout.field.H >= iconRows && c.CanBlend() || c.HasSprites(),
	}
	list := shapeLists.Get().(*[]Shape)
	defer shapeLists.Put(list)
	shapes := r.Shapes((*list)[:0], s, detail)
	*list = shapes
	sprites := newSpritePainter(&p)
	for i := range shapes {
		if c.HasSprites() {
			sprites.paint(&shapes[i])
		} else {
			p.paint(&shapes[i])
		}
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
