package court

import (
	"image"
	"slices"
	"testing"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/tui/canvas"
	"pong/tui/sprite"
	"pong/tui/terminal"
)

func TestEachLevelOfEffectsListsOnlyWhatItPromises(t *testing.T) {
	for effects, want := range map[config.Effects]map[Kind]bool{
		config.FullEffects: {Trail: true, Streak: true, Ripple: true, WallFlash: true, Spark: true},
		config.CalmEffects: {Trail: true, Streak: true},
		config.NoEffects:   {},
	} {
		setup := match.NewSetup(engine.Arcade, engine.Standard())
		r := NewRenderer(setup.Rules, [engine.Sides]string{})
		seen := map[Kind]bool{}
		game := setup.Config(1)
		game.Observe = func(s *engine.State) {
			for _, shape := range shapes(r, &s.Snapshot, Detail{Effects: effects}) {
				seen[shape.Kind] = seen[shape.Kind] || s.Phase != engine.Serve
				if shape.Kind == Wall && shape.Ink != canvas.Line && effects != config.FullEffects {
					t.Fatalf("%s: a wall is lit", effects)
				}
			}
		}
		match.Run(game)
		for _, kind := range []Kind{Trail, Streak, Ripple, WallFlash, Spark} {
			if seen[kind] != want[kind] {
				t.Errorf("%s: kind %d was listed: %v", effects, kind, seen[kind])
			}
		}
	}
}

func TestAnEmojiBallHasNoSpriteForATrail(t *testing.T) {
	rules, frames := classicFrames()
	for ball, want := range map[string]bool{config.PixelBall: true, "🏐": false} {
		w := newWindow(rules, terminal.Size{Cols: 80, Rows: 24}, terminal.Profile{Depth: terminal.TrueColor, Charset: terminal.Unicode})
		w.canvas.SpriteCell = image.Pt(10, 20)
		w.settings.Ball = ball
		w.drawWhole(&frames[2*60])
		if slices.ContainsFunc(w.canvas.Sprites, func(s sprite.Placed) bool { return s.Form == sprite.Tail }) != want {
			t.Errorf("with %s, a tail should be %v", ball, want)
		}
	}
}

func shapes(r *Renderer, s *engine.Snapshot, detail Detail) []Shape {
	r.shapes = nil
	r.addScenery(s, detail)
	r.addMoving(s, detail)
	return r.shapes
}

func TestAPowerShowsOnTheSideThatItAffects(t *testing.T) {
	for power, wantLeft := range map[engine.Power]bool{engine.Grow: true, engine.Shrink: false} {
		game := engine.New(engine.Arcade.Rules(engine.Standard()), 1)
		game.Paddles[engine.Left].Powers[power] = engine.Second
		found := false
		for _, shape := range shapes(NewRenderer(game.Rules, [engine.Sides]string{}), &game.Snapshot, Detail{HasIcons: true}) {
			found = found || shape.Text == string(lookOf(power).icon) && shape.Pos.X < 0 == wantLeft
		}
		if !found {
			t.Errorf("%s is not on its side", lookOf(power).name)
		}
	}
}
