// Package server is the SSH edge: logins, limits, and a connection as a terminal.
// It offers the game and nothing else: no shell, forwarding, subsystem or file.
package server

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"pong/server/lobby"
	"pong/store"
)

// farewellTime is how long terminals have to be restored before their connections are cut.
const farewellTime = 3 * time.Second

// Server is either a standing server, with Players, or a hosted game, with an Invitation.
type Server struct {
	HostKey ssh.Signer
	Limits  Limits
	Log     *slog.Logger
	Lobby   *lobby.Lobby
	Seed    func() uint64 // for the games that visitors play alone

	Players    *store.Players
	Authorized *AuthorizedKeys // nil lets everyone in

	Invitation string // the only user name that gets in
	Room       string // the code of the room that it leads to

	Started time.Time

	linkCodes linkCodes
	bots      atomic.Int64
	guests    atomic.Int64
	pace      pace
}

func (s *Server) isHosted() bool { return s.Invitation != "" }

// Serve accepts connections until the context ends. It then tells each player
// the context's cause, and returns once they have gone and all results are saved.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	// Matches stop before players are sent away, so that nobody forfeits by it.
	sessions, endSessions := context.WithCancelCause(context.WithoutCancel(ctx))
	var connections sync.WaitGroup
	defer func() {
		s.Lobby.Close()
		endSessions(context.Cause(ctx))
		connections.Wait()
	}()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()

	gate := &gate{limits: s.Limits, addresses: map[netip.Prefix]*address{}}
	refusing := make(chan struct{}, 64)
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // Most likely it is out of descriptors, which passes.
			s.Log.Error("cannot accept", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		ticket, err := gate.admit(conn)
		if err == nil {
			connections.Go(func() {
				defer ticket.giveBack()
				s.serveConnection(sessions, ticket)
			})
			continue
		}
		select {
		case refusing <- struct{}{}:
			s.Log.Warn("refused", "address", conn.RemoteAddr(), "reason", err)
			connections.Go(func() {
				refuse(conn, err)
				<-refusing
			})
		default: // A flood gets no explanations.
			_ = conn.Close()
		}
	}
}

// logPanic, when deferred, lets a panic end one connection and not the server.
func (s *Server) logPanic() {
	if cause := recover(); cause != nil {
		s.Log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
	}
}

// refuse sends SSH_MSG_DISCONNECT before any key exchange (RFC 4253, sections 6
// and 11.1). It costs no cryptography, and clients show the reason.
func refuse(conn net.Conn, reason error) {
	defer conn.Close()
	const disconnect, tooManyConnections = 1, 12
	payload := append([]byte{disconnect}, ssh.Marshal(struct {
		Code              uint32
		Message, Language string
	}{Code: tooManyConnections, Message: "pong: " + reason.Error()})...)
	padding := 8 + (8-(5+len(payload))%8)%8
	packet := binary.BigEndian.AppendUint32([]byte(serverVersion+"\r\n"), uint32(1+len(payload)+padding))
	packet = slices.Concat(packet, []byte{byte(padding)}, payload, make([]byte, padding))

	_ = conn.SetDeadline(time.Now().Add(time.Second))
	if _, err := conn.Write(packet); err == nil {
		_, _ = io.CopyN(io.Discard, conn, 16<<10) // Closing with its greeting unread would reset the connection.
	}
}
