package server

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

var errFlood = errors.New("too much input: the limit is 32 KB a second")

// connection is one logged-in client. It may open sessions, and ask for nothing else.
type connection struct {
	server *Server
	ssh    *ssh.ServerConn
	ticket *ticket

	end      context.CancelCauseFunc // ends every session, and soon after the connection
	input    *rate.Limiter
	diskWork *rate.Limiter // such as saving a name or fetching a replay
	tasks    sync.WaitGroup
	sessions atomic.Int32
}

func (s *Server) serveConnection(ctx context.Context, t *ticket) {
	tcp := t.conn
	defer tcp.Close()
	defer s.logPanic()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	finished := closeLate(ctx, tcp)
	defer finished()

	conn, channels, requests, err := ssh.NewServerConn(tcp, (&login{server: s, from: t.from}).config())
	if err != nil {
		s.Log.Debug("login failed", "address", tcp.RemoteAddr(), "error", err)
		return
	}
	c := &connection{
		server: s, ssh: conn, ticket: t, end: end,
		input:    rate.NewLimiter(inputRate, inputBurst),
		diskWork: rate.NewLimiter(1, 10),
	}
	defer c.tasks.Wait()
	defer end(net.ErrClosed)

	for channels != nil || requests != nil {
		select {
		case request, open := <-requests:
			if !open {
				requests = nil
				continue
			}
			c.chargeRequest(request.Payload)
			_ = request.Reply(false, nil)
		case offer, open := <-channels:
			if !open {
				channels = nil
				continue
			}
			c.acceptSession(ctx, offer)
		}
	}
}

// closeLate closes a connection a little after the context ends, unless finished is called
// first. Only closing frees a handshake or a write that is stuck.
func closeLate(ctx context.Context, conn io.Closer) (finished func()) {
	done := make(chan struct{})
	context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(farewellTime):
			_ = conn.Close()
		}
	})
	return func() { close(done) }
}

func (c *connection) acceptSession(ctx context.Context, offer ssh.NewChannel) {
	c.chargeRequest(offer.ExtraData())
	if offer.ChannelType() != "session" {
		_ = offer.Reject(ssh.Prohibited, "pong offers the game and nothing else")
		return
	}
	if c.sessions.Load() >= sessionsPerConnection {
		_ = offer.Reject(ssh.ResourceShortage, "too many sessions on one connection")
		return
	}
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	c.sessions.Add(1)
	c.spawn(func() {
		defer c.sessions.Add(-1)
		newSession(c, channel).answer(ctx, requests)
	})
}

// spawn runs a part of the connection on a goroutine of its own.
func (c *connection) spawn(task func()) { c.tasks.Go(func() { c.guard(task) }) }

// guard runs a part of the connection. If the part panics, the connection ends.
func (c *connection) guard(task func()) {
	returned := false
	defer func() {
		if !returned {
			c.end(net.ErrClosed)
		}
	}()
	defer c.server.logPanic()
	task()
	returned = true
}

func (c *connection) charge(bytes int) {
	if !c.input.AllowN(time.Now(), bytes) {
		c.end(errFlood)
	}
}

func (c *connection) chargeRequest(payload []byte) { c.charge(64 + len(payload)) }
