package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

// ErrFull means that a new player cannot be registered.
var ErrFull = errors.New("the server has no room for more accounts")

// Players is a server's store: a profile for each SSH key, their names and their ratings.
type Players struct {
	db *bolt.DB

	// changeMu is held across a transaction that changes a name or a rating, and the
	// matching change to the indexes. They are built at the start and never stored.
	changeMu sync.Mutex
	names    nameIndex
	ladder   ladder
}

func serverPath(dir string) string { return filepath.Join(dir, "server.db") }

// OpenPlayers opens the store in dir and holds it until Close. A damaged one is a
// DamageError: starting afresh would hand everyone's name to whoever asks first.
func OpenPlayers(dir string) (*Players, error) {
	path := serverPath(dir)
	if err := createIfMissing(path, new(remains).write); err != nil {
		return nil, inFile(path, err)
	}
	db, err := openForWriting(path, time.Second)
	if err != nil {
		return nil, inFile(path, err)
	}
	ps := &Players{db: db, names: nameIndex{}}
	if err := ps.update(ps.buildIndexes); err != nil {
		return nil, inFile(path, errors.Join(err, db.Close()))
	}
	return ps, nil
}

// RepairPlayers rebuilds a damaged store from the players that still read. It returns
// what it did, or "" if there was no damage.
func RepairPlayers(dir string) (notice string, err error) {
	notice, err = repair(serverPath(dir), func(found *remains) string { return fmt.Sprintf("%d players", len(found.players)) })
	return notice, inFile(serverPath(dir), err)
}

func (ps *Players) buildIndexes(t tx) error {
	return t.bucket(playersBucket).ForEach(func(key, _ []byte) error {
		id := string(key)
		state, err := t.player(id)
		ps.names.add(state.Name, id)
		ps.ladder.place(id, &state)
		return err
	})
}

// Close waits for open transactions and closes the file.
func (ps *Players) Close() error { return ps.db.Close() }

func (ps *Players) view(work func(tx) error, _ ...string) error { return transact(ps.db.View, work) }
func (ps *Players) update(work func(tx) error) error            { return transact(ps.db.Update, work) }

// Profile returns the profile of a registered player.
func (ps *Players) Profile(id string) *Profile { return &Profile{db: ps, id: id, kind: OnServer} }

// Name returns the player's name, or "" if they are not registered.
func (ps *Players) Name(id string) (string, error) {
	state, err := ps.Profile(id).read()
	return state.Name, err
}

// Register adds a player under the wished name if they can have it, and else under a
// numbered one. It refuses once the store has most players.
func (ps *Players) Register(id, wish string, most int) (name string, err error) {
	return ps.changeName(id, func(t tx, state *player) error {
		if state.Name != "" { // Another of their connections was quicker.
			return nil
		}
		number, err := t.bucket(playersBucket).NextSequence()
		if err != nil {
			return err
		}
		if number > uint64(most) {
			return ErrFull
		}
		state.Rating = startRating
		for ps.claim(id, state, wish) != nil {
			wish = fmt.Sprintf("player%d", number)
			number++
		}
		return nil
	})
}

// Rename gives the player a name that looks like nobody else's, frees their old one,
// and returns the name as it will be shown.
func (ps *Players) Rename(id, wish string) (name string, err error) {
	return ps.changeName(id, func(_ tx, state *player) error { return ps.claim(id, state, wish) })
}

func (ps *Players) claim(id string, state *player, wish string) error {
	name, err := CleanName(wish)
	if err != nil {
		return err
	}
	if name != state.Name && !ps.names.isFreeFor(name, id) {
		return ErrNameTaken
	}
	state.Name = name
	return nil
}

// changeName runs a change to a player's name, and updates the indexes once it is on the disk.
func (ps *Players) changeName(id string, change func(tx, *player) error) (name string, err error) {
	ps.changeMu.Lock()
	defer ps.changeMu.Unlock()
	var oldName string
	var changed *player
	err = ps.Profile(id).change(func(t tx, state *player) error {
		oldName = state.Name
		changed = state
		return change(t, state)
	})
	if err != nil {
		return "", err
	}
	ps.names.remove(oldName, id)
	ps.names.add(changed.Name, id)
	ps.ladder.place(id, changed)
	return changed.Name, nil
}
