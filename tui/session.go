// Package tui is the session loop. A session runs scenes on one terminal, local or
// remote, in one goroutine: it waits, handles what came, updates and draws.
package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	"pong/tui/terminal"
	"pong/tui/widget"
)

// ErrInterrupted is how Run reports Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// errQuit is the ordinary way out, which Run reports as nil.
var errQuit = errors.New("quit")

// Options is what differs between the places that a session can run in.
type Options struct {
	Mailbox *Mailbox
	Link    Link
	// Suspend is what Ctrl-Z does while the terminal is given back. If it is nil, Ctrl-Z says NoSuspend, if anything.
	Suspend   func() (comeBack bool)
	NoSuspend string
}

// session is the Host of its scenes.
type session struct {
	stack
	async
	options  Options
	term     *terminal.Terminal
	view     view
	monitors []Monitor
	steering lastSteeringKey
	now      time.Time
	match    MatchOnScreen // the top scene's, unless something is over it
	changed  change        // since the last frame
	drawAt   time.Time     // when something will change by itself, or zero
	end      error
}

// change is how much of the screen may be out of date.
type change uint8

const (
	nothing    change = iota // Steering counts as this, as it shows with the match's next frame.
	onlyMotion               // A match has a new frame.
	anything
)

// Run calls start to show the first scene, and plays until the player leaves, the terminal goes or
// the context ends. It closes the terminal however that happens, and returns once everything is saved.
func Run(ctx context.Context, term *terminal.Terminal, options Options, start func(Host)) (err error) {
	s := &session{options: options, term: term, view: newView(), now: time.Now(), changed: anything}
	s.async.mailbox = options.Mailbox
	s.stack.onChange = s.noteNewLayer
	defer term.Close() // It comes last, because Ctrl-Z outside raw mode could stop a save half-way.
	defer s.async.running.Wait()
	defer s.closeAll()
	defer func() {
		if cause := recover(); cause != nil {
			err = crash(cause)
		}
	}()
	defer context.AfterFunc(ctx, func() {
		options.Mailbox.Post(func(h Host) { h.Fail(context.Cause(ctx)) })
	})()

	start(s)
	for s.end == nil {
		wakeAt := s.refresh()
		if s.end == nil {
			s.waitAndHandle(wakeAt)
		}
	}
	if errors.Is(s.end, errQuit) || errors.Is(s.end, terminal.ErrNotResumed) {
		return nil
	}
	return s.end
}

func (s *session) waitAndHandle(wakeAt time.Time) {
	events, err := s.term.Wait(s.options.Mailbox.wake, wakeAt)
	s.now = time.Now()
	s.changed = max(s.changed, s.options.Mailbox.deliver(s))
	isDue := !s.drawAt.IsZero() && !s.now.Before(s.drawAt)
	if isDue || slices.ContainsFunc(events, s.needsDrawing) {
		s.changed = anything
	}
	for _, event := range events {
		if s.end == nil {
			s.handle(event)
		}
	}
	s.Fail(err)
}

// refresh brings the screen up to date, and returns when to do so again if nothing else happens first.
func (s *session) refresh() (wakeAt time.Time) {
	if s.changed < anything && s.match != nil {
		needs := s.match.Update()
		if s.changed == nothing || !s.options.Link.RequestFrame() || s.drawMoving() {
			s.drawAt = Earliest(s.drawAt, needs.Wake)
			return Earliest(s.drawAt, needs.SteerAt)
		}
	}
	needs := s.update()
	s.changed = anything
	s.drawAt = needs.Wake
	// Frames are differences, so a slow link misses whole ones and never part of one.
	if s.end == nil && s.options.Link.RequestFrame() {
		s.drawAt = Earliest(s.drawAt, s.draw())
	}
	return Earliest(s.drawAt, needs.SteerAt)
}

// update updates the monitors and the scene, and returns what they need between them.
func (s *session) update() Needs {
	var wake time.Time
	for _, monitor := range s.monitors {
		wake = Earliest(wake, monitor.Update())
		if s.end != nil {
			return Needs{}
		}
	}
	if s.TooSmall() {
		s.Top().Interrupt()
	}
	scene := s.Top()
	needs := scene.Update()
	if s.Top() != scene { // It has shown another, whose needs are not known yet.
		return s.update()
	}
	needs.Wake = Earliest(wake, needs.Wake)
	if s.Dialog() != nil || s.TooSmall() {
		needs = Needs{Wake: needs.Wake, Reporting: terminal.Clicks}
	}
	s.term.Report(needs.Reporting)
	s.term.AllowX11(s.Top().Settings().X11Keys)
	s.steering.isOn = needs.Steering
	s.match = needs.Match
	return needs
}

func (s *session) Now() time.Time       { return s.now }
func (s *session) Terminal() Terminal   { return s.term }
func (s *session) AddMonitor(m Monitor) { s.monitors = append(s.monitors, m) }
func (s *session) Quit()                { s.Fail(errQuit) }

func (s *session) Say(text string) {
	s.view.toast = widget.NewToast(text, s.now)
	s.changed = anything
}

// noteNewLayer forgets the hitboxes, as what was last drawn is no longer what takes the clicks.
func (s *session) noteNewLayer() {
	s.view.surface.ForgetHitboxes()
	s.match = nil
	s.changed = anything
}

func (s *session) Fail(err error) {
	if s.end == nil {
		s.end = err
	}
}
