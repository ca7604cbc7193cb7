package store

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

// ErrFull means that a new player cannot be registered.
var ErrFull = errors.New("the server has no room for more accounts")

// Players is a server's store: a profile for each SSH key, their names and their ratings.
type Players struct {
	db *bolt.DB

	changeMu sync.Mutex // It is held across a transaction that writes, and the matching change to the index.
	index    index
}

// ServerFile is the name of a server's store in its data folder.
const ServerFile = "server.db"

func serverPath(dir string) string { return filepath.Join(dir, ServerFile) }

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
	ps := &Players{db: db, index: index{names: nameIndex{}, cards: map[string]*Card{}, links: map[string]string{}, networks: map[string]string{}}}
	if err := ps.update(ps.buildIndex); err != nil {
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

func (ps *Players) buildIndex(t tx) (err error) {
	ps.index.history, err = t.readHistory()
	if err != nil {
		return err
	}
	return t.bucket(playersBucket).ForEach(func(key, _ []byte) error {
		state, err := t.player(string(key))
		ps.index.follow([]changedPlayer{{string(key), &state}})
		return err
	})
}

// Close waits for open transactions and closes the file.
func (ps *Players) Close() error { return ps.db.Close() }

func (ps *Players) view(work func(tx) error, _ ...string) error { return transact(ps.db.View, work) }

// update brings the index up to date once the change is on the disk.
func (ps *Players) update(work func(tx) error) error {
	ps.changeMu.Lock()
	defer ps.changeMu.Unlock()
	var changes []changedPlayer
	err := transact(ps.db.Update, func(t tx) error {
		t.changes = &changes
		return work(t)
	})
	if err == nil {
		ps.index.follow(changes)
	}
	return err
}

// Profile returns the profile of a registered player.
func (ps *Players) Profile(id string) *Profile { return &Profile{db: ps, id: id, kind: OnServer} }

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
		state.Rating = StartRating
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
	if strings.HasPrefix(id, botPrefix) {
		name, err = botName(wish)
	}
	if err != nil {
		return err
	}
	if name != state.Name && !ps.index.isFreeFor(name, id) {
		return ErrNameTaken
	}
	state.Name = name
	return nil
}

func (ps *Players) changeName(id string, change func(tx, *player) error) (name string, err error) {
	err = ps.Profile(id).change(func(t tx, state *player) error {
		err := change(t, state)
		name = state.Name
		return err
	})
	if err != nil {
		return "", err
	}
	return name, nil
}

// CopyTo writes the store as it is at one moment. Until it returns, the file cannot grow, so give it a disk and not a socket.
func (ps *Players) CopyTo(file io.Writer) error {
	return ps.view(func(t tx) error {
		_, err := t.bolt.WriteTo(file)
		return err
	})
}
