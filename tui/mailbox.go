package tui

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"pong/internal/plain"
	"pong/store"
)

// Mailbox is how other goroutines reach a session. None of its methods waits for it.
type Mailbox struct {
	wake     chan struct{}
	hasNews  atomic.Bool
	hasFrame atomic.Bool

	mu       sync.Mutex
	posted   []func(Host)
	warnings []string
}

// NewMailbox returns a mailbox for one session.
func NewMailbox() *Mailbox { return &Mailbox{wake: make(chan struct{}, 1)} }

// Wake makes the session update and draw.
func (m *Mailbox) Wake() {
	m.hasNews.Store(true)
	m.signal()
}

// WakeForFrame is Wake for when nothing has changed but that a match has moved on.
func (m *Mailbox) WakeForFrame() {
	m.hasFrame.Store(true)
	m.signal()
}

func (m *Mailbox) signal() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Post runs do on the session's goroutine.
func (m *Mailbox) Post(do func(Host)) {
	m.mu.Lock()
	m.posted = append(m.posted, do)
	m.mu.Unlock()
	m.Wake()
}

// Warn tells the player of a problem that does not stop play.
func (m *Mailbox) Warn(text string) {
	m.Post(func(h Host) { h.Say(plain.Text(text)) })
	m.Remember(text)
}

// Remember adds to the Warnings, without showing it now.
func (m *Mailbox) Remember(text string) {
	const mostKept = 10
	text = plain.Text(text)
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.warnings) < mostKept && !slices.Contains(m.warnings, text) {
		m.warnings = append(m.warnings, text)
	}
}

// WarnIf warns of err, if there is one, and reports whether there was.
func (m *Mailbox) WarnIf(what string, err error) (failed bool) {
	if errors.Is(err, store.ErrDelayed) { // It is not worth repeating later: the store says so if it fails in the end.
		m.Post(func(h Host) { h.Say(err.Error()) })
	} else if err != nil {
		m.Warn(what + ": " + err.Error())
	}
	return err != nil
}

// Warnings returns what the player has been warned of, to repeat once the screen is gone.
func (m *Mailbox) Warnings() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.warnings)
}

// deliver runs what has been posted, and returns how much may have changed.
func (m *Mailbox) deliver(h Host) change {
	hasFrame := m.hasFrame.Swap(false)
	switch {
	case m.hasNews.Swap(false):
		m.runPosted(h)
		return anything
	case hasFrame:
		return onlyMotion
	}
	return nothing
}

func (m *Mailbox) runPosted(h Host) {
	m.mu.Lock()
	posted := m.posted
	m.posted = nil
	m.mu.Unlock()
	for _, do := range posted {
		do(h)
	}
}
