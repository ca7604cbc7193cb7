package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"time"

	"github.com/adrg/xdg"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"pong/internal/userfile"
)

// ErrNoHome means that there is no usual place for the data.
var ErrNoHome = errors.New("HOME is not set, so name a folder for the data with --data-dir")

var errBusy = errors.New("another pong is using it")

// DefaultDir returns the platform's data folder for pong, or "" for a user with no home.
func DefaultDir() string { return userfile.Folder(xdg.DataHome, "XDG_DATA_HOME") }

// openFile opens a store that exists, waiting up to wait for others to let go of it.
func openFile(path string, readOnly bool, wait time.Duration) (*bolt.DB, error) {
	db, err := bolt.Open(path, userfile.Private, &bolt.Options{
		ReadOnly: readOnly, Timeout: wait, NoStatistics: true,
		OpenFile: func(name string, flag int, mode os.FileMode) (*os.File, error) {
			return os.OpenFile(name, flag&^os.O_CREATE, mode)
		},
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, errBusy
	}
	return db, err
}

// openInspected opens a store for reading once it has passed inspection. The lock that
// bbolt takes keeps writers out meanwhile, whose half-made changes could look like damage.
func openInspected(path string, wait time.Duration, buckets []string) (*bolt.DB, error) {
	var db *bolt.DB
	openErr := recovering(func() (err error) {
		db, err = openFile(path, true, wait)
		return err
	})
	if errors.Is(openErr, errBusy) {
		return nil, openErr
	}
	// If bbolt refused the file, the inspection says whether damage was the reason.
	err := inspectFile(path, buckets)
	if err == nil {
		return db, openErr
	}
	if db != nil {
		_ = db.Close()
	}
	return nil, err
}

// openForWriting inspects the whole store first, as a write can spread damage.
func openForWriting(path string, wait time.Duration) (*bolt.DB, error) {
	db, err := openInspected(path, wait, allBuckets())
	if err != nil {
		return nil, err
	}
	if err := db.Close(); err != nil {
		return nil, err
	}
	return openFile(path, false, wait)
}

// transact runs work inside bbolt's View or Update.
func transact(run func(func(*bolt.Tx) error) error, work func(tx) error) error {
	return recovering(func() error {
		return run(func(boltTx *bolt.Tx) error {
			t, err := begin(boltTx)
			if err != nil {
				return err
			}
			return work(t)
		})
	})
}

// recovering turns a panic into an error. It may be a bug, or a disk that failed under
// bbolt's memory map, so it says nothing about the file.
func recovering(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the transaction crashed: %v", cause)
		}
	}()
	return work()
}

// createIfMissing makes a store with the given contents, unless there is one.
func createIfMissing(path string, fill func(tx) error) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	unlock, err := userfile.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writeStore(path, fill)
}

// writeStore builds a store under another name, so that nobody ever finds half of one at path.
func writeStore(path string, fill func(tx) error) error {
	return userfile.Replace(path, userfile.Private, func(draft *os.File) error {
		db, err := openFile(draft.Name(), false, 0)
		if err != nil {
			return err
		}
		err = db.Update(func(boltTx *bolt.Tx) error {
			for _, name := range allBuckets() {
				if _, err := boltTx.CreateBucket([]byte(name)); err != nil {
					return err
				}
			}
			t := tx{bolt: boltTx, version: formatVersion}
			return errors.Join(t.putVersion(), fill(t))
		})
		return errors.Join(err, db.Close())
	})
}
