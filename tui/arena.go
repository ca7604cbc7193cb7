package tui

import (
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/steer"
	"pong/tui/terminal"
)

// arena is a match as one terminal has it: frames in, steering out. Local and
// online play differ only in what they put around it.
type arena struct {
	s       *Session
	match   *match.Match
	watcher *match.Watcher
	frame   match.Frame
	court   court.Renderer

	sides     []engine.Side // steered from here: none, one or two
	hands     [2]steer.Paddle
	mouseHand int // -1 until the pointer has picked a side
}

func newArena(s *Session, m *match.Match, sides []engine.Side) *arena {
	a := &arena{s: s, match: m, sides: sides, mouseHand: -1}
	a.watcher = m.Watch(sides, func() {
		if s.Link.RequestFrame() { // a frame that cannot be sent is not worth waking for
			s.Mailbox.Wake()
		}
	})
	a.frame, a.court.Rules = m.Frame(), m.Config().Rules()
	for side, name := range m.Config().Names {
		a.court.Players[side].Name = name
	}
	return a
}

func (a *arena) draw(area canvas.Rect, settings *config.Settings) {
	a.court.Draw(&a.s.canvas, area, &a.frame.Snapshot, settings)
}

// update takes the newest frame and sends the steering. It returns when that will next change by itself.
func (a *arena) update() (wake time.Time) {
	before, lead := a.frame, time.Duration(0)
	if len(a.sides) > 0 {
		lead = a.s.Link.Lead()
	}
	a.frame = a.match.FrameAhead(lead)
	point := a.frame.Phase == engine.Point && before.Phase != engine.Point
	if a.s.Settings.Sound && len(a.sides) > 0 && (point || a.frame.Rally > before.Rally) {
		a.s.term.Bell()
	}
	for i, side := range a.sides {
		if point { // or it would slide straight off the centre at the next serve
			a.hands[i].StopGliding()
		}
		input, until := a.hands[i].Input(a.s.now)
		a.match.Steer(side, input)
		wake = earliest(wake, until)
	}
	return wake
}

// letGo forgets every held key, whose release may never be heard.
func (a *arena) letGo() { a.hands = [2]steer.Paddle{} }

// steer reports whether the event was for a paddle.
func (a *arena) steer(e terminal.Event) bool {
	switch {
	case len(a.sides) == 0:
		return false
	case e.Kind == terminal.KeyUp:
		for i := range a.hands {
			a.hands[i].Release(e.Code)
		}
	case e.Kind == terminal.Motion, e.Kind == terminal.Click:
		a.point(e)
	case e.Kind == terminal.KeyDown:
		return a.press(e)
	}
	return true
}

func (a *arena) press(e terminal.Event) bool {
	keys := &a.s.Settings.Keys
	player, action, bound := keys.Find(string(e.Key))
	// On another layout, the keys where WASD would be work too.
	if !bound && e.Base != "" {
		player, action, bound = keys.Find(string(e.Base))
	}
	if !bound {
		a.s.steering = lastSteer{} // another key ends the last one's repeats
		return false
	}
	a.s.steering.note(e, a.s.now)
	player = min(player, len(a.sides)-1)
	hand, side := &a.hands[player], a.sides[player]
	back, forward, _ := axis(side)
	direction := map[config.Action]steer.Direction{back: steer.Back, forward: steer.Forward}[action]
	switch {
	case action == config.Smash:
		hand.Smash(a.s.now)
	case a.s.glides(len(a.sides), e.Code != 0):
		hand.Glide(direction)
	case direction == steer.Still:
	case e.Code != 0:
		hand.Hold(e.Code, direction)
	default:
		hand.Press(a.s.now, direction, a.frame.Paddles[side].Length, &a.s.repeat)
	}
	return true
}

// glides is forced on two people without releases, as each one's press ends the other's auto-repeat.
func (s *Session) glides(people int, releases bool) bool {
	return s.Settings.Steering == config.Glide || people > 1 && !releases
}

// axis returns the actions that move a side's paddle, and the one that is named for stopping a glide.
func axis(side engine.Side) (back, forward, stop config.Action) {
	switch side {
	case engine.Left:
		return config.Up, config.Down, config.Right
	case engine.Right:
		return config.Up, config.Down, config.Left
	default:
		return config.Left, config.Right, config.Down
	}
}

// point steers by the pointer. Between two people, it stays with the half where it was first seen or last clicked.
func (a *arena) point(e terminal.Event) {
	if e.Y >= a.s.canvas.H-1 { // on its way to a button
		return
	}
	at := a.court.Locate(e.X, e.Y)
	if a.mouseHand < 0 || e.Kind == terminal.Click {
		if a.mouseHand = 0; at.X > 0 {
			a.mouseHand = len(a.sides) - 1
		}
	}
	along, _ := a.sides[a.mouseHand].Split(at)
	a.hands[a.mouseHand].Point(along)
	if e.Kind == terminal.Click {
		a.hands[a.mouseHand].Smash(a.s.now)
	}
}

// hints says how to steer.
func (a *arena) hints() (hints []hint) {
	s := a.s
	for player, side := range a.sides {
		back, forward, stop := axis(side)
		move := s.keysLabel(player, back, forward)
		switch {
		case s.glides(len(a.sides), s.term.HasReleases()):
			hints = append(hints, hint{label: move, text: "glide"}, hint{label: s.keysLabel(player, stop), text: "stop"})
		case len(a.sides) > 1:
			hints = append(hints, hint{label: move, text: []string{"player 1", "player 2"}[player]})
		default:
			hints = append(hints, hint{label: move + " " + s.keysLabel(1, back, forward), text: "move"})
		}
		if a.court.Rules.Smash {
			hints = append(hints, hint{s.keysLabel(player, config.Smash), "smash", s.firstKey(player, config.Smash)})
		}
		if len(a.sides) == 1 { // buttons, for terminals on phones
			faces := [config.Actions]string{"  ▲  ", "  ▼  ", "  ◀  ", "  ▶  "}
			hints = append(hints, hint{label: faces[back], key: s.firstKey(0, back)}, hint{label: faces[forward], key: s.firstKey(0, forward)})
		}
	}
	return hints
}

func (s *Session) firstKey(player int, action config.Action) terminal.Key {
	return terminal.Key(s.Settings.Keys[player][action].First())
}
