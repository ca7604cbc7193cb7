package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/text/unicode/norm"
)

// GuestPrefix starts the name of everyone without a key, and of nobody with one.
const GuestPrefix = "guest"

// The reasons that a name or a new player is refused.
var (
	ErrNameTaken = errors.New("that name is taken")
	ErrFull      = errors.New("the server has no room for more accounts")
)

// Players is a server's store: a profile for each SSH key, their names and their ratings.
type Players struct{ db *bolt.DB }

// OpenPlayers opens the store in dir and holds it until Close. A damaged one is an
// error: starting afresh would hand everyone's name to whoever asks first.
func OpenPlayers(dir string) (*Players, error) {
	path := filepath.Join(dir, "server.db")
	db, err := open(path, false, time.Second)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	players := &Players{db}
	if err := players.update(func(tx) error { return nil }); err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Join(err, db.Close()))
	}
	return players, nil
}

// Close waits for open transactions and closes the file.
func (ps *Players) Close() error { return ps.db.Close() }

func (ps *Players) view(work func(tx) error) error   { return transact(ps.db.View, work) }
func (ps *Players) update(work func(tx) error) error { return transact(ps.db.Update, work) }

// Profile returns the profile of a registered player.
func (ps *Players) Profile(id string) *Profile { return &Profile{db: ps, id: id} }

// Name returns the player's name, or "" if they are not registered.
func (ps *Players) Name(id string) (string, error) {
	state, err := ps.Profile(id).read()
	return state.Name, err
}

// Register adds a player under the wished name if it is free, and else under a
// numbered one. It refuses once the store has most players.
func (ps *Players) Register(id, wish string, most int) (name string, err error) {
	err = ps.Profile(id).change(func(t tx, state *player) error {
		if name = state.Name; name != "" {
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
		for name = wish; ; number++ {
			if err := t.claim(id, state, name); !errors.Is(err, ErrNameTaken) {
				return err
			}
			name = fmt.Sprintf("player%d", number)
		}
	})
	return name, err
}

// Rename gives the player a name that nobody else has, and frees their old one.
func (ps *Players) Rename(id, name string) error {
	return ps.Profile(id).change(func(t tx, state *player) error { return t.claim(id, state, name) })
}

func (t tx) claim(id string, state *player, name string) error {
	key := nameKey(name)
	owner := string(t.raw(namesBucket, []byte(key)))
	if key == "" || key == "cpu" || key == "you" || strings.HasPrefix(key, GuestPrefix) || owner != "" && owner != id {
		return ErrNameTaken
	}
	names, old := t.bucket(namesBucket), nameKey(state.Name)
	state.Name = name
	return errors.Join(names.Delete([]byte(old)), names.Put([]byte(key), []byte(id)))
}

// nameKey keeps only a name's letters, digits and symbols, so that case, accents,
// spaces and invisible characters cannot make a lookalike.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.So) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}
