package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pong/server/lobby"
	"pong/store"
	"pong/tui/report"
)

// This file is the commands that print a list.

// listLength is the most lines in the leaderboard and the results.
const listLength = 50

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
