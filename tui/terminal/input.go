package terminal

import (
	"io"
	"slices"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
)

// input carries a terminal's bytes through the filter and tcell's parser, and back as events:
//
//	device → read → filter → driver.parse → tcell → parsed → events
type input struct {
	events   chan []Event  // each holds what came of one read
	stopped  chan struct{} // Once it is closed, events are dropped.
	readDone chan struct{}

	// filterMu keeps the reading goroutine and the timer from using the filter at once.
	filterMu sync.Mutex
	filter   *filter
	filtered filtered
	lastRead time.Time
	timer    *time.Timer
	parse    func([]byte)

	notesMu sync.Mutex
	notes   []Event // for the sequences that are on their way through tcell
	taken   int     // how many of the notes have been joined with their events

	// Only parsed uses these.
	sinceMark []tcell.Event
	batch     []Event
}

func newInput() *input {
	in := &input{events: make(chan []Event), stopped: make(chan struct{}), readDone: make(chan struct{})}
	in.filter = newFilter(&in.filtered)
	return in
}

// read runs until the device has no more.
func (in *input) read(device io.Reader, parse func([]byte)) {
	defer close(in.readDone)
	in.parse = parse
	buf := make([]byte, 1024)
	for {
		n, err := device.Read(buf)
		in.filterMu.Lock()
		in.lastRead = time.Now()
		in.filter.feed(buf[:n])
		if err != nil {
			in.filter.reset()
			in.filtered.pass("", Event{Kind: endOfInput})
		}
		in.flush()
		in.filterMu.Unlock()
		if err != nil {
			return
		}
	}
}

// expire runs when the filter has waited in vain for the end of a sequence.
func (in *input) expire() {
	in.filterMu.Lock()
	defer in.filterMu.Unlock()
	if time.Since(in.lastRead) >= in.filter.patience() {
		in.filter.expire()
		in.flush()
	}
}

// flush hands tcell what the filter has passed, and sets the timer for what it still holds.
func (in *input) flush() {
	if len(in.filtered.notes) > 0 {
		in.filtered.pass("", Event{Kind: endOfRead})
		in.notesMu.Lock()
		in.notes = append(slices.Delete(in.notes, 0, in.taken), in.filtered.notes...)
		in.taken = 0
		in.notesMu.Unlock()
		in.parse(in.filtered.sequences)
		in.filtered.sequences = in.filtered.sequences[:0]
		in.filtered.notes = in.filtered.notes[:0]
	}
	if in.timer != nil {
		in.timer.Stop()
	}
	if patience := in.filter.patience(); patience > 0 {
		in.timer = time.AfterFunc(patience, in.expire)
	}
}

// parsed takes each of tcell's events in turn. At an endMark, it joins the one before with its note.
func (in *input) parsed(event tcell.Event) {
	if _, isResize := event.(*tcell.EventResize); isResize { // It only echoes the size that we gave tcell.
		return
	}
	if key, isKey := event.(*tcell.EventKey); !isKey || key.Key() != tcell.KeyCtrlSpace {
		in.sinceMark = append(in.sinceMark, event)
		return
	}
	var parsed tcell.Event
	if len(in.sinceMark) == 1 { // More would be the pieces of a sequence that tcell timed out on.
		parsed = in.sinceMark[0]
	}
	in.sinceMark = in.sinceMark[:0]

	switch e := translate(parsed, in.nextNote()); e.Kind {
	case ignored:
	case endOfRead:
		in.deliver()
	default:
		in.batch = append(in.batch, e)
	}
}

func (in *input) nextNote() Event {
	in.notesMu.Lock()
	defer in.notesMu.Unlock()
	note := in.notes[in.taken]
	in.taken++
	return note
}

func (in *input) deliver() {
	if len(in.batch) == 0 {
		return
	}
	select {
	case in.events <- in.batch:
	case <-in.stopped:
	}
	in.batch = nil
}

// stop waits for read to end if the device can interrupt it. Otherwise that ends when the device closes.
func (in *input) stop(device tcell.Tty) {
	close(in.stopped)
	if device.Drain() == nil {
		<-in.readDone
	}
}
