package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Local returns the records of the person at this machine, kept in dir. The file
// is open only during each call, so several games can share it. If it proves damaged,
// it is set aside, a new one is begun, and tell, called on the same goroutine, says so.
func Local(dir string, tell func(notice string)) *Profile {
	db := &sharedFile{path: filepath.Join(dir, "records.db"), tell: tell}
	return &Profile{db: db, id: "local", local: true}
}

type sharedFile struct {
	path string
	tell func(string)
}

func (f *sharedFile) view(work func(tx) error) error   { return f.run(true, work) }
func (f *sharedFile) update(work func(tx) error) error { return f.run(false, work) }

func (f *sharedFile) run(readOnly bool, work func(tx) error) error {
	before, _ := os.Stat(f.path)
	err := f.attempt(readOnly, work)
	if errors.Is(err, errDamaged) {
		if err = f.setAside(before); err == nil {
			err = f.attempt(readOnly, work)
		}
	}
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named && !errors.Is(err, ErrNoReplay) {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return err
}

func (f *sharedFile) attempt(readOnly bool, work func(tx) error) error {
	if info, err := os.Stat(f.path); readOnly && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		return work(tx{})
	}
	db, err := open(f.path, readOnly, lockWait)
	if err != nil {
		return err
	}
	begin := db.Update
	if readOnly {
		begin = db.View
	}
	return errors.Join(transact(begin, work), db.Close())
}

func (f *sharedFile) setAside(damaged fs.FileInfo) error {
	if now, err := os.Stat(f.path); err != nil || !os.SameFile(damaged, now) {
		return nil //nolint:nilerr // another pong has just done it
	}
	aside := f.path + ".damaged-" + time.Now().Format("20060102-150405.000000")
	if err := os.Rename(f.path, aside); err != nil {
		return fmt.Errorf("it is damaged and cannot be set aside: %w", err)
	}
	f.tell("Damaged records were set aside as " + aside)
	return nil
}
