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

var (
	errTooManyEdits = errors.New("too many changes: wait a moment")
	errNoAccount    = errors.New("that needs an account: connect with an SSH key")
)

// key returns the fingerprint of the key that was proven, or "" for a guest.
func (c *connection) key() string { return c.ssh.Permissions.Extensions[provenKey] }

func (c *connection) network() string { return c.ticket.from.network.String() }

// identify finds the account of the key that was proven, or else makes the visitor a guest.
func (c *connection) identify(mailbox *tui.Mailbox) (scene.Player, lobby.Identity) {
	player := scene.Player{
		Settings: config.Defaults(), Seed: c.server.Seed, Records: store.Guest(),
		Save: func(config.Changes) error { return errors.New("guests' settings last for one visit") },
	}
	who := lobby.Identity{Token: c.key(), HasKey: c.key() != "", Network: c.network()}
	if !who.HasKey { // This is the best that a guest has to claim a seat with.
		who.Token = fmt.Sprintf("%s %q", who.Network, c.ssh.User())
	} else if !c.server.isHosted() {
		if err := c.openAccount(&player, &who, mailbox); err != nil {
			c.server.Log.Warn("no account", "key", c.key(), "error", err)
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
	id, name, err := c.ownAccount()
	if err != nil {
		return err
	}
	profile := c.server.Players.Profile(id)
	changes, err := profile.Settings()
	if err != nil {
		return err
	}
	if settings, err := player.Settings.With(changes); err != nil { // Two of their windows saved keys that clash.
		mailbox.Warn("your saved settings were not used: " + err.Error())
	} else {
		player.Settings = settings
	}
	who.Account = id
	who.Token = id
	who.Name = name
	player.Records = profile
	player.Save = func(changes config.Changes) error {
		if !c.diskWork.Allow() {
			return errTooManyEdits
		}
		return profile.SaveSettings(changes)
	}
	return nil
}

// ownAccount finds or makes the account of the key that was proven.
func (c *connection) ownAccount() (id, name string, err error) {
	if c.key() == "" {
		return "", "", errNoAccount
	}
	id = c.server.Players.AccountOf(c.key())
	name, err = c.findOrRegister(id, c.ssh.User())
	return id, name, err
}

func (c *connection) findOrRegister(id, wish string) (name string, err error) {
	if card := c.server.Players.Card(id); card.Name != "" {
		return card.Name, nil
	}
	if !c.ticket.from.newAccounts.Allow() {
		return "", errors.New("too many new keys from one address")
	}
	return c.server.Players.Register(id, wish, c.server.Limits.Accounts)
}

// account is a visitor's own, as they can change it. A guest's has no ID.
type account struct {
	conn *connection
	id   string
}

func (a account) mayEdit() error {
	switch {
	case a.id == "":
		return errNoAccount
	case !a.conn.diskWork.Allow():
		return errTooManyEdits
	}
	return nil
}

func (a account) Rename(wish string) error {
	if err := a.mayEdit(); err != nil {
		return err
	}
	_, err := a.conn.server.rename(a.id, wish)
	return err
}

func (s *Server) rename(id, wish string) (name string, err error) {
	name, err = s.Players.Rename(id, wish)
	if err == nil {
		s.Log.Info("renamed", "key", id, "name", name)
		s.Lobby.Rename(id, name)
	}
	return name, err
}

func (a account) SetMuted(other string, muted bool) error {
	if a.id == "" {
		return nil
	}
	if err := a.mayEdit(); err != nil {
		return err
	}
	return a.conn.server.Players.Profile(a.id).SetMuted(other, muted)
}

// RecordIn returns a recorder that keeps a standing server's results.
func RecordIn(players *store.Players) lobby.Recorder {
	return func(_ match.Outcome, m store.Match) ([]store.Rating, error) { return players.Record(m) }
}
