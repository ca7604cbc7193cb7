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
	"pong/server/online"
	"pong/tui"
	"pong/tui/report"
	"pong/tui/scene"
	"pong/tui/terminal"
)

var errIdle = errors.New("disconnected after no input")

// dispatch matches the command against a fixed list. It is never run, nor taken for a path.
func (s *session) dispatch(ctx context.Context) error {
	server := s.conn.server
	name, argument, _ := strings.Cut(strings.ToLower(strings.TrimSpace(s.command)), " ")
	presence := &online.Presence{}
	var first scene.Start
	switch game, isGame := engine.FindGame(name); {
	case name == "":
		first = presence.Home
	case server.isHosted():
		return refusal{errors.New("a hosted game takes no command")}
	case name == "leaderboard":
		s.print(s.channel, report.Leaderboard(server.Players.Leaderboard(leaderboardLength))...)
		return nil
	case name == "join" && argument != "":
		first = presence.Join(argument)
	case name == "quick" && argument == "":
		first = presence.Quick
	case isGame && argument == "":
		first = scene.PlayGame(game)
	default:
		return refusal{errors.New("the commands are " + commandList())}
	}
	if !s.hasPTY {
		return refusal{errors.New("the game needs a terminal: connect with ssh -t")}
	}
	return s.play(ctx, presence, first)
}

func commandList() string {
	commands := []string{"quick", "join CODE"}
	for _, game := range engine.Games() {
		commands = append(commands, game.Command)
	}
	return strings.Join(commands, ", ") + " and leaderboard"
}

func (s *session) play(ctx context.Context, presence *online.Presence, first scene.Start) error {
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
	stopIdleTimer := s.endWhenIdle(visitor)
	defer stopIdleTimer()

	presence.Visitor = visitor
	if server.isHosted() {
		presence.Role = online.Invited
		if err := visitor.Join(server.Room); err != nil {
			return refusal{fmt.Errorf("the game is over: %w", err)}
		}
	} else {
		presence.Role = online.Member
		presence.Community = community{s.conn, who.Account}
		presence.CodeGuesses = s.conn.ticket.from.codeGuesses
	}

	term, err := terminal.OpenDirect(s.device, profile)
	if err != nil {
		return err
	}
	log := server.Log.With("name", who.Name, "key", who.Account, "address", s.conn.ssh.RemoteAddr())
	log.Info("joined")
	env := &scene.Env{Mailbox: mailbox, Link: link, Player: player, Place: scene.AtShell()}
	err = tui.Run(ctx, term, tui.Options{Mailbox: mailbox, Link: link}, env.Begin(presence.Begin(first)))
	log.Info("left", "reason", err)
	if env.Parting != "" {
		s.print(s.channel, env.Parting)
	}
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
