package rig

import (
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Proxy is a slow link on loopback.
type Proxy struct {
	Address string
	Silent  atomic.Bool // while set, nothing gets through and nothing is closed
}

// NewProxy forwards to target with the given round trip, plus or minus up to jitter.
func NewProxy(tb testing.TB, target string, roundTrip, jitter time.Duration) *Proxy {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	p := &Proxy{Address: listener.Addr().String()}
	delay := func() time.Duration { return (roundTrip - jitter + rand.N(2*jitter+1)) / 2 }
	var links sync.WaitGroup
	links.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", target)
			if err != nil {
				_ = near.Close()
				continue
			}
			links.Go(func() { p.carry(far, near, delay) })
			links.Go(func() { p.carry(near, far, delay) })
		}
	})
	tb.Cleanup(func() {
		p.Silent.Store(false)
		_ = listener.Close()
		links.Wait()
	})
	return p
}

func (p *Proxy) carry(to, from net.Conn, delay func() time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1<<14)
	go func() {
		defer close(packets)
		for buf := make([]byte, 32<<10); ; {
			n, err := from.Read(buf)
			if err != nil {
				return
			}
			packets <- packet{append([]byte(nil), buf[:n]...), time.Now().Add(delay())}
		}
	}()
	hold := func() {
		for p.Silent.Load() {
			time.Sleep(10 * time.Millisecond)
		}
	}
	for packet := range packets {
		time.Sleep(time.Until(packet.due))
		hold()
		_, _ = to.Write(packet.data)
	}
	hold()
	_ = to.Close()
}
