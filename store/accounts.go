package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"pong/internal/recent"
)

// This file is who may use a server's accounts: linked keys, bans, and whom a player has muted.

const (
	mostLinkedKeys = 8
	mostMuted      = 100

	// These start the IDs that are not a person's key.
	botPrefix     = "bot "
	networkPrefix = "network "
)

// The reasons that a key cannot be linked.
var (
	ErrSameAccount = errors.New("this key already belongs to that account")
	ErrKeyInUse    = errors.New("this key is linked to others, so it cannot join another account")
	ErrTooManyKeys = errors.New("an account can have 8 more keys at most")
)

// BotOf returns the ID under which an account's bot is registered.
func BotOf(account string) string { return botPrefix + account }

// AccountOf returns the account that a key opens, which is its own unless it has been linked. It does not wait for a disk.
func (ps *Players) AccountOf(key string) string {
	ps.index.mu.Lock()
	defer ps.index.mu.Unlock()
	return cmp.Or(ps.index.links[key], key)
}

// Link makes a key open another account. What was stored for the key itself stays, but is no longer shown, and its name is free.
func (ps *Players) Link(key, account string) error {
	if ps.AccountOf(key) == account {
		return ErrSameAccount
	}
	return ps.update(func(t tx) error {
		err := t.changePlayer(key, func(state *player) error {
			if state.LinkedTo != "" || state.LinkedKeys > 0 {
				return ErrKeyInUse
			}
			state.LinkedTo = account
			return nil
		})
		if err != nil {
			return err
		}
		return t.changePlayer(account, func(state *player) error {
			state.LinkedKeys++
			switch {
			case state.LinkedTo != "": // It joined another while its code was out.
				return ErrKeyInUse
			case state.LinkedKeys > mostLinkedKeys:
				return ErrTooManyKeys
			}
			return nil
		})
	})
}

// SetMuted adds an account to those whose chat and challenges the player does not want, or takes it off.
func (p *Profile) SetMuted(account string, muted bool) error {
	return p.change(func(_ tx, state *player) error {
		state.Muted = slices.DeleteFunc(state.Muted, func(other string) bool { return other == account })
		if muted {
			state.Muted = recent.Append(state.Muted, account, mostMuted)
		}
		return nil
	})
}

// Muted returns the accounts that the player has muted.
func (p *Profile) Muted() ([]string, error) {
	state, err := p.read()
	return state.Muted, err
}

// Ban shuts out an account, with its bot, and some networks. A guest has no account, so give their name: only the networks are then banned.
func (ps *Players) Ban(who string, networks []string) error {
	return ps.update(func(t tx) error {
		err := ps.setBanned(t, who, true)
		for _, network := range networks {
			err = errors.Join(err, t.changePlayer(networkPrefix+network, func(state *player) error {
				state.BannedWith = who
				return nil
			}))
		}
		return err
	})
}

// Unban undoes Ban, and reports whether there was anything to undo.
func (ps *Players) Unban(who string) (wasBanned bool, err error) {
	err = ps.update(func(t tx) error {
		wasBanned = ps.Card(who).IsBanned
		err := ps.setBanned(t, who, false)
		for id, with := range ps.bannedNetworks() {
			if with == who {
				wasBanned = true
				err = errors.Join(err, t.changePlayer(id, func(state *player) error {
					state.BannedWith = ""
					return nil
				}))
			}
		}
		return err
	})
	return wasBanned, err
}

func (ps *Players) setBanned(t tx, account string, banned bool) (err error) {
	for _, id := range []string{account, BotOf(account)} {
		if ps.Card(id).Name != "" {
			err = errors.Join(err, t.changePlayer(id, func(state *player) error {
				state.Banned = banned
				return nil
			}))
		}
	}
	return err
}

func (ps *Players) bannedNetworks() map[string]string {
	ps.index.mu.Lock()
	defer ps.index.mu.Unlock()
	return maps.Clone(ps.index.networks)
}

// IsBanned reports whether an account, which may be none, or a network is shut out. It does not wait for a disk.
func (ps *Players) IsBanned(account, network string) bool {
	x := &ps.index
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.networks[networkPrefix+network] != "" || x.cards[account] != nil && x.cards[account].IsBanned
}

// Bans returns the networks that are banned with each name that is.
func (ps *Players) Bans() map[string][]string {
	x := &ps.index
	x.mu.Lock()
	defer x.mu.Unlock()
	bans := map[string][]string{}
	for _, card := range x.cards {
		if card.IsBanned {
			bans[card.Name] = []string{}
		}
	}
	for id, who := range x.networks {
		if card := x.cards[who]; card != nil {
			who = card.Name
		}
		bans[who] = append(bans[who], strings.TrimPrefix(id, networkPrefix))
	}
	return bans
}
