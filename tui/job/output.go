package job

import (
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// output takes all that a job writes to its terminal. It is in one of three states: hidden,
// when writes are kept; catching up, when they wait; and live, when they go straight through.
type output struct {
	onUrgent func()
	urgent   atomic.Bool

	mu         sync.Mutex
	changed    sync.Cond
	spool      spool
	catchingUp bool
	live       bool
	screen     screen
	err        error

	// recentMu is apart from mu, so that the game never waits for the disk.
	recentMu  sync.Mutex
	latest    recent
	questions splitter
}

func newOutput(options Options) *output {
	o := &output{onUrgent: options.Wake, spool: spool{dir: options.SpoolDir}}
	o.changed.L = &o.mu
	return o
}

func (o *output) wake() {
	o.urgent.Store(true)
	o.onUrgent()
}

// Write holds the job up if there is nowhere to keep p, so that nothing is lost.
func (o *output) Write(p []byte) (int, error) {
	asked := o.noteRecent(p)
	o.mu.Lock()
	defer o.mu.Unlock()
	for !o.live {
		if !o.catchingUp {
			err := o.spool.push(p)
			o.setHeldUp(err)
			if err == nil {
				if asked {
					o.wake()
				}
				return len(p), nil
			}
		}
		o.changed.Wait()
	}
	o.setHeldUp(nil)
	o.screen.write(p)
	return len(p), nil
}

// noteRecent reports whether p has a question for the terminal in it.
func (o *output) noteRecent(p []byte) (asked bool) {
	o.recentMu.Lock()
	defer o.recentMu.Unlock()
	r := &o.latest
	r.add(p)
	o.questions.split(p, func(piece []byte, isSequence bool) {
		if isSequence && isQuestion(piece) {
			r.addQuestion(time.Now())
			asked = true
		}
	})
	return asked
}

func (o *output) setHeldUp(err error) {
	o.recentMu.Lock()
	defer o.recentMu.Unlock()
	o.latest.heldUp = err
}

func (o *output) recent() recent {
	o.recentMu.Lock()
	defer o.recentMu.Unlock()
	return o.latest
}

// show writes out what was kept, and then lets writes through until hide. It returns early if
// stop is closed. Unless the job is listening, its kept questions are left out: their answers
// would go to the shell.
func (o *output) show(to io.Writer, listening bool, stop <-chan struct{}) {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer o.changed.Broadcast()
	o.catchingUp = true
	o.screen.to = to
	recent := o.recent()
	o.screen.staleQuestions = recent.questions
	if listening && recent.hasFreshQuestion() {
		o.screen.staleQuestions = recent.questionsBeforeFresh
	}
	o.screen.restoreModes()

	buf := make([]byte, chunkSize)
	for {
		select {
		case <-stop:
			return
		default:
		}
		n, err := o.spool.pop(buf)
		if err != nil {
			o.err = err
		}
		if n == 0 {
			o.live = true
			return
		}
		o.screen.write(buf[:n])
	}
}

// hide follows show, and keeps writes from now on. It takes the job's modes off the
// terminal, and reports whether the job was using the whole screen.
func (o *output) hide() (wasFullScreen bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.catchingUp = false
	o.live = false
	o.changed.Broadcast()
	o.screen.suspendModes()
	o.recentMu.Lock()
	defer o.recentMu.Unlock()
	o.latest.askedAt = time.Time{} // The terminal has had them all.
	return o.screen.modes.isFullScreen()
}

// skip drops what has not been shown yet. It follows a show that was stopped.
func (o *output) skip() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.spool.close()
	o.live = true
	o.changed.Broadcast()
}

// withScreen runs do while nothing is being written.
func (o *output) withScreen(do func(*screen)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	do(&o.screen)
}

func (o *output) close() { o.withScreen(func(*screen) { o.spool.close() }) }

func (o *output) failure() (err error) {
	o.withScreen(func(*screen) { err = o.err })
	return err
}
