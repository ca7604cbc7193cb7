package server

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"pong/config"
	"pong/engine/match"
	"pong/internal/plain"
	"pong/server/lobby"
	"pong/store"
	"pong/tui"
)

const leaderboardLength = 50

var errTooManyEdits = errors.New("too many changes: wait a moment")

// identify finds the account of the key that was proven, or else makes the visitor a guest.
func (v *visit) identify(mailbox *tui.Mailbox) (tui.Player, lobby.Identity) {
	player := tui.Player{
		Mailbox: mailbox, Settings: config.Defaults(), Seed: rand.Uint64,
		Save: func(config.Changes) error { return errors.New("guests' settings last for one visit") },
	}
	key := v.conn.Permissions.Extensions[provenKey]
	who := lobby.Identity{Token: key}
	if key == "" { // the best that a guest has to claim a seat with
		who.Token = fmt.Sprintf("%s %q", v.pass.network, v.conn.User())
	} else if v.Players != nil {
		if err := v.logIn(&player, &who); err != nil {
			v.Log.Warn("no account", "key", key, "error", err)
			mailbox.Warn("you are playing as a guest: this server cannot take your key just now")
		}
	}
	if who.Account == "" {
		who.Name = fmt.Sprintf("%s%d", store.GuestPrefix, v.guests.Add(1))
	}
	player.Saved = player.Settings
	return player, who
}

func (v *visit) logIn(player *tui.Player, who *lobby.Identity) error {
	key := who.Token
	name, err := v.Players.Name(key)
	if err == nil && name == "" {
		if !v.pass.accounts.Allow() {
			return errors.New("too many new keys from one address")
		}
		name, err = v.Players.Register(key, plain.Line(v.conn.User(), tui.NameWidth), v.Limits.Accounts)
	}
	if err != nil {
		return err
	}
	profile := v.Players.Profile(key)
	changes, err := profile.Settings()
	if err != nil {
		return err
	}
	settings, err := player.Settings.With(changes)
	if err != nil { // two of their windows saved keys that clash
		player.Mailbox.Warn("your saved settings were not used: " + err.Error())
	} else {
		player.Settings = settings
	}
	who.Account, who.Name = key, name
	player.Records, player.Save = profile, func(changes config.Changes) error {
		if !v.edits.Allow() {
			return errTooManyEdits
		}
		return profile.SaveSettings(changes)
	}
	return nil
}

// community is a standing server as one visitor can use it.
type community struct {
	*connection
	account string
}

func (c community) Leaderboard() ([]store.Standing, error) {
	return c.Players.Leaderboard(leaderboardLength)
}

func (c community) Rename(name string) error {
	if name = plain.Line(name, tui.NameWidth); name == "" {
		return errors.New("a name cannot be empty")
	}
	if !c.edits.Allow() {
		return errTooManyEdits
	}
	if err := c.Players.Rename(c.account, name); err != nil {
		return err
	}
	c.Log.Info("renamed", "key", c.account, "name", name)
	c.Lobby.Rename(c.account, name)
	return nil
}

// RecordIn returns a recorder that keeps a standing server's results.
func RecordIn(players *store.Players) lobby.Recorder {
	return func(_ match.Outcome, entries []store.Entry, rated bool) ([]store.Rating, error) {
		if len(entries) == 0 {
			return nil, nil
		}
		return players.Record(entries, rated)
	}
}
