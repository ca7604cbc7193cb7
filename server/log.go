package server

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// LogQueue is a writer that never blocks. A log that nobody reads, such as a paused
// terminal or a full pipe, then loses lines and holds up no player.
type LogQueue struct {
	lines   chan []byte
	dropped atomic.Int64
	written chan struct{}
}

// NewLogQueue starts passing lines on.
func NewLogQueue(to io.Writer) *LogQueue {
	const mostQueued = 10_000
	q := &LogQueue{lines: make(chan []byte, mostQueued), written: make(chan struct{})}
	go func() {
		defer close(q.written)
		for line := <-q.lines; line != nil; line = <-q.lines {
			_, _ = to.Write(line)
			if count := q.dropped.Swap(0); count > 0 {
				fmt.Fprintf(to, "level=WARN msg=\"the log fell behind\" lines_lost=%d\n", count)
			}
		}
	}()
	return q
}

// Write queues one line, or drops it.
func (q *LogQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- bytes.Clone(line):
	default:
		q.dropped.Add(1)
	}
	return len(line), nil
}

// Close waits a little for the queued lines to be written.
func (q *LogQueue) Close() {
	timeout := time.After(farewellTime)
	select {
	case q.lines <- nil:
	case <-timeout:
		return
	}
	select {
	case <-q.written:
	case <-timeout:
	}
}
