package rig

import (
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Network is a listener in memory, and one link to it. Unlike a socket, it can run on the fake clock of testing/synctest.
type Network struct {
	Silent atomic.Bool // While it is set, nothing gets through this link and nothing is closed.

	*port
	roundTrip, jitter time.Duration
}

// port is what the links to one listener share.
type port struct {
	arrived  chan net.Conn
	closed   chan struct{}
	close    func()
	ended    atomic.Bool
	carrying sync.WaitGroup
}

// NewNetwork returns a listener whose link has no delay.
func NewNetwork(tb testing.TB) *Network {
	p := &port{arrived: make(chan net.Conn), closed: make(chan struct{})}
	p.close = sync.OnceFunc(func() { close(p.closed) })
	tb.Cleanup(func() {
		p.ended.Store(true)
		p.carrying.Wait()
	})
	return &Network{port: p}
}

// WithLink returns another link to the listener, with the given round trip, plus or minus up to jitter.
func (n *Network) WithLink(roundTrip, jitter time.Duration) *Network {
	return &Network{port: n.port, roundTrip: roundTrip, jitter: jitter}
}

// Accept is part of net.Listener.
func (p *port) Accept() (net.Conn, error) {
	select {
	case conn := <-p.arrived:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// Close is part of net.Listener.
func (p *port) Close() error {
	p.close()
	return nil
}

// Addr is part of net.Listener.
func (p *port) Addr() net.Addr { return loopback() }

func loopback() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

type fromLoopback struct{ net.Conn }

func (fromLoopback) RemoteAddr() net.Addr { return loopback() }

func (n *Network) dial() net.Conn {
	client, near := net.Pipe()
	server, far := net.Pipe()
	n.carrying.Go(func() { n.carry(far, near, 1) })
	n.carrying.Go(func() { n.carry(near, far, 2) })
	n.arrived <- fromLoopback{server}
	return client
}

func (n *Network) carry(to, from net.Conn, seed uint64) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1<<14)
	go func() {
		defer close(packets)
		rng := rand.New(rand.NewPCG(seed, 0))
		buf := make([]byte, 32<<10)
		for {
			size, err := from.Read(buf)
			if err != nil {
				return
			}
			roundTrip := n.roundTrip - n.jitter + rng.N(2*n.jitter+1)
			packets <- packet{slices.Clone(buf[:size]), time.Now().Add(roundTrip / 2)}
		}
	}()
	for packet := range packets {
		time.Sleep(time.Until(packet.due))
		n.waitOutSilence()
		_, _ = to.Write(packet.data)
	}
	n.waitOutSilence()
	_ = to.Close()
}

func (n *Network) waitOutSilence() {
	for n.Silent.Load() && !n.ended.Load() {
		time.Sleep(10 * time.Millisecond)
	}
}
