package tui

import (
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/tui/canvas"
)

// restAfter is how long a backdrop plays on without input.
const restAfter = time.Minute

// backdrop is a match of CPUs to look at. It goes still when nobody seems to be looking.
type backdrop struct {
	*arena
	restAt time.Time
}

func newBackdrop(s *Session, setup match.Setup) *backdrop {
	config := match.Config{Setup: setup, Seed: s.Seed(), Names: [engine.Sides]string{"CPU", "CPU"}}
	return &backdrop{arena: newArena(s, match.Start(config), nil), restAt: s.now.Add(restAfter)}
}

// stir notes a sign of life.
func (b *backdrop) stir() { b.restAt = b.s.now.Add(restAfter) }

// run needs no timer to come to rest, since the match's own frames wake the session until then.
func (b *backdrop) run() {
	b.match.Hold(b.s.now.After(b.restAt) || b.s.tooSmall())
	b.update()
	b.s.fail(b.frame.Err)
	if b.frame.Phase == engine.Over {
		b.stop()
		next := newBackdrop(b.s, b.match.Config().Setup)
		next.court.Bare, b.arena = b.court.Bare, next.arena
	}
}

func (b *backdrop) stop() {
	b.watcher.Close()
	b.match.Stop()
}

// drawFront draws the game's name over a menu in a box, and a line about the selected item.
func (s *Session) drawFront(area canvas.Rect, m *menu, heading string) {
	const name, width = "PONG", 40
	c, scale := &s.canvas, 2
	switch {
	case area.H >= 48 && area.W >= 120:
		scale = 4
	case area.H < 20:
		scale = 0
	}
	logoHeight := 5 * scale / 2
	column := below(area, scale).Centered(width, logoHeight+len(m.items)+4)
	c.Logo(area.Row(column.Y-area.Y), scale)
	if s.dialog() != nil { // one box at a time
		return
	}
	box := below(column, logoHeight)
	c.Box(box, canvas.Line)
	if scale == 0 && heading == "" {
		heading = name
	}
	if heading != "" {
		c.Center(box, " "+heading+" ", headingText)
	}
	inside := box.Inset(1, 1)
	if inside.H >= len(m.items)+1 {
		c.Center(inside.Row(inside.H-1), m.selected().about, mutedText)
		inside.H--
	}
	m.draw(s, inside)
}
