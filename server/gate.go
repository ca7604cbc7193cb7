package server

import (
	"errors"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// gate counts connections and sessions against the limits. A connection without a session
// is a login in progress, and takes no player's place.
type gate struct {
	limits Limits

	mu        sync.Mutex
	players   int
	logins    int
	addresses map[netip.Prefix]*address
}

// address is what is known of one IPv4 address or IPv6 network. It outlasts connections, so reconnecting resets no limit.
type address struct {
	network     netip.Prefix
	connections int
	players     int
	logins      []*ticket // oldest first

	invitationGuesses *rate.Limiter
	codeGuesses       *rate.Limiter
	newAccounts       *rate.Limiter
	chat              *rate.Limiter
	repaints          *rate.Limiter
}

// ticket is one admitted connection.
type ticket struct {
	gate     *gate
	from     *address
	conn     net.Conn
	sessions int
}

// admit counts a new connection as a login, until its first session or the ticket's return.
func (g *gate) admit(conn net.Conn) (*ticket, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a := g.address(networkOf(conn.RemoteAddr()))
	switch {
	case len(a.logins) >= g.limits.PerAddress:
		return nil, errors.New("too many people are logging in from your address: try again in a moment")
	case a.invitationGuesses.Tokens() < 1:
		return nil, errors.New("too many wrong invitations from your address: wait a minute")
	case g.logins >= g.limits.Logins:
		g.evictLogin()
	}
	g.addresses[a.network] = a
	a.connections++
	t := &ticket{gate: g, from: a, conn: conn}
	t.startLogin()
	return t, nil
}

// evictLogin makes room at the cost of the address with the most logins, so that a few cannot shut out the rest.
func (g *gate) evictLogin() {
	var busiest []*ticket
	for _, a := range g.addresses {
		if len(a.logins) > len(busiest) {
			busiest = a.logins
		}
	}
	oldest := busiest[0]
	oldest.endLogin()
	_ = oldest.conn.SetDeadline(time.Now()) // Unlike Close, this does not wait.
}

func (t *ticket) startLogin() {
	t.gate.logins++
	t.from.logins = append(t.from.logins, t)
	_ = t.conn.SetDeadline(time.Now().Add(t.gate.limits.LoginTime))
}

func (t *ticket) endLogin() {
	if i := slices.Index(t.from.logins, t); i >= 0 {
		t.gate.logins--
		t.from.logins = slices.Delete(t.from.logins, i, i+1)
	}
}

// startSession takes a player's place, until endSession.
func (t *ticket) startSession() error {
	g := t.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.players >= g.limits.Players:
		return errors.New("the server is full: try again later")
	case t.from.players >= g.limits.PerAddress:
		return errors.New("too many players from your address")
	}
	g.players++
	t.from.players++
	t.sessions++
	t.endLogin()
	_ = t.conn.SetDeadline(time.Time{})
	return nil
}

func (t *ticket) endSession() {
	t.gate.mu.Lock()
	defer t.gate.mu.Unlock()
	t.gate.players--
	t.from.players--
	t.sessions--
	if t.sessions == 0 { // A ControlMaster may open another.
		t.startLogin()
	}
}

// giveBack follows the end of the connection and all its sessions.
func (t *ticket) giveBack() {
	t.gate.mu.Lock()
	defer t.gate.mu.Unlock()
	t.endLogin()
	t.from.connections--
	if t.from.canBeForgotten() {
		delete(t.gate.addresses, t.from.network)
	}
}

func (a *address) canBeForgotten() bool {
	isFull := func(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }
	return a.connections == 0 && isFull(a.invitationGuesses) && isFull(a.codeGuesses) && isFull(a.newAccounts) && isFull(a.chat)
}

func (g *gate) address(network netip.Prefix) *address {
	if a := g.addresses[network]; a != nil {
		return a
	}
	if len(g.addresses) >= mostAddresses {
		maps.DeleteFunc(g.addresses, func(_ netip.Prefix, a *address) bool { return a.connections == 0 })
	}
	return &address{
		network:           network,
		invitationGuesses: rate.NewLimiter(rate.Every(10*time.Second), 5),
		codeGuesses:       rate.NewLimiter(rate.Every(time.Second), 5),
		newAccounts:       rate.NewLimiter(rate.Every(time.Minute), 2*g.limits.PerAddress),
		chat:              rate.NewLimiter(2, 30),
		repaints:          rate.NewLimiter(repaintRate, repaintBurst),
	}
}

// networkOf counts an IPv6 /64 as one address, since one machine can use all of it.
func networkOf(remote net.Addr) netip.Prefix {
	tcp, _ := remote.(*net.TCPAddr)
	ip := tcp.AddrPort().Addr().Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), 64))
	return network
}
