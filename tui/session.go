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
	// onlySteered is set if all that woke the session was steering, which shows when the match has a new frame.
	onlySteered bool
	end         error
}

// Run calls start to show the first scene, and plays until the player leaves, the terminal goes or
// the context ends. It closes the terminal however that happens, and returns once everything is saved.
func Run(ctx context.Context, term *terminal.Terminal, options Options, start func(Host)) (err error) {
	s := &session{options: options, term: term, view: newView(), now: time.Now()}
	s.async.mailbox = options.Mailbox
	s.stack.changed = s.view.surface.ForgetHitboxes
	defer term.Close() // It comes last, because Ctrl-Z outside raw mode could stop a save half-way.
	defer s.async.running.Wait()
	defer s.closeAll()
	defer func() {
		if cause := recover(); cause != nil {
			err = crash(cause)
		}
	}()

	start(s)
	for s.end == nil {
		wakeAt := s.updateAndDraw()
		if s.end == nil {
			s.waitAndHandle(ctx, wakeAt)
		}
	}
	if errors.Is(s.end, errQuit) || errors.Is(s.end, terminal.ErrNotResumed) {
		return nil
	}
	return s.end
}

func (s *session) waitAndHandle(ctx context.Context, wakeAt time.Time) {
	events, err := s.term.Wait(ctx, s.options.Mailbox.wake, wakeAt)
	s.now = time.Now()
	s.options.Mailbox.deliver(s)
	s.onlySteered = len(events) > 0 && s.steering.isOn && !slices.ContainsFunc(events, s.needsDrawing)
	for _, event := range events {
		if s.end == nil {
			s.handle(event)
		}
	}
	s.Fail(err)
}

// updateAndDraw returns when to do so again if nothing else happens first.
func (s *session) updateAndDraw() (wakeAt time.Time) {
	for _, monitor := range s.monitors {
		wakeAt = Earliest(wakeAt, monitor.Update())
		if s.end != nil {
			return wakeAt
		}
	}
	if s.TooSmall() {
		s.Top().Interrupt()
	}
	needs := s.Top().Update()
	if s.Dialog() != nil || s.TooSmall() {
		needs.Reporting = terminal.Clicks
		needs.Steering = false
	}
	s.term.Report(needs.Reporting)
	s.term.AllowX11(s.Top().Settings().X11Keys)
	s.steering.isOn = needs.Steering
	wakeAt = Earliest(wakeAt, needs.Wake)
	// Frames are differences, so a slow link misses whole ones and never part of one.
	if s.end == nil && !s.onlySteered && s.options.Link.RequestFrame() {
		wakeAt = Earliest(wakeAt, s.draw())
	}
	return wakeAt
}

func (s *session) Now() time.Time       { return s.now }
func (s *session) Terminal() Terminal   { return s.term }
func (s *session) AddMonitor(m Monitor) { s.monitors = append(s.monitors, m) }
func (s *session) Say(text string)      { s.view.toast = widget.NewToast(text, s.now) }
func (s *session) Quit()                { s.Fail(errQuit) }

func (s *session) Fail(err error) {
	if s.end == nil {
		s.end = err
	}
}
