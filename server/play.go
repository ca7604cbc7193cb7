package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"pong/engine"
	"pong/server/lobby"
	"pong/tui"
	"pong/tui/report"
	"pong/tui/terminal"
)

var errIdle = errors.New("disconnected after no input")

// dispatch matches the command against a fixed list. It is never run, nor taken for a path.
func (s *session) dispatch(ctx context.Context) error {
	server := s.conn.server
	name, argument, _ := strings.Cut(strings.ToLower(strings.TrimSpace(s.command)), " ")
	start := map[string]tui.Start{
		"": tui.Home, "quick": tui.Quick, "join": tui.Join(argument), "daily": tui.Daily,
		"cpu": tui.Play(engine.Classic, 1), "duel": tui.Play(engine.Classic, 2), "demo": tui.Play(engine.Classic, 0),
		"solo": tui.Play(engine.Solo, 1), "arcade": tui.Play(engine.Arcade, 1), "party": tui.Play(engine.Party, 1),
	}[name]
	switch {
	case server.isHosted() && name != "":
		return refusal{errors.New("a hosted game takes no command")}
	case name == "leaderboard":
		s.print(s.channel, report.Leaderboard(server.Players.Leaderboard(leaderboardLength))...)
		return nil
	case start == nil || (name == "join") != (argument != ""):
		return refusal{errors.New("the commands are quick, join CODE, cpu, duel, solo, arcade, party, daily, demo and leaderboard")}
	case !s.hasPTY:
		return refusal{errors.New("the game needs a terminal: connect with ssh -t")}
	}
	return s.play(ctx, start)
}

func (s *session) play(ctx context.Context, start tui.Start) error {
	server := s.conn.server
	profile, err := terminal.Detect(func(name string) string { return s.env[name] })
	if err != nil {
		return refusal{err}
	}
	mailbox := tui.NewMailbox()
	link := newLink(s.conn.ssh, &server.Limits, &server.pace, mailbox.Wake)
	s.device.link = link

	player, who := s.conn.identify(mailbox)
	visitor := server.Lobby.Enter(who, link, mailbox.Wake)
	defer visitor.Drop()
	s.conn.spawn(func() { link.watch(ctx, visitor.SetSilent) })
	defer s.endWhenIdle(visitor)()
	player.Link, player.Online = link, &tui.Online{Visitor: visitor, CodeGuesses: s.conn.ticket.from.codeGuesses}
	if !server.isHosted() {
		player.Online.Community = community{s.conn, who.Account}
	} else if err := visitor.Join(server.Room); err != nil {
		return refusal{fmt.Errorf("the game is over: %w", err)}
	}

	term, err := terminal.Open(s.device, profile, terminal.Size{Cols: largestCols, Rows: largestRows})
	if err != nil {
		return err
	}
	log := server.Log.With("name", who.Name, "key", who.Account, "address", s.conn.ssh.RemoteAddr())
	log.Info("joined")
	err = tui.Run(ctx, term, player, start)
	log.Info("left", "reason", err)
	if err == nil || errors.Is(err, tui.ErrInterrupted) || errors.Is(err, errIdle) {
		visitor.Leave() // They chose to go, so no seat is held.
	}
	return err
}

// endWhenIdle ends the session once the visitor has had no input, live match or place in the queue for the idle time.
func (s *session) endWhenIdle(visitor *lobby.Visitor) (stop func()) {
	limit := s.conn.server.Limits.IdleTime
	s.device.noteInput()
	var mu sync.Mutex
	var timer *time.Timer // nil once stopped
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(limit, func() {
		idle := min(s.device.sinceInput(), time.Since(visitor.LastOccupied()))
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
