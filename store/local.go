package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	localID = "local"
	// lockWait is how long a read, or the last try at a write, waits for another game.
	lockWait = 5 * time.Second
	// firstWait is shorter, because the last point of a match is not shown until its save returns.
	firstWait = time.Second
)

// ErrDelayed means that a change is not on the disk yet, and will be tried again until Close.
var ErrDelayed = errors.New("another pong is using the records, so this will be saved as soon as it lets go")

// Local is the records of the person at this machine. The file is open only during
// each call, so several games can share it.
type Local struct {
	*Profile
	dir  string
	tell func(notice string)

	fileMu sync.Mutex // It is held whenever this process has the file locked.

	mu       sync.Mutex
	delayed  []func(tx) error // oldest first
	closing  bool
	retrying sync.WaitGroup
}

// OpenLocal returns the records kept in dir. It calls tell, from any goroutine, when
// damage has been repaired or a delayed change has failed.
func OpenLocal(dir string, tell func(notice string)) *Local {
	l := &Local{dir: dir, tell: tell}
	l.Profile = &Profile{db: l, id: localID, kind: OnThisMachine}
	return l
}

// Close gives delayed changes their last try.
func (l *Local) Close() {
	l.mu.Lock()
	l.closing = true
	l.mu.Unlock()
	l.retrying.Wait()
}

// WhileUnlocked runs do at a time when this process holds no lock on the file. A process
// that stops while it holds one keeps every other game waiting.
func (l *Local) WhileUnlocked(do func()) {
	l.fileMu.Lock()
	defer l.fileMu.Unlock()
	do()
}

func (l *Local) path() string { return filepath.Join(l.dir, "records.db") }

func (l *Local) view(work func(tx) error, buckets ...string) error {
	return l.withRepair(func() error {
		if _, err := os.Stat(l.path()); errors.Is(err, fs.ErrNotExist) {
			return work(tx{})
		}
		db, err := openInspected(l.path(), lockWait, buckets)
		if err != nil {
			return err
		}
		return errors.Join(transact(db.View, work), db.Close())
	})
}

func (l *Local) update(work func(tx) error) error {
	l.mu.Lock()
	mustQueue := len(l.delayed) > 0 // Changes are made in order.
	l.mu.Unlock()
	if !mustQueue {
		if err := l.write(work, firstWait); !errors.Is(err, errBusy) {
			return err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.delayed = append(l.delayed, work)
	if len(l.delayed) == 1 {
		l.retrying.Go(l.retry)
	}
	return ErrDelayed
}

// retry runs for as long as there are delayed changes.
func (l *Local) retry() {
	for more := true; more; {
		l.mu.Lock()
		work, lastTry := l.delayed[0], l.closing
		l.mu.Unlock()
		wait := firstWait
		if lastTry {
			wait = lockWait
		}
		err := l.write(work, wait)
		if errors.Is(err, errBusy) && !lastTry {
			continue
		}
		if err != nil {
			l.tell("a change to the records was not saved: " + err.Error())
		}
		l.mu.Lock()
		l.delayed = l.delayed[1:]
		if errors.Is(err, errBusy) {
			l.delayed = nil
		}
		more = len(l.delayed) > 0
		l.mu.Unlock()
	}
}

func (l *Local) write(work func(tx) error, wait time.Duration) error {
	return l.withRepair(func() error {
		empty := remains{players: map[string]player{localID: newPlayer()}}
		if err := createIfMissing(l.path(), empty.write); err != nil {
			return err
		}
		db, err := openForWriting(l.path(), wait)
		if err != nil {
			return err
		}
		return errors.Join(transact(db.Update, work), db.Close())
	})
}

// withRepair runs attempt, and if that finds damage, once more on the repaired store.
func (l *Local) withRepair(attempt func() error) error {
	if l.dir == "" {
		return ErrNoHome
	}
	l.fileMu.Lock()
	defer l.fileMu.Unlock()
	err := attempt()
	if _, isDamaged := errors.AsType[*DamageError](err); isDamaged {
		var notice string
		notice, err = repair(l.path(), (*remains).prepareLocal)
		if notice != "" {
			l.tell(notice)
		}
		if err == nil {
			err = attempt()
		}
	}
	return inFile(l.path(), err)
}

// inFile puts the store's path in front of an error that is about the file and does not name it.
func inFile(path string, err error) error {
	if err == nil || errors.Is(err, ErrNoReplay) || errors.Is(err, ErrAlreadyCounted) || strings.Contains(err.Error(), path) {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}
