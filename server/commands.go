package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pong/engine"
	"pong/server/lobby"
	"pong/server/online"
	"pong/store"
	"pong/tui/report"
	"pong/tui/scene"
)

// This file is what can follow the host on an ssh line.

// listLength is the most lines in the leaderboard and the results.
const listLength = 50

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
	case slices.Contains([]string{"leaderboard", "who", "results"}, name) && (argument == "" || asJSON):
		return s.printList(name, asJSON)
	case name == "replay":
		return s.sendReplay(ctx, presence, argument)
	case name == "link":
		return s.linkKey(argument)
	case name == "join" && argument != "":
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

func (s *session) printList(name string, asJSON bool) error {
	server := s.conn.server
	var list any
	var lines []string
	switch name {
	case "leaderboard":
		cards := server.Players.Board(store.Ladder, "")
		cards = append([]*store.Card{}, cards[:min(len(cards), listLength)]...)
		list = cards
		lines = report.Leaderboard(cards)
	case "who":
		list, lines = server.who()
	default:
		list, lines = server.results()
	}
	if asJSON {
		text, err := json.MarshalIndent(list, "", "  ")
		if err != nil {
			return err
		}
		lines = strings.Split(string(text), "\n")
	}
	s.print(s.channel, lines...)
	return nil
}

// onlinePerson is one entry of "who --json".
type onlinePerson struct {
	Name   string         `json:"name"`
	Rating int            `json:"rating,omitempty"`
	State  lobby.Activity `json:"state"`
	IsBot  bool           `json:"bot,omitempty"`
}

func (s *Server) who() (people []onlinePerson, lines []string) {
	people = []onlinePerson{}
	for _, person := range s.Lobby.News().People {
		card := s.Players.Card(person.ID)
		people = append(people, onlinePerson{person.Name, card.Rating, person.Activity, card.IsBot})
		rating := "-"
		if card.Name != "" {
			rating = strconv.Itoa(card.Rating)
		}
		lines = append(lines, fmt.Sprintf("%s %5s  %s", report.Padded(person.Name), rating, person.Activity))
	}
	if lines == nil {
		lines = []string{"Nobody is here."}
	}
	return people, lines
}

// results puts the newest first.
func (s *Server) results() (matches []store.Played, lines []string) {
	matches = []store.Played{}
	history := s.Players.History()
	for _, played := range slices.Backward(history[max(0, len(history)-listLength):]) {
		played = s.Players.AsOfNow(played)
		matches = append(matches, played)
		who, score := report.Played(played)
		line := fmt.Sprintf("%4d  %s  %s %s", played.ID, played.Played.Format("2006-01-02 15:04"), strings.TrimPrefix(who, "★ "), score)
		if played.Knockout > 0 {
			line += fmt.Sprintf(", champion of %d", played.Knockout)
		}
		if played.ReplayBytes > 0 {
			line += "  (replay)"
		}
		lines = append(lines, line)
	}
	if lines == nil {
		lines = []string{"No matches yet."}
	}
	return matches, lines
}

func (s *session) sendReplay(ctx context.Context, presence *online.Presence, number string) error {
	id, err := strconv.ParseUint(number, 10, 64)
	if err != nil {
		return refusal{errors.New(`replay needs a number from "results"`)}
	}
	if !s.conn.edits.Allow() {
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

func (s *session) linkKey(code string) error {
	own := account{conn: s.conn}
	if key := s.conn.key(); key != "" {
		own.id = s.conn.server.Players.AccountOf(key)
		if _, err := s.conn.findOrRegister(own.id, s.conn.ssh.User()); err != nil {
			return refusal{err}
		}
	}
	if code == "" {
		code, err := own.NewLinkCode()
		if err != nil {
			return refusal{err}
		}
		s.print(s.channel, "Within five minutes, add this to an ssh line that uses your other key:", "link "+code)
		return nil
	}
	code, isForced := strings.CutSuffix(code, " --force")
	if card := s.conn.server.Players.Card(own.id); card.Games > 0 && !isForced {
		return refusal{fmt.Errorf("this key would give up %s and the records of %d games, for good: "+
			"get the code with this key and give it with the other, or else add --force", card.Name, card.Games)}
	}
	name, err := own.link(code)
	if err != nil {
		return refusal{err}
	}
	s.print(s.channel, "This key now plays as "+name+".")
	return nil
}
