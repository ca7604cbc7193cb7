package server

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
)

// This file is what an operator can ask of a running server.

// Status is how a server is doing, for monitoring.
type Status struct {
	UptimeSeconds int                 `json:"uptime_seconds"`
	Sessions      int                 `json:"sessions"`
	MaxSessions   int                 `json:"max_sessions"`
	People        int                 `json:"people"`
	LiveMatches   int                 `json:"live_matches"` // that are public
	Knockouts     int                 `json:"knockouts"`
	Accounts      int                 `json:"accounts"`
	FrameRate     int                 `json:"frame_rate"` // the most that a player is given just now
	Goroutines    int                 `json:"goroutines"`
	Bans          map[string][]string `json:"bans"` // the networks that are banned with each name
}

// Status says how the server is doing now.
func (s *Server) Status() Status {
	news := s.Lobby.News()
	status := Status{
		UptimeSeconds: int(time.Since(s.Started).Seconds()), Sessions: s.Lobby.Online(), MaxSessions: s.Limits.Players,
		People: len(news.People), LiveMatches: len(news.Live), Accounts: s.Players.Accounts(),
		FrameRate: int(time.Second / max(match.FrameTime, s.pace.interval())), Goroutines: runtime.NumGoroutine(), Bans: s.Players.Bans(),
	}
	for _, knockout := range news.Knockouts {
		if knockout.Stage != lobby.Finished {
			status.Knockouts++
		}
	}
	return status
}

// Connected is one session, as the operator sees it.
type Connected struct {
	Name    string         `json:"name"`
	State   lobby.Activity `json:"state"`
	Address string         `json:"address"`
	Account string         `json:"account,omitempty"`
}

// Connected lists the sessions by name.
func (s *Server) Connected() []Connected {
	all := []Connected{}
	for _, session := range s.Lobby.Sessions() {
		if session.IsScreen {
			session.Activity = "screen"
		}
		all = append(all, Connected{session.Name, session.Activity, strings.TrimSuffix(session.Network, "/32"), session.Account})
	}
	slices.SortFunc(all, func(a, b Connected) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// find returns the ID of an account, or of a guest who is here, and their name as it is written.
func (s *Server) find(name string) (id, shown string, err error) {
	if card, found := s.Players.Named(name); found {
		return card.Account, card.Name, nil
	}
	for _, session := range s.Lobby.Sessions() {
		if strings.EqualFold(session.Name, name) {
			return session.ID, session.Name, nil
		}
	}
	return "", "", fmt.Errorf("nobody is called %q", name)
}

// dismiss ends some sessions, and returns how many.
func (s *Server) dismiss(chosen func(lobby.Session) bool, reason string) (count int) {
	for _, session := range s.Lobby.Sessions() {
		if chosen(session) {
			session.Dismiss(refusal{errors.New(reason)})
			count++
		}
	}
	return count
}

// Kick ends a person's sessions, which forfeits any match. They can come back.
func (s *Server) Kick(name string) (done string, err error) {
	id, name, err := s.find(name)
	if err != nil {
		return "", err
	}
	if s.dismiss(func(session lobby.Session) bool { return session.ID == id }, "the operator has disconnected you") == 0 {
		return "", fmt.Errorf("%s is not connected", name)
	}
	s.Log.Info("kicked", "name", name)
	return "Disconnected " + name + ".", nil
}

// Ban shuts out an account with all its keys, and if asked, the addresses that it is connected from.
func (s *Server) Ban(name string, withAddress bool) (done string, err error) {
	id, name, err := s.find(name)
	if err != nil {
		return "", err
	}
	isTheirs := func(session lobby.Session) bool { return session.ID == id || session.ID == store.BotOf(id) }
	var networks []string
	for _, session := range s.Lobby.Sessions() {
		if withAddress && isTheirs(session) && !slices.Contains(networks, session.Network) {
			networks = append(networks, session.Network)
		}
	}
	switch {
	case withAddress && networks == nil:
		return "", fmt.Errorf("%s is not connected, and addresses are not stored: ban them without --address", name)
	case !withAddress && s.Players.Card(id).Name == "":
		return "", fmt.Errorf("%s is a guest, with no key to ban: add --address", name)
	}
	if err := s.Players.Ban(id, networks); err != nil {
		return "", err
	}
	count := s.dismiss(func(session lobby.Session) bool {
		return isTheirs(session) || slices.Contains(networks, session.Network)
	}, errBanned.Error())
	s.Lobby.Forget(id)
	s.Log.Info("banned", "name", name, "networks", networks)
	return fmt.Sprintf("Banned %s. Sessions ended: %d.", strings.Join(append([]string{name}, networks...), " and "), count), nil
}

// Unban lifts a ban on a name, and on the addresses that were banned with it.
func (s *Server) Unban(name string) (done string, err error) {
	id := strings.ToLower(name) // A guest's is their name.
	if card, found := s.Players.Named(name); found {
		id = card.Account
		name = card.Name
	}
	wasBanned, err := s.Players.Unban(id)
	if err != nil {
		return "", err
	}
	if !wasBanned {
		return "", fmt.Errorf("%q is not banned", name)
	}
	s.Lobby.Rename(id, name) // A bracket has it back.
	s.Log.Info("unbanned", "name", name)
	return "The ban is lifted.", nil
}

// Rename gives an account another name.
func (s *Server) Rename(name, wish string) (done string, err error) {
	card, found := s.Players.Named(name)
	if !found {
		return "", fmt.Errorf("no account is called %q", name)
	}
	renamed, err := s.rename(card.Account, wish)
	return card.Name + " is now " + renamed + ".", err
}
