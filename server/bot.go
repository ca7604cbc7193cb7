package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pong/engine"
	"pong/engine/bot"
	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
)

// This file is a session in which a visitor's program plays. The program runs on their machine, never here.

const (
	mostBots = 100
	// A bot stays after a match for as long as its result is looked at, or a person may want a rematch.
	botResultTime, botRematchTime = 5 * time.Second, 15 * time.Second
)

func (s *session) playBot(ctx context.Context) error {
	server := s.conn.server
	if s.hasPTY {
		return refusal{errors.New("a bot needs no terminal: connect without -t")}
	}
	who, err := s.identifyBot()
	if err != nil {
		return refusal{err}
	}
	if server.bots.Add(1) > mostBots {
		server.bots.Add(-1)
		return refusal{errors.New("this server has as many bots as it takes: try again later")}
	}
	defer server.bots.Add(-1)
	server.dismiss(func(other lobby.Session) bool { return other.Account == who.Account }, "your bot has connected again from elsewhere")

	woken := make(chan struct{}, 1)
	wake := func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	link := s.conn.newLink(func() {}) // A bot is sent no frames, so none is held for it, and its pings are few.
	s.device.link = link
	live := bot.NewLive(bot.NewConn(s.channel, s.device, lobby.BotSetup().Rules, engine.Left, server.Seed()))
	defer live.Close()
	who.Bot = func(side engine.Side) match.Controller { return live.Playing(side) }
	visitor, err := s.enterLobby(who, wake)
	if err != nil {
		return err
	}
	defer visitor.Drop()
	defer visitor.Leave() // No seat is held for a program.
	stopPings := link.watch(s.conn, func(bool) {})
	defer stopPings()
	s.print(s.channel.Stderr(), "pong: "+who.Name+" is in the lobby, and plays when it is challenged or another bot is free")

	var leave <-chan time.Time
	for {
		switch table := visitor.Table(); {
		case table == nil:
			visitor.Answer(visitor.Offer(), true)
		case !table.State.IsOver():
			leave = nil
		case leave == nil:
			s.print(s.channel.Stderr(), "pong: "+botResult(table))
			leave = time.After(botResultTime)
			if table.Kind == lobby.Challenge && visitor.Offer().Kind == lobby.NoOffer {
				visitor.Rematch()
				leave = time.After(botRematchTime)
			}
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-live.Failed():
			return refusal{fmt.Errorf("%s forfeits: %w", who.Name, live.Fault())}
		case <-leave:
			leave = nil
			visitor.Leave()
		case <-woken:
		}
	}
}

// identifyBot finds the bot's own account, which is beside its owner's.
func (s *session) identifyBot() (lobby.Identity, error) {
	owner, ownerName, err := s.conn.ownAccount()
	if err != nil {
		return lobby.Identity{}, err
	}
	id := store.BotOf(owner)
	name, err := s.conn.findOrRegister(id, ownerName)
	if s.conn.server.Players.IsBanned(id, "") {
		err = errBanned
	}
	return lobby.Identity{Account: id, Token: id, Name: name, HasKey: true, Network: s.conn.network()}, err
}

func botResult(table *lobby.Table) string {
	own, other := table.Seats[table.Side], table.Seats[table.Side.Opposite()]
	frame := table.Match.Frame()
	verdict := "lost to"
	if own.Won {
		verdict = "beat"
	}
	text := fmt.Sprintf("%s %s %s", own.Name, verdict, other.Name)
	if table.Replay != nil {
		frame.Snapshot = table.Replay.At(table.Replay.Length())
	}
	text += fmt.Sprintf(" %d-%d", frame.Score(own.Side), frame.Score(other.Side))
	if own.Rating != nil {
		text += fmt.Sprintf(", and is rated %d", own.Rating.Rating)
	}
	return text
}
