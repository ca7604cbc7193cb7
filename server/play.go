package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"pong/server/lobby"
	"pong/server/online"
	"pong/tui"
	"pong/tui/scene"
	"pong/tui/terminal"
)

var errIdle = errors.New("disconnected after no input")

// play runs the game on the visitor's terminal, from the given scene.
func (s *session) play(ctx context.Context, presence *online.Presence, first scene.Start) error {
	server := s.conn.server
	if !s.hasPTY {
		return refusal{errors.New("the game needs a terminal: connect with ssh -t")}
	}
	profile, err := terminal.Detect(func(name string) string { return s.env[name] })
	if err != nil {
		return refusal{err}
	}
	mailbox := tui.NewMailbox()
	link := s.conn.newLink(mailbox.WakeForFrame)
	s.device.link = link
	player, who := s.conn.identify(mailbox)
	who.IsScreen = presence.Role == online.Screen
	visitor, err := s.enterLobby(who, mailbox.Wake)
	if err != nil {
		return err
	}
	defer visitor.Drop()
	stopPings := link.watch(s.conn, visitor.SetSilent)
	defer stopPings()
	stopIdleTimer := s.endWhenIdle(visitor)
	defer stopIdleTimer()

	presence.Visitor = visitor
	presence.CodeGuesses = s.conn.ticket.from.codeGuesses
	presence.MessageLimit = s.conn.ticket.from.chat
	if !server.isHosted() {
		presence.Club = &online.Club{Players: server.Players, Account: account{s.conn, who.Account}}
		presence.Muted, err = player.Records.Muted()
		mailbox.WarnIf("cannot read whom you have muted", err)
	}

	term, err := terminal.OpenDirect(s.device, profile)
	if err != nil {
		return err
	}
	env := &scene.Env{Mailbox: mailbox, Link: link, Player: player, Place: scene.AtShell()}
	err = tui.Run(ctx, term, tui.Options{Mailbox: mailbox, Link: link}, env.Begin(presence.Begin(first)))
	s.logOf(who).Info("left", "reason", err)
	if env.Parting != "" {
		s.print(s.channel, env.Parting)
	}
	_, wasDismissed := errors.AsType[refusal](err)
	if err == nil || errors.Is(err, tui.ErrInterrupted) || errors.Is(err, errIdle) || wasDismissed {
		visitor.Leave() // They are not coming back, so no seat is held.
	}
	return err
}

// enterLobby brings in a person or a bot. Unless it fails, the visitor must be dropped in the end.
func (s *session) enterLobby(who lobby.Identity, wake func()) (*lobby.Visitor, error) {
	who.Dismiss = s.end
	visitor := s.conn.server.Lobby.Enter(who, s.device.link, wake)
	if s.isBanned() { // The ban may have come too late for dispatch, and too early to find them in the lobby.
		visitor.Drop()
		return nil, refusal{errBanned}
	}
	s.logOf(who).Info("joined")
	return visitor, nil
}

func (s *session) logOf(who lobby.Identity) *slog.Logger {
	return s.conn.server.Log.With("name", who.Name, "key", who.Account, "address", s.conn.ssh.RemoteAddr())
}

// endWhenIdle ends the session once the visitor has had no input, live match or place in the queue for the idle time.
func (s *session) endWhenIdle(visitor *lobby.Visitor) (stop func()) {
	limit := s.conn.server.Limits.IdleTime
	var mu sync.Mutex
	var timer *time.Timer // nil once stopped
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(limit, func() {
		idle := min(s.device.link.sinceInput(), time.Since(visitor.LastOccupied()))
		mu.Lock()
		defer mu.Unlock()
		if idle >= limit {
			s.end(fmt.Errorf("%w for %v", errIdle, limit))
		} else if timer != nil {
			timer.Reset(limit - idle)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}
