package scene

import (
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/sound"
	"pong/tui/steer"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// MatchView is a match as one terminal has it: frames come in, and steering goes out.
// Local and online play differ only in what they put around it.
type MatchView struct {
	Match *match.Match
	Frame match.Frame
	Court *court.Renderer
	Sides []engine.Side // steered from here: none, one or two

	env         *Env
	watcher     *match.Watcher
	controls    [2]steer.Controls
	mouseUser   int // which of Sides the pointer steers
	mouseChosen bool
	isBackdrop  bool // It makes no sound.

	endedAt time.Time

	hints    []widget.Hint
	hintsFor hintInputs
}

// NewMatchView watches a match until Close.
func NewMatchView(env *Env, m *match.Match, sides []engine.Side) *MatchView {
	v := &MatchView{Match: m, Frame: m.Frame(), Court: court.NewRenderer(m.Setup().Rules, m.Names()), Sides: sides, env: env}
	mailbox, link := env.Mailbox, env.Link
	v.watcher = m.Watch(sides, func() time.Duration {
		mailbox.WakeForFrame()
		return link.FrameTime()
	})
	return v
}

// Close stops the frames, and leaves the match running.
func (v *MatchView) Close() {
	v.watcher.Close()
	if !v.isBackdrop {
		v.env.Speaker.KeepOpen(false)
	}
}

// Draw draws the frame that Update took.
func (v *MatchView) Draw(s *widget.Surface, area canvas.Rect, settings *config.Settings) {
	v.Court.Draw(&s.Canvas, area, &v.Frame.Snapshot, settings)
}

// DrawMoving makes the view a tui.MatchOnScreen.
func (v *MatchView) DrawMoving() bool {
	return v.Frame.Err == nil && v.Court.DrawMoving(&v.Frame.Snapshot)
}

// Update takes the newest frame, and sends the steering that the held keys call for.
func (v *MatchView) Update() tui.Needs {
	before := v.Frame.Snapshot
	if len(v.Sides) == 0 {
		v.Frame = v.Match.Frame()
	} else {
		v.Frame = v.Match.FrameAhead(v.env.Link.Lead())
	}
	if !v.isBackdrop {
		v.playSounds(&before)
	}
	needs := tui.Needs{Wake: v.followFinale(), Reporting: terminal.Clicks, Match: v}
	if len(v.Sides) == 0 {
		return needs
	}
	needs.Reporting = terminal.Everything
	needs.Steering = true
	now := v.env.Host.Now()
	scored := v.Frame.Phase == engine.Point && before.Phase != engine.Point
	if v.env.Host.Dialog() != nil {
		v.ReleaseKeys()
	}
	for i, side := range v.Sides {
		if scored { // It would otherwise slide straight off the centre at the next serve.
			v.controls[i].StopGliding()
		}
		input, until := v.controls[i].Input(now)
		v.Match.Steer(side, input)
		if until.Sub(now) < 2*max(v.env.Link.FrameTime(), match.FrameTime) { // Until then, frames do the waking.
			needs.SteerAt = tui.Earliest(needs.SteerAt, until)
		}
	}
	return needs
}

// playSounds falls back on the bell, which has one sound and so is only for a player's returns and points.
func (v *MatchView) playSounds(before *engine.Snapshot) {
	env := v.env
	isOn := env.Player.Settings.Sound
	if isOn {
		for _, cue := range sound.Between(before, &v.Frame.Snapshot, &v.Court.Rules, v.onlySide()) {
			rings := cue.Kind == sound.Paddle || cue.Kind == sound.Smash || cue.Kind == sound.Point
			if !env.Speaker.Play(cue) && rings && len(v.Sides) > 0 {
				env.Host.Terminal().Bell()
			}
		}
	}
	env.Speaker.KeepOpen(isOn && env.Host.Dialog() == nil && v.Frame.Phase != engine.Over)
}

// onlySide returns the side of a person who is alone at this terminal, or Nobody.
func (v *MatchView) onlySide() engine.Side {
	if len(v.Sides) == 1 {
		return v.Sides[0]
	}
	return engine.Nobody
}

// followFinale keeps the time for the end of a match, and returns when its next frame is due.
func (v *MatchView) followFinale() time.Time {
	const frame = time.Second / 30
	now := v.env.Host.Now()
	if v.Frame.Phase != engine.Over {
		return time.Time{}
	}
	if v.endedAt.IsZero() {
		v.endedAt = now
	}
	v.Court.Finale.Since = now.Sub(v.endedAt).Truncate(frame)
	if v.Court.Finale.Since > court.FinaleTime {
		return time.Time{}
	}
	return v.endedAt.Add(v.Court.Finale.Since + frame)
}

// ReleaseKeys forgets every held key, whose release may never be heard.
func (v *MatchView) ReleaseKeys() { v.controls = [2]steer.Controls{} }

// Steer reports whether the event was for a paddle.
func (v *MatchView) Steer(e terminal.Event) bool {
	if len(v.Sides) == 0 {
		return false
	}
	switch e.Kind {
	case terminal.KeyDown:
		return v.keyDown(e)
	case terminal.KeyUp:
		for i := range v.controls {
			v.controls[i].KeyUp(e.Code)
		}
	case terminal.Motion, terminal.Click:
		v.followPointer(e)
	}
	return true
}

func (v *MatchView) keyDown(e terminal.Event) bool {
	player, action, bound := v.env.Player.Settings.Keys.ForKey(string(e.Key), string(e.Base))
	if !bound {
		return false
	}
	player = min(player, len(v.Sides)-1) // One person alone has both sets of keys.
	controls, side := &v.controls[player], v.Sides[player]
	direction := directionOf(action, side)
	releaseWillCome := e.Code != 0
	switch now := v.env.Host.Now(); {
	case action == config.Smash:
		controls.Smash(now)
	case v.env.glides(len(v.Sides), releaseWillCome || v.env.Host.Terminal().Releases().Work()):
		controls.Glide(direction)
	case direction == steer.Still:
	case releaseWillCome:
		controls.KeyDown(e.Code, direction)
	default:
		controls.Press(now, direction, v.Frame.Paddles[side].Length, &v.env.keyRepeat)
	}
	return true
}

// followPointer steers by the mouse. Between two people, it stays with the half where it was first seen or last clicked.
func (v *MatchView) followPointer(e terminal.Event) {
	if e.Kind == terminal.Motion {
		v.env.pointer = mouse
	} else if v.env.pointer == unknownPointer {
		v.env.pointer = finger
	}
	if e.Y >= v.env.Host.Terminal().Size().Rows-1 { // It is on its way to a button.
		return
	}
	at := v.Court.Locate(e.X, e.Y)
	if !v.mouseChosen || e.Kind == terminal.Click {
		v.mouseChosen = true
		v.mouseUser = 0
		if _, towardLast := v.Sides[len(v.Sides)-1].Split(at); towardLast > 0 {
			v.mouseUser = len(v.Sides) - 1
		}
	}
	along, _ := v.Sides[v.mouseUser].Split(at)
	v.controls[v.mouseUser].Point(along)
	if e.Kind == terminal.Click {
		v.controls[v.mouseUser].Smash(v.env.Host.Now())
	}
}
