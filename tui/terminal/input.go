package terminal

import (
	"context"
	"time"

	"github.com/gdamore/tcell/v2"
)

// Wait blocks until there is input, wake is signalled, or the deadline, if not zero,
// has passed. The events, which may be none, are valid until the next call.
func (t *Terminal) Wait(ctx context.Context, wake <-chan struct{}, deadline time.Time) ([]Event, error) {
	d := t.decoder
	d.events = d.events[:0]
	patience := d.patience()
	giveUp := t.lastInput.Add(patience)
	if patience > 0 && (deadline.IsZero() || giveUp.Before(deadline)) {
		deadline = giveUp
	}
	var alarm <-chan time.Time
	if !deadline.IsZero() {
		t.timer.Reset(time.Until(deadline))
		defer t.timer.Stop()
		alarm = t.timer.C
	}

	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-t.resized:
		t.measure()
		return append(d.events, Event{Kind: Resize}), nil
	case chunk, open := <-t.reader.chunks:
		return t.decode(chunk, open)
	case <-wake:
	case <-alarm:
	}
	// Input goes first even if we were woken for something else: a busy machine must not split a sequence.
	select {
	case chunk, open := <-t.reader.chunks:
		return t.decode(chunk, open)
	default:
	}
	if patience > 0 && !time.Now().Before(giveUp) {
		d.expire()
	}
	return d.events, nil
}

func (t *Terminal) decode(chunk []byte, open bool) ([]Event, error) {
	if !open {
		return nil, ErrGone
	}
	t.lastInput = time.Now()
	t.decoder.feed(chunk)
	t.Overhangs = t.decoder.xterm
	return t.decoder.events, nil
}

// swallowInput reads up to the answer to the last question, so that mouse reports
// and releases still on their way over a slow link do not land in the shell.
func (t *Terminal) swallowInput() {
	wait := 2 * time.Second
	if t.decoder.identities == 0 { // it may be one that never answers
		wait = max(50*time.Millisecond, 500*time.Millisecond-time.Since(t.entered))
	}
	timeout := time.After(wait)
	for t.decoder.identities < t.asked {
		select {
		case chunk, open := <-t.reader.chunks:
			if t.decoder.events = nil; !open {
				return
			}
			t.decoder.feed(chunk)
		case <-timeout:
			t.asked = t.decoder.identities
		}
	}
}

// reader is the goroutine that blocks on the device, so that Wait need not.
type reader struct {
	chunks  chan []byte // closed when the device has no more
	stopped chan struct{}
}

func startReader(device tcell.Tty) *reader {
	r := &reader{chunks: make(chan []byte), stopped: make(chan struct{})}
	go func() {
		defer close(r.chunks)
		// By the time that one chunk is taken, the one before is done with.
		var buffers [2][1024]byte
		for turn := 0; ; turn ^= 1 {
			n, err := device.Read(buffers[turn][:])
			if err != nil {
				return
			}
			select {
			case r.chunks <- buffers[turn][:n]:
			case <-r.stopped:
				return
			}
		}
	}()
	return r
}

// stop waits for the goroutine if the device can interrupt a read. Otherwise it ends when the device closes.
func (r *reader) stop(device tcell.Tty) {
	close(r.stopped)
	if device.Drain() == nil {
		for range r.chunks { // only the closing matters
		}
	}
}
