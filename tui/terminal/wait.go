package terminal

import (
	"time"
)

// Wait blocks until there is input, wake is signalled, or the deadline, if not zero,
// has passed. It returns the events, which may be none.
func (t *Terminal) Wait(wake <-chan struct{}, deadline time.Time) ([]Event, error) {
	var alarm <-chan time.Time
	if !deadline.IsZero() {
		t.timer.Reset(time.Until(deadline))
		defer t.timer.Stop()
		alarm = t.timer.C
	}
	for {
		var poll <-chan time.Time
		if len(t.xKeys.held) > 0 {
			poll = time.After(time.Until(t.xKeys.pollAt))
		}
		select {
		case <-t.redraw:
			t.measure()
			return []Event{{Kind: Redraw}}, nil
		case events := <-t.input.events:
			events, err := t.takeReplies(events)
			return t.followKeys(events), err
		case <-poll:
			if ups := t.xKeys.released(); len(ups) > 0 {
				return ups, nil
			}
		case <-wake:
			return nil, nil
		case <-alarm:
			return nil, nil
		}
	}
}

// takeReplies notes what the terminal has said about itself, and returns the other events.
func (t *Terminal) takeReplies(events []Event) ([]Event, error) {
	const vt420 = 64 // Few but xterm claim to be one.
	others := events[:0]
	for _, e := range events {
		switch e.Kind {
		case endOfInput:
			t.inputEnded = true
			return others, ErrGone
		case identityReply:
			t.answered++
			t.blocksSpill = e.X == vt420
		case nameReply:
			t.profile.learnProgram(e.program)
		case kittyReply:
			t.kitty.takeReply(e.X)
		default:
			others = append(others, e)
			continue
		}
		others = append(others, Event{Kind: Reply})
	}
	return others, nil
}

// followKeys decides, for each press, whether a release will follow.
func (t *Terminal) followKeys(events []Event) []Event {
	t.down.follow(events)
	if t.answered == 0 || t.Releases() > X11Releases {
		return events
	}
	t.xKeys.connect()
	kept := events[:0]
	for _, e := range events {
		keep := true
		if e.Kind == KeyDown && e.Code == 0 {
			e, keep = t.xKeys.press(e, t.reporting == Everything)
		}
		if keep {
			kept = append(kept, e)
		}
	}
	return kept
}

// discardInput reads up to the answer to the last question, so that mouse reports
// and releases still on their way over a slow link do not land in the shell.
func (t *Terminal) discardInput() {
	wait := 2 * time.Second
	if t.answered == 0 { // It may be a terminal that never answers.
		wait = max(50*time.Millisecond, 500*time.Millisecond-time.Since(t.enteredAt))
	}
	timeout := time.After(wait)
	for t.answered < t.asked && !t.inputEnded {
		select {
		case events := <-t.input.events:
			_, _ = t.takeReplies(events)
		case <-timeout:
			t.asked = t.answered
		}
	}
}
