// Package tui is the game's screens. A Session runs them on one terminal, local
// or remote, in one goroutine: wait, handle what came, update, draw.
package tui

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"

	"pong/config"
	"pong/tui/canvas"
	"pong/tui/steer"
	"pong/tui/terminal"
)

// The smallest window that the game can be played in.
const minCols, minRows = 40, 12

// repaintEvery bounds how often one key, such as Ctrl-L, can cost a whole screen.
const repaintEvery = 100 * time.Millisecond

// ErrInterrupted is how Run reports Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// errQuit is the ordinary way out, which Run reports as nil.
var errQuit = errors.New("quit")

// Session is one player's visit.
type Session struct {
	Player
	term     *terminal.Terminal
	canvas   canvas.Canvas
	look     look
	repaints *rate.Limiter
	now      time.Time
	end      error

	layers   []layer
	spots    []spot
	chores   chan func() func()
	toast    toast
	banner   commandBanner
	repeat   steer.Repeat
	steering lastSteer
	titleRow int // where the title menu was left
}

// look is what the canvas was last set up for.
type look struct {
	theme string
	ascii bool
}

// Run plays until the player leaves, the terminal goes or the context ends, and
// closes the terminal however that happens. It returns once everything is saved.
func Run(ctx context.Context, term *terminal.Terminal, player Player, first Start) (err error) {
	s := &Session{Player: player, term: term, now: time.Now(), repaints: rate.NewLimiter(rate.Every(repaintEvery), 10)}
	defer term.Close() // It comes last, because Ctrl-Z outside raw mode could stop a save half-way.
	defer s.startChores()()
	defer func() {
		if cause := recover(); cause != nil {
			err = crash(cause)
		}
		s.closeScenes()
	}()

	first(s)
	for s.end == nil {
		deadline := s.frame()
		if s.end != nil {
			break
		}
		events, err := term.Wait(ctx, s.Mailbox.wake, deadline)
		s.now, s.end = time.Now(), err
		s.Mailbox.deliver(s)
		for _, event := range events {
			if s.end == nil {
				s.handle(event)
			}
		}
	}
	if errors.Is(s.end, errQuit) {
		return nil
	}
	return s.end
}

func crash(cause any) error { return fmt.Errorf("crashed: %v\n%s", cause, debug.Stack()) }

func (s *Session) quit() { s.fail(errQuit) }

func (s *Session) fail(err error) {
	if s.end == nil {
		s.end = err
	}
}

func (s *Session) handle(e terminal.Event) {
	switch {
	case e.Kind == terminal.Resize:
		s.look = look{}
	case e.Is(terminal.CtrlC):
		s.fail(ErrInterrupted)
	case e.Is(terminal.CtrlL):
		s.term.Disturb()
	case e.Is(terminal.CtrlZ):
		if s.Online != nil && s.Online.Invitation != nil {
			s.say("A host cannot be suspended: it would stop the game for everyone")
		} else if s.Suspend != nil {
			s.top().Interrupt()
			s.top().Update()
			s.fail(s.term.Suspend(s.Suspend))
		}
	case e.Kind == terminal.FocusLost:
		s.top().Interrupt()
	case s.tooSmall():
	case e.Kind == terminal.Click && s.click(e.X, e.Y):
	case s.dialog() != nil && s.steering.echoes(e, s.now):
	case s.dialog() != nil && e.Kind != terminal.KeyUp:
		s.dialog().handle(s, e)
	default:
		s.top().Handle(e)
	}
}

func (s *Session) tooSmall() bool {
	size := s.term.Size()
	return size.Cols < minCols || size.Rows < minRows
}

// frame updates and draws, and returns when to do so again if nothing else happens first.
func (s *Session) frame() time.Time {
	s.followTable()
	wake := earliest(s.followCommand(), s.toast.expiry(s.now))
	if s.tooSmall() {
		s.top().Interrupt()
	}
	needs := s.top().Update()
	if s.dialog() != nil || s.tooSmall() {
		needs.Reporting = terminal.Clicks
	}
	s.term.Report(needs.Reporting)
	settings := s.top().Settings()
	switch want := (look{settings.Theme, settings.ASCII}); {
	case s.end != nil || !s.Link.RequestFrame(): // frames are differences, so a slow link misses whole ones and never part of one
	case want != s.look && !s.repaints.AllowN(s.now, 1):
		wake = earliest(wake, s.now.Add(repaintEvery))
	default:
		if want != s.look {
			s.restyle(want, settings.ChosenTheme())
		}
		s.draw()
		s.fail(s.canvas.Show(s.term.Display))
	}
	return earliest(wake, needs.Wake)
}

func (s *Session) restyle(want look, theme config.Theme) {
	charset := s.term.Charset
	if s.look = want; want.ascii {
		charset = terminal.ASCII
	}
	s.canvas.Reset(s.term.Size(), charset, canvas.NewPalette(theme, s.term.Profile))
}

func (s *Session) draw() {
	c := &s.canvas
	c.Clear()
	s.spots = s.spots[:0]
	if s.tooSmall() {
		s.paragraph(c.Centered(c.W, 3), fmt.Sprintf("Need %dx%d\nhave %dx%d", minCols, minRows, c.W, c.H), plainText)
		return
	}

	area := c.Rect
	if s.drawCommand(area.Row(0)) || s.drawWaiting(area.Row(0)) {
		area.Y, area.H = 1, area.H-1
	}
	area.H--
	s.top().Draw(area)
	hints := s.top().Hints()
	if d := s.dialog(); d != nil {
		s.spots, hints = s.spots[:0], d.hints()
		d.draw(s, area)
	}
	s.drawHints(c.Row(c.H-1), hints)
	s.drawToast()
}

// earliest treats the zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
