package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"pong/engine"
	"pong/server/lobby"
	"pong/store"
	"pong/tools/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fixture is a server on loopback.
type fixture struct {
	*Server
	t       *testing.T
	address string
	network *rig.Network // nil on loopback
	stop    func()

	logMu sync.Mutex
	log   strings.Builder
}

func (f *fixture) Write(p []byte) (int, error) {
	f.logMu.Lock()
	defer f.logMu.Unlock()
	return f.log.Write(p)
}

func (f *fixture) logged() string {
	f.logMu.Lock()
	defer f.logMu.Unlock()
	return f.log.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T, adjust ...func(*Server)) *fixture {
	t.Helper()
	return startOn(t, must(net.Listen("tcp", "127.0.0.1:0")), adjust...)
}

// simulate runs a test on a network in memory and a fake clock, so that the machine's load cannot change what it measures.
func simulate(t *testing.T, test func(*testing.T, *fixture), adjust ...func(*Server)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		network := rig.NewNetwork(t)
		f := startOn(t, network, adjust...)
		f.network = network
		test(t, f)
	})
}

func startOn(t *testing.T, listener net.Listener, adjust ...func(*Server)) *fixture {
	t.Helper()
	f, players := &fixture{t: t}, must(store.OpenPlayers(t.TempDir()))
	var games atomic.Uint64
	seed := func() uint64 { return games.Add(1) } // By chance, a match could outlast a test's patience.
	f.Server = &Server{HostKey: rig.NewKey(), Limits: DefaultLimits(), Log: slog.New(slog.NewTextHandler(f, nil)), Players: players, Seed: seed}
	f.Lobby = lobby.New(RecordIn(players), seed, f.Log)
	for _, change := range adjust {
		change(f.Server)
	}
	f.address = listener.Addr().String()
	ctx, cancel := context.WithCancelCause(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { f.Serve(ctx, listener) })
	f.stop = func() {
		cancel(errors.New("shutting down"))
		serving.Wait()
	}
	t.Cleanup(func() {
		f.stop()
		if err := players.Close(); err != nil {
			t.Error(err)
		}
	})
	return f
}

func (f *fixture) as(name string) rig.Login {
	return rig.Login{Address: f.address, User: name, Key: rig.NewKey(), Network: f.network}
}

// client is a player's terminal.
type client struct {
	*rig.Screen
	rig.Remote
	closed chan struct{}
}

func (f *fixture) play(login rig.Login, command string, env ...string) *client {
	f.t.Helper()
	remote, err := login.Play(80, 24, command, env...)
	if err != nil {
		f.t.Fatal(err)
	}
	return f.attach(remote)
}

func (f *fixture) attach(remote rig.Remote) *client {
	c := &client{rig.NewScreen(f.t, 80, 24, remote.Keys, true), remote, make(chan struct{})}
	go func() {
		defer close(c.closed)
		_, _ = io.Copy(c.Screen, remote.Frames)
	}()
	f.t.Cleanup(func() { _ = remote.Client.Close() })
	return c
}

// pair starts a quick match, with the first on the left.
func (f *fixture) pair(left, right rig.Login) (a, b *client) {
	f.t.Helper()
	a = f.play(left, "quick")
	a.Await("Looking for an opponent")
	b = f.play(right, "quick")
	a.Await(" ms ")
	b.Await(" ms ")
	return a, b
}

// awaitPoints waits until the only public match has had some points.
func (f *fixture) awaitPoints(c *client, points int) {
	f.t.Helper()
	c.Until("points", func() bool {
		frame := f.Lobby.Live()[0].Match.Frame()
		return frame.Score(engine.Left)+frame.Score(engine.Right) >= points
	})
}

// run runs a command with no PTY.
func (f *fixture) run(login rig.Login, command string) (string, error) {
	f.t.Helper()
	conn := must(login.Dial())
	defer conn.Close()
	output, err := must(conn.NewSession()).CombinedOutput(command)
	return string(output), err
}

// expectGoodbye waits for the session to end with the terminal restored and a reason on the main screen.
func (c *client) expectGoodbye(t *testing.T, reason string) {
	t.Helper()
	c.Await("pong: " + reason)
	<-c.closed
	if modes := c.Modes(); modes != nil {
		t.Errorf("modes %v are left changed", modes)
	}
}

func expectRefusal(t *testing.T, login rig.Login, reason string) {
	t.Helper()
	conn, err := login.Dial()
	if err == nil {
		_ = conn.Close()
	}
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want %q", err, reason)
	}
}

// onlyPublic offers one key and signs with another, as someone who has copied a public key must.
type onlyPublic struct {
	ssh.Signer
	offered ssh.PublicKey
}

func (k onlyPublic) PublicKey() ssh.PublicKey { return k.offered }
