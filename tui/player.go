package tui

import (
	"time"

	"pong/config"
	"pong/store"
)

// Player is whoever is at the terminal, and what belongs to them.
type Player struct {
	Mailbox  *Mailbox
	Settings config.Settings // in force
	Saved    config.Settings // as stored, without this run's flags
	Save     func(config.Changes) error
	Records  *store.Profile
	Seed     func() uint64

	Flush   func()
	Suspend func() // what Ctrl-Z does; nil over SSH
	Link    Link
	Online  *Online // nil unless other people can be played
	Command Command // nil unless playing while a command runs
}

// Link is what lies between the game and the terminal. Its methods are called from any goroutine.
type Link interface {
	// RequestFrame reports whether to send a frame now. If not, it wakes the Mailbox later.
	RequestFrame() bool
	// Lead returns how far ahead to show a player their match.
	Lead() time.Duration
}

// Direct is the Link to a terminal on this machine. It also serves a lobby.
type Direct struct{}

// RequestFrame is always true.
func (Direct) RequestFrame() bool { return true }

// Lead is zero.
func (Direct) Lead() time.Duration { return 0 }

// RoundTrip is zero.
func (Direct) RoundTrip() time.Duration { return 0 }
