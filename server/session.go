package server

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"pong/tui"
	"pong/tui/terminal"
)

// refusal is an error that is the visitor's to read. Any other is for the log alone.
type refusal struct{ error }

// session is one SSH session, from its requests to its exit status. It counts as a player while it runs.
type session struct {
	conn    *connection
	channel ssh.Channel
	device  *device
	end     context.CancelCauseFunc

	// The requests set these before the session runs.
	env     map[string]string
	hasPTY  bool
	command string
}

func newSession(c *connection, channel ssh.Channel) *session {
	return &session{conn: c, channel: channel, device: &device{Channel: channel, charge: c.charge}, env: map[string]string{}}
}

// answer replies to requests until the channel closes, and runs the session at the first shell or command.
func (s *session) answer(ctx context.Context, requests <-chan *ssh.Request) {
	ctx, s.end = context.WithCancelCause(ctx)
	defer s.end(net.ErrClosed)
	running := false
	for request := range requests {
		s.conn.chargeRequest(request.Payload)
		granted := false
		if request.Type == "window-change" {
			granted = s.setSize(request.Payload)
		} else if !running {
			granted = s.prepare(request)
		}
		_ = request.Reply(granted, nil)
		if granted && (request.Type == "shell" || request.Type == "exec") {
			running = true
			s.conn.spawn(func() { s.run(ctx) })
		}
	}
}

func (s *session) prepare(request *ssh.Request) (granted bool) {
	switch request.Type {
	case "pty-req":
		return s.setPTY(request.Payload)
	case "env":
		return s.setEnv(request.Payload)
	case "exec":
		var exec struct{ Command string }
		err := ssh.Unmarshal(request.Payload, &exec)
		s.command = exec.Command
		return err == nil
	}
	return request.Type == "shell"
}

func (s *session) setSize(payload []byte) bool {
	var size windowSize
	if ssh.Unmarshal(payload, &size) != nil {
		return false
	}
	s.device.resize(size)
	return true
}

func (s *session) setPTY(payload []byte) bool {
	var pty struct {
		Term                      string
		Cols, Rows, Width, Height uint32
		Modes                     string
	}
	if ssh.Unmarshal(payload, &pty) != nil {
		return false
	}
	s.hasPTY = true
	s.env["TERM"] = pty.Term
	s.device.resize(windowSize{pty.Cols, pty.Rows, pty.Width, pty.Height})
	return true
}

// setEnv keeps only what describes the terminal, and only for terminal.Detect to read.
func (s *session) setEnv(payload []byte) bool {
	var env struct{ Name, Value string }
	if ssh.Unmarshal(payload, &env) != nil || !slices.Contains([]string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"}, env.Name) {
		return false
	}
	s.env[env.Name] = env.Value
	return true
}

func (s *session) run(ctx context.Context) {
	finished := closeLate(ctx, s.conn.ssh)
	defer finished()
	defer s.channel.Close()
	err := s.conn.ticket.startSession()
	if err != nil {
		s.conn.server.Log.Warn("refused", "address", s.conn.ssh.RemoteAddr(), "reason", err)
		err = refusal{err}
	} else {
		defer s.conn.ticket.endSession()
		err = s.dispatch(ctx)
	}
	status := s.sayGoodbye(ctx, err)
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{status}))
}

// sayGoodbye tells the visitor why their session ended, if they need telling, and returns its exit status.
func (s *session) sayGoodbye(ctx context.Context, err error) (status uint32) {
	_, refused := errors.AsType[refusal](err)
	switch {
	case err == nil, errors.Is(err, tui.ErrInterrupted):
		return 0
	case errors.Is(err, terminal.ErrGone), errors.Is(err, net.ErrClosed):
	case refused, errors.Is(err, errIdle), errors.Is(err, errFlood):
		s.print(s.channel.Stderr(), "pong: "+err.Error())
	case errors.Is(err, context.Cause(ctx)): // The server is stopping, through no fault of theirs.
		s.print(s.channel.Stderr(), "pong: "+err.Error())
		return 0
	default:
		s.conn.server.Log.Error("session failed", "address", s.conn.ssh.RemoteAddr(), "error", err)
		s.print(s.channel.Stderr(), "pong: something went wrong on the server")
	}
	return 1
}

// print writes lines outside the game. With a PTY there is one stream, and the client's terminal is raw.
func (s *session) print(to io.Writer, lines ...string) {
	newline := "\n"
	if s.hasPTY {
		to = s.channel
		newline = "\r\n"
	}
	_, _ = io.WriteString(to, strings.Join(lines, newline)+newline)
}
