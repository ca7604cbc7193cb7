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

	NoDialog bool // Nothing will cover the result.
	Finale   Finale

	trail    trail
	hitAt    engine.Ticks
	hitPlace engine.Vec
	shapes   []Shape // while paint runs

	// These are from the last Draw.
	layout    layout
	standings standings
	painter   painter
	detail    Detail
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
	r.standings = standingsOf(s)
	r.painter = painter{canvas: c, layout: &r.layout, rules: &r.Rules, ballLook: settings.Ball}
	const roomyRows, iconRows = 32, 18
	r.detail = Detail{
		Effects:   settings.Effects,
		FineTrail: r.painter.ballSize() >= smallestDisc,
		Roomy:     r.layout.field.H >= roomyRows || r.NoDialog,
		HasIcons:  r.layout.field.H >= iconRows && c.CanBlend() || c.HasSprites(),
	}
	r.paint(r.addScenery, s)
	if !r.Bare {
		board := scoreboard{canvas: c, layout: &r.layout, rules: &r.Rules, players: &r.Players, game: s}
		board.draw()
	}
	r.paintMoving(s)
}

// DrawMoving makes a frame out of the one that the last Draw was in, by drawing again only what
// moves. If more than that has changed on the court, it does nothing and reports false.
func (r *Renderer) DrawMoving(s *engine.Snapshot) bool {
	if r.painter.canvas == nil || standingsOf(s) != r.standings || !r.painter.canvas.ClearMoving() {
		return false
	}
	r.paintMoving(s)
	return true
}

func (r *Renderer) paintMoving(s *engine.Snapshot) {
	r.painter.canvas.BeginMoving()
	r.paint(r.addMoving, s)
	r.painter.canvas.EndMoving(r.layout.area)
}

// paint paints the shapes that list adds.
func (r *Renderer) paint(list func(*engine.Snapshot, Detail), s *engine.Snapshot) {
	shapes := shapeLists.Get().(*[]Shape)
	defer shapeLists.Put(shapes)
	r.shapes = (*shapes)[:0]
	list(s, r.detail)
	*shapes = r.shapes
	if r.painter.canvas.HasSprites() {
		sprites := newSpritePainter(&r.painter)
		for i := range r.shapes {
			sprites.paint(&r.shapes[i])
		}
		return
	}
	for i := range r.shapes {
		r.painter.paint(&r.shapes[i])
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
