package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pong/engine"
	"pong/server/lobby"
	"pong/server/online"
	"pong/store"
	"pong/tui/scene"
)

// This file is what can follow the host on an ssh line.

var errBanned = errors.New("you are banned from this server")

// dispatch matches the command against a fixed list. It is never run, nor taken for a path.
func (s *session) dispatch(ctx context.Context) error {
	server := s.conn.server
	words := strings.Fields(strings.ToLower(s.command))
	asJSON := len(words) == 2 && words[1] == "--json"
	name, argument := "", ""
	if len(words) > 0 {
		name = words[0]
		argument = strings.Join(words[1:], " ")
	}
	presence := &online.Presence{}
	switch game, isGame := engine.FindGame(name); {
	case server.isHosted() && name == "":
		presence.Role = online.Invited
		return s.play(ctx, presence, presence.Introduce(server.Room))
	case server.isHosted():
		return refusal{errors.New("a hosted game takes no command")}
	case s.isBanned():
		return refusal{errBanned}
	case slices.Contains([]string{"help", "--help", "-h"}, name):
		s.print(s.channel, helpLines()...)
		return nil
	case slices.Contains([]string{"leaderboard", "who", "results"}, name):
		if argument != "" && !asJSON {
			return refusal{errors.New(name + " takes nothing but --json")}
		}
		return s.printList(name, asJSON)
	case name == "replay":
		return s.sendReplay(ctx, presence, argument)
	case name == "link":
		return s.linkKey(argument)
	case name == "join":
		if argument == "" {
			return refusal{errors.New("join needs the room's code")}
		}
		return s.play(ctx, presence, presence.Join(argument))
	case argument != "":
	case name == "":
		return s.play(ctx, presence, presence.Home)
	case name == "quick":
		return s.play(ctx, presence, presence.Quick)
	case name == "bot":
		return s.playBot(ctx)
	case name == "watch":
		presence.Role = online.Screen
		return s.play(ctx, presence, presence.Wall)
	case isGame:
		return s.play(ctx, presence, scene.PlayGame(game))
	}
	return refusal{errors.New(`that is not a command here: "help" lists them`)}
}

func (s *session) isBanned() bool {
	players := s.conn.server.Players
	return players != nil && players.IsBanned(players.AccountOf(s.conn.key()), s.conn.network())
}

func helpLines() []string {
	lines := []string{
		"With a terminal (ssh -t):",
		"  (nothing)     The lobby",
		"  quick         Play whoever comes next",
		"  join CODE     Enter a private room",
		"  watch         A wall screen, which follows the best match",
	}
	for _, game := range engine.Games() {
		lines = append(lines, fmt.Sprintf("  %-12s  %s", game.Command, game.Summary))
	}
	return append(lines,
		"As text:",
		"  leaderboard, who, results    Each takes --json",
		"  replay N > FILE              Fetch a replay from results; with -t, watch it",
		"  link [CODE]                  Get a code, and give it with your other key",
		"  bot                          The protocol for bots: see pong bot --help",
	)
}

func (s *session) sendReplay(ctx context.Context, presence *online.Presence, number string) error {
	id, err := strconv.ParseUint(number, 10, 64)
	if err != nil {
		return refusal{errors.New(`replay needs a number from "results"`)}
	}
	if !s.conn.diskWork.Allow() {
		return refusal{lobby.ErrTooFast}
	}
	recorded, err := s.conn.server.Players.Replay(id)
	if errors.Is(err, store.ErrNoReplay) {
		return refusal{fmt.Errorf(`no replay has the number %d: see "results"`, id)}
	}
	if err != nil {
		return err
	}
	if s.hasPTY {
		return s.play(ctx, presence, scene.Watch(recorded))
	}
	file, err := recorded.Encode()
	if err == nil {
		_, err = s.channel.Write(file)
	}
	return err
}
