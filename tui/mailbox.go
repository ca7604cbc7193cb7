package tui

import (
	"errors"
	"slices"
	"sync"

	"pong/internal/plain"
	"pong/store"
)

// Mailbox is how other goroutines reach a session. None of its methods waits for it.
type Mailbox struct {
	wake chan struct{}

	mu       sync.Mutex
	letters  []func(*Session)
	warnings []string
}

// NewMailbox returns a mailbox for one session.
func NewMailbox() *Mailbox { return &Mailbox{wake: make(chan struct{}, 1)} }

// Wake makes the session update and draw.
func (m *Mailbox) Wake() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Warn tells the player of a problem that does not stop play.
func (m *Mailbox) Warn(text string) {
	const mostKept = 10
	text = plain.Text(text)
	m.post(func(s *Session) { s.say(text) })
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.warnings) < mostKept && !slices.Contains(m.warnings, text) {
		m.warnings = append(m.warnings, text)
	}
}

// Warnings returns what the player has been warned of, to repeat once the screen is gone.
func (m *Mailbox) Warnings() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.warnings)
}

// check warns of err, if there is one, and reports whether all went well.
func (m *Mailbox) check(what string, err error) bool {
	if errors.Is(err, store.ErrDelayed) {
		m.post(func(s *Session) { s.say(err.Error()) })
	} else if err != nil {
		m.Warn(what + ": " + err.Error())
	}
	return err == nil
}

func (m *Mailbox) post(letter func(*Session)) {
	m.mu.Lock()
	m.letters = append(m.letters, letter)
	m.mu.Unlock()
	m.Wake()
}

func (m *Mailbox) deliver(s *Session) {
	m.mu.Lock()
	letters := m.letters
	m.letters = nil
	m.mu.Unlock()
	for _, letter := range letters {
		letter(s)
	}
}

// chore runs work that may wait for a disk, in order and off the session's goroutine.
// What it returns, if not nil, then runs back on the session's.
func (s *Session) chore(work func() (then func())) { s.chores <- work }

// startChores returns a function that waits for the chores still to do.
func (s *Session) startChores() (finish func()) {
	s.chores = make(chan func() func(), 16)
	done := make(chan struct{})
	do := func(work func() func()) {
		defer func() {
			if cause := recover(); cause != nil {
				err := crash(cause)
				s.Mailbox.post(func(s *Session) { s.fail(err) })
			}
		}()
		if then := work(); then != nil {
			s.Mailbox.post(func(*Session) { then() })
		}
	}
	go func() {
		defer close(done)
		for work := range s.chores {
			do(work)
		}
	}()
	return func() {
		close(s.chores)
		<-done
	}
}
