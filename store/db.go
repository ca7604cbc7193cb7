// Package store holds what the program writes: results, records, replays and ratings, in bbolt.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	formatVersion = 1
	lockWait      = 5 * time.Second
)

// The buckets. docs/records.md describes what each holds.
const (
	metaBucket    = "meta"
	playersBucket = "players"
	resultsBucket = "results"
	replaysBucket = "replays"
	namesBucket   = "names"
	ladderBucket  = "ladder"
)

var errDamaged = errors.New("damaged")

// DefaultDir returns the platform's data folder for pong.
func DefaultDir() string { return filepath.Join(xdg.DataHome, "pong") }

// database runs transactions. The local one opens its file for each; a server's stays open.
type database interface {
	view(func(tx) error) error
	update(func(tx) error) error
}

// tx is a transaction whose values are JSON. Without a bolt.Tx, it is an empty store.
type tx struct{ *bolt.Tx }

func (t tx) bucket(name string) *bolt.Bucket {
	if t.Tx == nil {
		return nil
	}
	return t.Bucket([]byte(name))
}

func (t tx) raw(bucket string, key []byte) []byte {
	if b := t.bucket(bucket); b != nil {
		return b.Get(key)
	}
	return nil
}

func (t tx) get(bucket string, key []byte, into any) (found bool, err error) {
	data := t.raw(bucket, key)
	if data == nil {
		return false, nil
	}
	if err := json.Unmarshal(data, into); err != nil {
		return false, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return true, nil
}

func (t tx) put(bucket string, key []byte, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return t.bucket(bucket).Put(key, data)
}

// prepare checks the format, and sets up a new store if the transaction may write.
func (t tx) prepare() error {
	if text := t.raw(metaBucket, []byte("version")); text != nil {
		version, err := strconv.Atoi(string(text))
		if err != nil {
			return fmt.Errorf("%w: %w", errDamaged, err)
		}
		if version > formatVersion {
			return fmt.Errorf("written by a newer pong (format %d), so it is left alone: upgrade pong", version)
		}
		return nil
	}
	if first, _ := t.Cursor().First(); first != nil {
		return fmt.Errorf("%w: it has no format version", errDamaged)
	}
	if !t.Writable() {
		return nil
	}
	for _, name := range []string{metaBucket, playersBucket, resultsBucket, replaysBucket, namesBucket, ladderBucket} {
		if _, err := t.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return t.put(metaBucket, []byte("version"), formatVersion)
}

// transact runs work in a transaction begun by bolt's View or Update.
func transact(begin func(func(*bolt.Tx) error) error, work func(tx) error) error {
	return guard(func() error {
		return begin(func(t *bolt.Tx) error {
			if err := (tx{t}).prepare(); err != nil {
				return err
			}
			return work(tx{t})
		})
	})
}

// guard turns bbolt's answers to a corrupt file, a panic or a fault in its memory map, into an error.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errDamaged, cause)
		}
	}()
	return work()
}

func open(path string, readOnly bool, wait time.Duration) (db *bolt.DB, err error) {
	if !readOnly {
		if err := create(path); err != nil {
			return nil, err
		}
	}
	var file *os.File
	err = guard(func() (err error) {
		db, err = bolt.Open(path, 0o600, &bolt.Options{
			ReadOnly: readOnly, Timeout: wait, NoStatistics: true,
			OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
				file, err = os.OpenFile(name, flag, mode)
				return file, err
			},
		})
		return err
	})
	_, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil || fromSystem:
	case errors.Is(err, bolterrors.ErrTimeout):
		err = errors.New("another pong is using it")
	case errors.Is(err, errDamaged):
		_ = file.Close() // bbolt panicked with it open
	default:
		err = fmt.Errorf("%w: %w", errDamaged, err)
	}
	return db, err
}

// create makes an empty store under another name and links it into place, so that
// a full disk or a second pong never finds half of one.
func create(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "new-*.db")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	db, err := bolt.Open(draft.Name(), 0o600, &bolt.Options{OpenFile: func(string, int, os.FileMode) (*os.File, error) { return draft, nil }})
	if err != nil {
		return err
	}
	if err := db.Close(); err != nil {
		return err
	}
	// This fails if another pong got there first, or the file system has no links.
	// Either way, opening the path is the right next step.
	_ = os.Link(draft.Name(), path)
	return nil
}
