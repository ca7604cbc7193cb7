//go:build unix

package job

import (
	"bytes"
	"sync"
	"time"

	"pong/tui/terminal"
)

const (
	// answerTime is how often a job that asked a question is looked at, to see if it wants nothing more.
	answerTime = 300 * time.Millisecond
	// A slow link or a busy machine can need many such looks. After this long, the player has turned to the job.
	longestQuestion = 5 * time.Second
)

// echoTime is for the ^Z that a terminal echoes, which can come after the news that the job has stopped.
const echoTime = 20 * time.Millisecond

// live is one spell of showing a job in the foreground.
type live struct {
	job     *Job
	showing *Showing
	reads   <-chan []byte

	caughtUp    chan struct{}
	stopCatchUp func()
	identities  int  // answers to "who are you?" that have come
	hasTyped    bool // The player has typed something for the job.
}

func (j *Job) showInForeground(showing *Showing) Outcome {
	if j.view.makeRaw() != nil { // The terminal has gone.
		j.setValve(openValve)
		j.output.show(j.view.tty, false, nil)
		<-j.ended
		j.drain()
		return Ended
	}
	defer func() { _ = j.view.device.Stop() }()
	// The valve opens only now, as lines that are printed while the modes change lose their carriage returns.
	if showing.Reason != ForQuestion {
		j.setValve(openValve)
		defer j.setValve(closeValve)
	}
	reads, stopReading := j.view.readKeys()
	defer stopReading()

	l := &live{job: j, showing: showing, reads: reads}
	l.announce()
	l.catchUp()
	outcome := l.run()
	l.stopCatchUp()
	if outcome == Ended {
		j.drain()
		l.discardAnswers()
	} else {
		j.view.needRedraw = j.output.hide() && outcome != stoppedWhileShown
	}
	l.restoreTitle()
	return outcome
}

func (l *live) canReturn() bool { return l.showing.Reason != ForGood }

// announce says how to get back: in the window's title, which leaves the job's output as it is, and
// in a line if the player has asked to see a job that is silent, which would look like a hang.
func (l *live) announce() {
	const wayBack = "Ctrl-] goes back to the match"
	silent := l.job.output.recent().tailSize == 0
	l.job.output.withScreen(func(s *screen) {
		s.to = l.job.view.tty
		s.identityAsks = 0
		s.modes.setTitle = false
		if l.canReturn() {
			s.send(terminal.PushTitle + terminal.SetTitle("pong: "+wayBack))
		}
		if l.showing.Reason == ForKey && silent && !s.hasText {
			s.send("pong: it is still running. " + wayBack + ", and Ctrl-C interrupts it.\r\n")
			s.hasText = true
		}
	})
}

func (l *live) restoreTitle() {
	l.job.output.withScreen(func(s *screen) {
		if l.canReturn() && !s.modes.setTitle {
			s.send(terminal.PopTitle)
		}
	})
}

// catchUp shows what was kept on another goroutine, as there may be a gigabyte of it and the keys must still work.
func (l *live) catchUp() {
	j := l.job
	stop := make(chan struct{})
	l.caughtUp = make(chan struct{})
	l.stopCatchUp = sync.OnceFunc(func() {
		close(stop)
		<-l.caughtUp
	})
	listening := !j.HasEnded() && j.process.isListening()
	go func() {
		defer close(l.caughtUp)
		j.output.show(j.view.tty, listening, stop)
	}()
	if command, ok := j.process.(*ptyCommand); ok && j.view.needRedraw {
		command.redraw()
	}
}

func (l *live) run() Outcome {
	j := l.job
	caughtUp := l.caughtUp
	// These wait until the output so far is on the screen.
	var ended, stopped <-chan struct{}
	var answered <-chan time.Time
	var waited time.Duration
	for {
		select {
		case <-caughtUp:
			caughtUp = nil
			ended = j.ended
			stopped = j.stopped
			// A job that sets its terminal up and then asks looks at first like one at a prompt.
			if l.showing.Reason == ForQuestion || l.showing.Reason == ForPrompt {
				answered = time.After(answerTime)
			}
		case chunk, open := <-l.reads:
			if !open {
				l.reads = nil
			} else if outcome, over := l.takeKeys(chunk); over {
				return outcome
			}
		case <-answered:
			if l.hasTurnedToJob(waited) {
				break
			}
			if l.wantedOnlyAnAnswer() {
				return Answered
			}
			waited += answerTime
			answered = time.After(answerTime)
		case <-stopped:
			time.Sleep(echoTime)
			return stoppedWhileShown
		case <-ended:
			// If the player has had no time to see the job, they should get the game's banner.
			if l.showing.Reason == ForQuestion && l.askedWithin(answerTime) {
				return Answered
			}
			return Ended
		}
	}
}

// hasTurnedToJob reports whether the player is now with the job, and would not expect the game to come back by itself.
func (l *live) hasTurnedToJob(waited time.Duration) bool {
	return waited > 0 && l.hasTyped || waited > longestQuestion
}

// wantedOnlyAnAnswer reports whether the job has asked the terminal something, and now wants no more of it.
func (l *live) wantedOnlyAnAnswer() bool {
	hasAsked := l.showing.Reason == ForQuestion || l.askedWithin(longestQuestion)
	return hasAsked && !l.job.Status().WantsTerminal
}

// askedWithin reports whether the terminal was sent a question of the job's that lately.
func (l *live) askedWithin(d time.Duration) (recently bool) {
	l.job.output.withScreen(func(s *screen) { recently = time.Since(s.askedAt) < d })
	return recently
}

// takeKeys passes on one read's keys, but for those that are ours.
func (l *live) takeKeys(chunk []byte) (outcome Outcome, over bool) {
	var forJob []byte
	defer func() { l.job.send(forJob) }()
	for _, key := range l.showing.Steering.filter(splitKeys(chunk), time.Now()) {
		switch {
		case key.event.Is(terminal.FlipKey) && l.canReturn():
			return Flipped, true
		case key.event.Is(terminal.CtrlC) && l.job.HasEnded(): // Only the showing of its output is left to interrupt.
			l.stopCatchUp()
			l.job.output.skip()
			return Ended, true
		}
		l.countIdentity(key)
		l.hasTyped = l.hasTyped || !bytes.HasPrefix(key.bytes, []byte("\x1b")) // Every answer starts with an escape.
		forJob = append(forJob, key.bytes...)
	}
	return 0, false
}

func (l *live) countIdentity(key typed) {
	if bytes.HasPrefix(key.bytes, []byte("\x1b[?")) && bytes.HasSuffix(key.bytes, []byte("c")) {
		l.identities++
	}
}

// discardAnswers keeps the answers to a job's last questions from landing in the shell. A
// terminal answers in order, so they are all in once it has answered one more of ours.
func (l *live) discardAnswers() {
	const slowestAnswer = 2 * time.Second
	expected := 0
	l.job.output.withScreen(func(s *screen) {
		if time.Since(s.askedAt) < slowestAnswer {
			s.send("\x1b[c")
			expected = s.identityAsks + 1
		}
	})
	timeout := time.After(slowestAnswer)
	for l.identities < expected {
		select {
		case chunk, open := <-l.reads:
			if !open {
				return
			}
			for _, key := range splitKeys(chunk) {
				l.countIdentity(key)
			}
		case <-timeout:
			return
		}
	}
}
