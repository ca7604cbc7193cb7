package server

import (
	"bufio"
	"io"
	"log/slog"
	"net"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
	"pong/tools/rig"
)

func TestPlayerLimitsRefuseWithAReasonAndFreeThePlace(t *testing.T) {
	for reason, limit := range map[string]func(*Server){
		"the server is full":                 func(s *Server) { s.Limits.Players = 1 },
		"too many players from your address": func(s *Server) { s.Limits.PerAddress = 1 },
	} {
		f := start(t, limit)
		ann := f.play(f.as("ann"), "")
		ann.Await("LOBBY")
		bob := f.play(f.as("bob"), "")
		bob.expectGoodbye(t, reason)
		_ = bob.Client.Close()
		_ = ann.Client.Close()
		ann.Until("the place to be freed", func() bool {
			conn, err := f.as("bob").Dial()
			if err != nil {
				return false
			}
			defer conn.Close()
			return must(conn.NewSession()).Run("leaderboard") == nil
		})
	}
}

func TestLoginsAreLimitedByAddressAndTheBusiestAddressGivesWay(t *testing.T) {
	f := start(t, func(s *Server) {
		s.Limits.PerAddress = 3
		s.Limits.Logins = 4
	})
	from := func(host byte) rig.Login {
		login := f.as("ann")
		login.From = net.IPv4(127, 0, 0, host)
		return login
	}
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has more than one loopback address")
	}
	patient := must(from(2).Dial())
	var crowd []*ssh.Client
	for range 3 {
		crowd = append(crowd, must(from(3).Dial()))
	}
	expectRefusal(t, from(3), "logging in from your address")
	f.play(from(4), "").Await("LOBBY")
	_ = crowd[0].Wait()
	f.attach(must(rig.PlayOn(patient, 80, 24, ""))).Await("LOBBY")
	for _, conn := range crowd {
		_ = conn.Close()
	}
}

func TestTwoMinutesAreAllowedForCheckingTheFingerprint(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		login := f.as("ann")
		login.Pause = 115 * time.Second
		f.play(login, "").Await("LOBBY")
		login.Pause = 125 * time.Second
		expectRefusal(t, login, "handshake failed")
	})
}

func TestReconnectingDoesNotResetTheLimitOnRoomCodes(t *testing.T) {
	simulate(t, func(_ *testing.T, f *fixture) {
		for range 5 {
			c := f.play(f.as("eve"), "join 00000")
			c.Await("No room has that code")
			_ = c.Client.Close()
		}
		f.play(f.as("eve"), "join 00000").Await("Too many codes")
	})
}

func TestWatchingAndQueueingAreNotIdleness(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.play(f.as("ann"), "quick")
		time.Sleep(12 * time.Second)
		bob := f.play(f.as("bob"), "quick")
		bob.Await("ann")
		watcher := f.play(f.as("cat"), "join "+f.Lobby.Live()[0].Code)
		watcher.Await("WINS")
		ann.Await("Rematch")
		watcher.expectGoodbye(t, "disconnected after no input")
	}, func(s *Server) { s.Limits.IdleTime = 5 * time.Second })
}

func TestLogThatNobodyReadsHoldsNobodyUp(t *testing.T) {
	unread, stuck := io.Pipe()
	queue := NewLogQueue(stuck)
	f := start(t, func(s *Server) {
		s.Log = slog.New(slog.NewTextHandler(queue, nil))
		s.Lobby = lobby.New(RecordIn(s.Players), s.Seed, s.Log)
	})
	for range 20_000 {
		f.Log.Info("filler")
	}
	ann, bob := f.pair(f.as("ann"), f.as("bob"))
	bob.Type("qy")
	ann.Await("YOU WIN")

	lines := bufio.NewScanner(unread)
	for !strings.Contains(lines.Text(), "lines_lost=") {
		lines.Scan()
	}
	_ = unread.Close()
	queue.Close()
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
		s.Lobby = lobby.New(func(match.Outcome, store.Match) ([]store.Rating, error) { panic("boom") }, s.Seed, s.Log)
	})
	login := f.as("ann")
	ann, bob := f.pair(login, f.as("bob"))
	bob.Type("qy")
	ann.Await("THE MATCH CRASHED")
	_ = ann.Client.Close()
	f.play(login, "").Await("LOBBY")
	ann.Until("the panic to be logged", func() bool { return strings.Contains(f.logged(), "boom") })
}

func TestAThousandDroppedConnectionsLeaveNothing(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.PerAddress = 1000 })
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
	goroutines := runtime.NumGoroutine()
	files := descriptors()
	memory := heap()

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
