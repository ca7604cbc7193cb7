package userfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockWait = 30 * time.Second

// Lock keeps other pongs from changing path until unlock is called, so that a change
// can be based on what was just read. It makes the file's folder if there is none.
func Lock(path string) (unlock func(), err error) {
	dir, name := filepath.Split(followLinks(path))
	if err := MakeFolder(filepath.Clean(dir)); err != nil {
		return nil, fmt.Errorf("%s was not written: %w", path, withoutPath(err))
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	for {
		lock := flock.New(filepath.Join(dir, "."+name+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
		_, err := lock.TryLockContext(ctx, 5*time.Millisecond)
		if errors.Is(err, context.DeadlineExceeded) {
			err = errors.New("another pong is changing it")
		}
		if err != nil {
			return nil, fmt.Errorf("%s was not written: %w", path, withoutPath(err))
		}
		if isInPlace(lock) {
			giveToFolderOwner(lock.Path())
			return func() {
				_ = os.Remove(lock.Path())
				_ = lock.Unlock()
			}, nil
		}
		_ = lock.Unlock()
	}
}

// isInPlace is false for a lock file that its last holder removed while we waited for it.
func isInPlace(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

// MakeFolder makes a private folder, and those above it, unless they exist.
func MakeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := MakeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	giveToFolderOwner(dir)
	return nil
}
