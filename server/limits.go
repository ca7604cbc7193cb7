package server

import "time"

// Limits bound what visitors can take. docs/server.md explains each.
type Limits struct {
	Players    int // sessions in all
	PerAddress int // sessions from one address and, apart from those, its logins in progress
	Logins     int // connections that have no session
	Accounts   int
	LoginTime  time.Duration // that a connection may go without a session
	IdleTime   time.Duration
	Silence    time.Duration // before a link that does not answer is closed
	MaxLead    time.Duration // the longest round trip that matches make up for
}

// DefaultLimits returns limits that suit a small machine and a large office.
func DefaultLimits() Limits {
	return Limits{
		Players:    1000,
		PerAddress: 100,
		Logins:     1000,
		Accounts:   20_000,
		LoginTime:  2 * time.Minute, // as in sshd, for checking a fingerprint or typing a passphrase
		IdleTime:   15 * time.Minute,
		Silence:    45 * time.Second, // longer than a seat is held
		MaxLead:    150 * time.Millisecond,
	}
}

const (
	largestCols, largestRows = 400, 110
	// The input rate is twice what a fast mouse sends, with room for a large paste.
	inputRate, inputBurst = 32 << 10, 256 << 10
	// Whole screens are counted in cells. The burst is a hundred large windows, and the rate about 3% of a core.
	repaintRate, repaintBurst = 400_000, 1_200_000
	sessionsPerConnection     = 10 // as in sshd
	mostAddresses             = 50_000
)
