package server

import (
	"io"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
	"pong/tools/rig"
)

func TestConnectionLimitsRefuseWithAReason(t *testing.T) {
	for reason, limit := range map[string]func(*Server){
		"the server is full":             func(s *Server) { s.Limits.Players = 1 },
		"from your address":              func(s *Server) { s.Limits.PerAddress = 1 },
		"too many people are logging in": func(s *Server) { s.Limits.Pending = 1 },
	} {
		f := start(t, limit)
		first := must(f.as("ann").Dial())
		expectRefusal(t, f.as("bob"), reason)
		_ = first.Close()
		if !rig.Poll(func() bool {
			conn, err := f.as("bob").Dial()
			return err == nil && conn.Close() == nil
		}) {
			t.Errorf("%s: the place was never freed", reason)
		}
	}
}

func TestLoginThatNeverEndsIsCut(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.LoginTime = 200 * time.Millisecond })
	conn := must(net.Dial("tcp", f.address))
	defer conn.Close()
	if greeting := string(must(io.ReadAll(conn))); !strings.HasPrefix(greeting, serverVersion) {
		t.Errorf("read %q", greeting)
	}
}

func TestIdleKickRestoresTheTerminal(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.IdleTime = time.Second })
	f.play(f.as("ann"), "cpu").expectGoodbye(t, "disconnected after no input")
}

func TestInputFloodIsRefused(t *testing.T) {
	f := start(t)
	c := f.play(f.as("ann"), "cpu")
	c.Await("pause")
	_, _ = c.Keys.Write([]byte("\x1b[200~" + strings.Repeat("x", 1<<20)))
	c.expectGoodbye(t, "too much input")
}

func TestFullStoreMakesAGuest(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.Accounts = 1 })
	f.play(f.as("ann"), "").Await("ann")
	f.play(f.as("bob"), "").Await("guest1", "playing as a guest")
}

func TestAnyWindowSizeIsSurvived(t *testing.T) {
	f := start(t)
	c := f.play(f.as("ann"), "cpu")
	c.Await("pause")
	for i := range 500 {
		if err := c.WindowChange([]int{1 << 30, 0, 1, 100}[i%4], 1+i*7919%(1<<20)); err != nil {
			t.Fatal(err)
		}
	}
	_ = c.WindowChange(10, 30)
	c.Await("have 30x10")
	_ = c.WindowChange(24, 80)
	c.Await("PAUSED")
}

func TestPanicEndsOneMatchAndNotTheServer(t *testing.T) {
	f := start(t, func(s *Server) {
		s.Lobby = lobby.New(func(match.Outcome, []store.Entry, bool) ([]store.Rating, error) { panic("boom") }, rand.Uint64, s.Log)
	})
	ann, bob := f.pair(f.as("ann"), f.as("bob"))
	bob.Type("qy")
	ann.expectGoodbye(t, "something went wrong")
	f.play(f.as("cat"), "").Await("LOBBY")
	if !strings.Contains(f.logged(), "boom") {
		t.Error("the panic was not logged")
	}
}

func TestAThousandDroppedConnectionsLeaveNothing(t *testing.T) {
	f := start(t)
	descriptors := func() int {
		open, _ := os.ReadDir("/dev/fd")
		return len(open)
	}
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	goroutines, files, memory := runtime.NumGoroutine(), descriptors(), heap()

	var next atomic.Int64
	var crowd sync.WaitGroup
	for range 4 {
		crowd.Go(func() {
			login := f.as("ann")
			for i := next.Add(1); i <= 1000; i = next.Add(1) {
				switch i % 5 {
				case 0, 1: // before the login
					_ = must(net.Dial("tcp", f.address)).Close()
				case 2: // during it
					conn := must(net.Dial("tcp", f.address))
					_, _ = conn.Write([]byte("SSH-2.0-test\r\n\x00\x00"))
					_ = conn.Close()
				case 3: // after it
					_ = must(login.Dial()).Close()
				default: // in a game
					remote := must(login.Play(80, 24, "cpu"))
					_, _ = remote.Frames.Read(make([]byte, 1))
					_ = remote.Client.Close()
				}
			}
		})
	}
	crowd.Wait()
	if !rig.Poll(func() bool {
		return runtime.NumGoroutine() <= goroutines && descriptors() <= files && heap() < memory+4<<20
	}) {
		t.Errorf("goroutines %d to %d, descriptors %d to %d, heap %d to %d", goroutines, runtime.NumGoroutine(), files, descriptors(), memory, heap())
	}
}

func TestPaceFallsUnderLoadAndRecovers(t *testing.T) {
	var p pace
	now := time.Time{}
	feed := func(late time.Duration) time.Duration {
		for range 20_000 {
			now = now.Add(time.Millisecond)
			p.observe(now, late)
		}
		return p.interval()
	}
	if idle, busy, after := feed(0), feed(time.Second), feed(0); idle != 0 || busy != slowestRate || after != 0 {
		t.Errorf("intervals %v, %v, %v", idle, busy, after)
	}
}
