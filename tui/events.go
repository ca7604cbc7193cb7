package tui

import (
	"slices"
	"time"

	"pong/config"
	"pong/tui/terminal"
)

// handle gives an event to the first that wants it: a monitor, the session, a hitbox, a dialog or the scene.
func (s *session) handle(e terminal.Event) {
	switch {
	case e.Kind == terminal.Reply:
	case slices.ContainsFunc(s.monitors, func(m Monitor) bool { return m.Handle(e) }):
	case e.Kind == terminal.Redraw:
		s.view.look = look{}
	case e.Is(terminal.CtrlC):
		s.Fail(ErrInterrupted)
	case e.Is(terminal.CtrlL):
		s.term.RequestRedraw()
	case e.Is(terminal.CtrlZ) && s.options.Suspend == nil:
		s.Say(s.options.NoSuspend)
	case e.Is(terminal.CtrlZ):
		s.Suspend(s.options.Suspend)
	case e.Kind == terminal.FocusLost:
		s.Top().Interrupt()
	case s.TooSmall():
	case e.Kind == terminal.Click && s.click(e.X, e.Y):
	case s.Dialog() == nil || e.Kind == terminal.KeyUp:
		s.steering.note(e, s.Top().Settings(), s.now)
		s.Top().Handle(e)
	case !s.steering.takeRepeat(e, s.now):
		s.Dialog().Handle(e)
	}
}

func (s *session) needsDrawing(e terminal.Event) bool {
	if !s.steering.isOn {
		return true
	}
	if e.Kind == terminal.KeyDown {
		return !Steers(s.Top().Settings(), e)
	}
	return e.Kind != terminal.Motion && e.Kind != terminal.KeyUp
}

// Steers reports whether the event is the press of a paddle's key.
func Steers(settings *config.Settings, e terminal.Event) bool {
	_, _, isBound := settings.Keys.ForKey(string(e.Key), string(e.Base))
	return isBound && e.Kind == terminal.KeyDown
}

func (s *session) Suspend(away func() (comeBack bool)) {
	s.Top().Interrupt()
	s.Top().Update() // This stops the match's clock.
	s.Fail(s.term.Suspend(away))
	s.now = time.Now()
	s.view.look = look{}
}

// click reports whether there was a hitbox at the cell.
func (s *session) click(x, y int) bool {
	hitbox, found := s.view.surface.HitboxAt(x, y)
	if !found {
		return false
	}
	dialog := s.Dialog()
	if dialog != s.view.dialog { // The hitbox is from a dialog that has closed since it was drawn.
		return false
	}
	if hitbox.Do != nil {
		hitbox.Do()
	} else {
		s.handle(terminal.Event{Kind: terminal.KeyDown, Key: hitbox.Key})
	}
	return true
}

// lastSteeringKey is the key that last moved a paddle. If it is still down when a dialog
// opens by itself, its auto-repeat must not spin the selection.
type lastSteeringKey struct {
	isOn  bool // The scene is one in which keys steer.
	key   terminal.Key
	until time.Time
}

func (l *lastSteeringKey) note(e terminal.Event, settings *config.Settings, now time.Time) {
	if e.Kind != terminal.KeyDown {
		return
	}
	l.key = "" // Another key ends the last one's repeats.
	if l.isOn && Steers(settings, e) {
		l.key = e.Key
		l.until = now.Add(terminal.LongestRepeatDelay)
	}
}

// takeRepeat reports whether the event is that key's auto-repeat, and if so expects another.
func (l *lastSteeringKey) takeRepeat(e terminal.Event, now time.Time) bool {
	const longestRepeatGap = 130 * time.Millisecond
	if e.Kind != terminal.KeyDown || e.Key != l.key || now.After(l.until) {
		return false
	}
	l.until = now.Add(longestRepeatGap)
	return true
}
