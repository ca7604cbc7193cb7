package server

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

var errFlood = errors.New("too much input: the limit is 32 KB a second")

// connection is one logged-in client. It may open one session, and ask for nothing else.
type connection struct {
	*Server
	conn  *ssh.ServerConn
	pass  pass
	begin func() // the visit has begun, so the time limit and the pending place are done with

	end   context.CancelCauseFunc
	input *rate.Limiter
	edits *rate.Limiter // of name and settings, each of which is a write to the disk
	tasks sync.WaitGroup
}

func (s *Server) serve(ctx context.Context, tcp net.Conn, p pass) {
	defer tcp.Close()
	defer s.contain()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	// Only closing the connection frees a handshake or a write that is stuck.
	gone := make(chan struct{})
	defer close(gone)
	context.AfterFunc(ctx, func() {
		select {
		case <-gone:
		case <-time.After(farewellTime):
			_ = tcp.Close()
		}
	})

	_ = tcp.SetDeadline(time.Now().Add(s.Limits.LoginTime))
	conn, channels, requests, err := ssh.NewServerConn(tcp, s.loginConfig(p))
	if err != nil {
		s.Log.Debug("login failed", "address", tcp.RemoteAddr(), "error", err)
		return
	}
	c := &connection{Server: s, conn: conn, pass: p, end: end, input: rate.NewLimiter(inputRate, inputBurst), edits: rate.NewLimiter(1, 10)}
	c.begin = func() {
		_ = tcp.SetDeadline(time.Time{})
		p.started()
	}
	defer c.tasks.Wait()
	defer end(net.ErrClosed)

	c.spawn(func() {
		for request := range requests {
			c.chargeRequest(request.Payload)
			_ = request.Reply(false, nil)
		}
	})
	opened := false
	for offer := range channels {
		c.chargeRequest(offer.ExtraData())
		if offer.ChannelType() != "session" || opened {
			_ = offer.Reject(ssh.Prohibited, "pong offers one session and nothing else")
		} else if channel, requests, err := offer.Accept(); err == nil {
			opened = true
			c.spawn(func() { c.session(ctx, channel, requests) })
		}
	}
}

// spawn runs a part of the connection. When any part ends, or panics, the connection is soon over.
func (c *connection) spawn(task func()) {
	c.tasks.Go(func() {
		defer c.end(net.ErrClosed)
		defer c.contain()
		task()
	})
}

func (c *connection) charge(bytes int) {
	if !c.input.AllowN(time.Now(), bytes) {
		c.end(errFlood)
	}
}

func (c *connection) chargeRequest(payload []byte) { c.charge(64 + len(payload)) }

// session answers a session's requests, and starts the visit at the first shell or command.
func (c *connection) session(ctx context.Context, channel ssh.Channel, requests <-chan *ssh.Request) {
	v := &visit{connection: c, device: newDevice(c, channel), env: map[string]string{}}
	started := false
	for request := range requests {
		c.chargeRequest(request.Payload)
		ok, start := false, false
		switch {
		case request.Type == "window-change":
			var size struct{ Cols, Rows, Width, Height uint32 }
			if ok = ssh.Unmarshal(request.Payload, &size) == nil; ok {
				v.device.resize(size.Cols, size.Rows)
			}
		case started:
		case request.Type == "pty-req":
			ok = v.setPTY(request.Payload)
		case request.Type == "env":
			ok = v.setEnv(request.Payload)
		case request.Type == "shell":
			ok, start = true, true
		case request.Type == "exec":
			var exec struct{ Command string }
			ok = ssh.Unmarshal(request.Payload, &exec) == nil
			v.command, start = exec.Command, ok
		}
		_ = request.Reply(ok, nil)
		if start {
			started = true
			c.begin()
			c.spawn(func() { v.run(ctx) })
		}
	}
}

func (v *visit) setPTY(payload []byte) bool {
	var pty struct {
		Term                      string
		Cols, Rows, Width, Height uint32
		Modes                     string
	}
	if ssh.Unmarshal(payload, &pty) != nil {
		return false
	}
	v.hasPTY, v.env["TERM"] = true, pty.Term
	v.device.resize(pty.Cols, pty.Rows)
	return true
}

// setEnv keeps only what describes the terminal, and only for terminal.Detect to read.
func (v *visit) setEnv(payload []byte) bool {
	var env struct{ Name, Value string }
	if ssh.Unmarshal(payload, &env) != nil || !slices.Contains([]string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"}, env.Name) {
		return false
	}
	v.env[env.Name] = env.Value
	return true
}
