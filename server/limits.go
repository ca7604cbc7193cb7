package server

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Limits bound what visitors can take. docs/ssh.md explains each.
type Limits struct {
	Players    int // connections in all
	PerAddress int
	Pending    int // connections that have not yet begun to play
	Accounts   int
	LoginTime  time.Duration
	IdleTime   time.Duration
	Silence    time.Duration // before a link that does not answer counts as dropped
	MaxLead    time.Duration // the longest round trip that matches make up for
}

// DefaultLimits returns limits that suit a small machine and a large office.
func DefaultLimits() Limits {
	return Limits{
		Players: 1000, PerAddress: 100, Pending: 250, Accounts: 20_000,
		LoginTime: 20 * time.Second, IdleTime: 15 * time.Minute, Silence: 10 * time.Second, MaxLead: 150 * time.Millisecond,
	}
}

const (
	largestCols, largestRows = 400, 110
	// Twice what a fast mouse sends, with room for a large paste.
	inputRate, inputBurst = 32 << 10, 256 << 10
	mostAddresses         = 50_000
)

// gate counts connections against the limits.
type gate struct {
	limits Limits

	mu            sync.Mutex
	open, pending int
	addresses     map[netip.Prefix]*address
}

// address is what is known of one IPv4 address or IPv6 network.
type address struct {
	open     int
	guesses  *rate.Limiter // wrong invitations
	accounts *rate.Limiter // new keys
}

func (a *address) atRest() bool {
	full := func(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }
	return a.open == 0 && full(a.guesses) && full(a.accounts)
}

// pass is one admitted connection.
type pass struct {
	*address
	network netip.Prefix
	started func() // may be called more than once
	done    func()
}

func (g *gate) admit(remote net.Addr) (pass, error) {
	network := networkOf(remote)
	g.mu.Lock()
	defer g.mu.Unlock()
	a := g.address(network)
	switch {
	case g.open >= g.limits.Players:
		return pass{}, errors.New("the server is full: try again later")
	case a.open >= g.limits.PerAddress:
		return pass{}, errors.New("too many connections from your address")
	case g.pending >= g.limits.Pending:
		return pass{}, errors.New("too many people are logging in: try again in a moment")
	case a.guesses.Tokens() < 1:
		return pass{}, errors.New("too many wrong invitations from your address: wait a minute")
	}
	g.addresses[network] = a
	g.open, g.pending, a.open = g.open+1, g.pending+1, a.open+1

	p := pass{address: a, network: network}
	p.started = sync.OnceFunc(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.pending--
	})
	p.done = func() {
		p.started()
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.open, a.open = g.open-1, a.open-1; a.atRest() {
			delete(g.addresses, network)
		}
	}
	return p, nil
}

func (g *gate) address(network netip.Prefix) *address {
	if a := g.addresses[network]; a != nil {
		return a
	}
	if len(g.addresses) >= mostAddresses {
		for network, a := range g.addresses {
			if a.open == 0 {
				delete(g.addresses, network)
			}
		}
	}
	return &address{
		guesses:  rate.NewLimiter(rate.Every(10*time.Second), 5),
		accounts: rate.NewLimiter(rate.Every(time.Minute), 2*g.limits.PerAddress),
	}
}

// networkOf counts an IPv6 /64 as one address, since one machine can use all of it.
func networkOf(remote net.Addr) netip.Prefix {
	tcp, _ := remote.(*net.TCPAddr)
	ip := tcp.AddrPort().Addr().Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), 64))
	return network
}
