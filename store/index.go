package store

import (
	"sync"
)

// index is what a server keeps in memory about its store, so that a lobby never waits for the disk.
// It is built at the start, follows each transaction, and is never stored.
type index struct {
	mu       sync.Mutex
	names    nameIndex
	cards    map[string]*Card // by account
	rankings [boardCount]ranking
	links    map[string]string // from a key to the account that it has joined
	networks map[string]string // from a banned network to the name or account that it was banned with
	history  []Played          // oldest first; it is replaced, and never changed
}

// changedPlayer is a player as a transaction has left them.
type changedPlayer struct {
	id    string
	state *player
}

func (x *index) follow(changes []changedPlayer) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, change := range changes {
		id, state := change.id, change.state
		old := x.cards[id]
		if old != nil {
			x.names.remove(old.Name, id)
		}
		delete(x.cards, id)
		delete(x.networks, id)
		switch {
		case state.LinkedTo != "":
			x.links[id] = state.LinkedTo
		case state.BannedWith != "":
			x.networks[id] = state.BannedWith
		case state.Name != "":
			card := state.card(id)
			x.cards[id] = &card
			x.names.add(card.Name, id)
			if old != nil && *old == card {
				continue
			}
		}
		x.rankings = [boardCount]ranking{}
	}
}

func (x *index) isFreeFor(name, id string) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.names.isFreeFor(name, id)
}

// Named returns the card of the player whose name this is, or else of the only one whose name looks like it.
func (ps *Players) Named(name string) (card Card, found bool) {
	x := &ps.index
	x.mu.Lock()
	defer x.mu.Unlock()
	owners := x.names[looks(name)[1]]
	for _, id := range owners {
		if x.cards[id].Name == name || len(owners) == 1 {
			return *x.cards[id], true
		}
	}
	return Card{}, false
}

// Accounts returns how many there are.
func (ps *Players) Accounts() int {
	ps.index.mu.Lock()
	defer ps.index.mu.Unlock()
	return len(ps.index.cards)
}
