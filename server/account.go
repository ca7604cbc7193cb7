package server

import (
	"errors"
	"fmt"

	"pong/config"
	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
	"pong/tui"
	"pong/tui/scene"
)

const leaderboardLength = 50

var errTooManyEdits = errors.New("too many changes: wait a moment")

// identify finds the account of the key that was proven, or else makes the visitor a guest.
func (c *connection) identify(mailbox *tui.Mailbox) (scene.Player, lobby.Identity) {
	player := scene.Player{
		Settings: config.Defaults(), Seed: c.server.Seed, Records: store.Guest(),
		Save: func(config.Changes) error { return errors.New("guests' settings last for one visit") },
	}
	key := c.ssh.Permissions.Extensions[provenKey]
	who := lobby.Identity{Token: key, HasKey: key != ""}
	if !who.HasKey { // This is the best that a guest has to claim a seat with.
		who.Token = fmt.Sprintf("%s %q", c.ticket.from.network, c.ssh.User())
	} else if !c.server.isHosted() {
		if err := c.openAccount(&player, &who, mailbox); err != nil {
			c.server.Log.Warn("no account", "key", key, "error", err)
			mailbox.Warn("you are playing as a guest: this server cannot take your key just now")
		}
	}
	if who.Account == "" {
		who.Name = fmt.Sprintf("%s%d", store.GuestPrefix, c.server.guests.Add(1))
	}
	player.Saved = player.Settings
	return player, who
}

func (c *connection) openAccount(player *scene.Player, who *lobby.Identity, mailbox *tui.Mailbox) error {
	key := who.Token
	name, err := c.findOrRegister(key)
	if err != nil {
		return err
	}
	profile := c.server.Players.Profile(key)
	changes, err := profile.Settings()
	if err != nil {
		return err
	}
	if settings, err := player.Settings.With(changes); err != nil { // Two of their windows saved keys that clash.
		mailbox.Warn("your saved settings were not used: " + err.Error())
	} else {
		player.Settings = settings
	}
	who.Account = key
	who.Name = name
	player.Records = profile
	player.Save = func(changes config.Changes) error {
		if !c.edits.Allow() {
			return errTooManyEdits
		}
		return profile.SaveSettings(changes)
	}
	return nil
}

func (c *connection) findOrRegister(key string) (name string, err error) {
	name, err = c.server.Players.Name(key)
	if err != nil || name != "" {
		return name, err
	}
	if !c.ticket.from.newAccounts.Allow() {
		return "", errors.New("too many new keys from one address")
	}
	return c.server.Players.Register(key, c.ssh.User(), c.server.Limits.Accounts)
}

// community is a standing server as one visitor can use it.
type community struct {
	conn    *connection
	account string
}

func (c community) Leaderboard() []store.Standing {
	return c.conn.server.Players.Leaderboard(leaderboardLength)
}

func (c community) Rename(wish string) error {
	if !c.conn.edits.Allow() {
		return errTooManyEdits
	}
	server := c.conn.server
	name, err := server.Players.Rename(c.account, wish)
	if err != nil {
		return err
	}
	server.Log.Info("renamed", "key", c.account, "name", name)
	server.Lobby.Rename(c.account, name)
	return nil
}

// RecordIn returns a recorder that keeps a standing server's results.
func RecordIn(players *store.Players) lobby.Recorder {
	return func(_ match.Outcome, entries []store.Entry, stakes store.Stakes) ([]store.Rating, error) {
		return players.Record(entries, stakes)
	}
}
