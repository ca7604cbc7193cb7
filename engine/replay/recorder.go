// Package replay records a match as frames and plays it back. Play-back needs no
// physics, so a change to the rules, or another processor, cannot alter a saved match.
package replay

import (
	"pong/engine"
)

const (
	// Interval is the game time between recorded frames.
	Interval = engine.Second / 60

	maxFrames     = 2 * 60 * 60 * 60 // two hours
	maxFrameBytes = 8 << 20
)

// Recorder collects the frames of one match. Past two hours it keeps the start.
type Recorder struct {
	header    Header
	predictor predictor
	frames    []byte
	count     int
}

// NewRecorder starts a recording.
func NewRecorder(header Header) *Recorder { return &Recorder{header: header} }

// Add appends a frame. Call it once every Interval.
func (r *Recorder) Add(s engine.Snapshot) {
	const largestFrame = 1 + fieldCount*6
	if r.count == maxFrames || len(r.frames) > maxFrameBytes-largestFrame {
		return
	}
	var next fields
	(&fieldCodec{fields: &next}).copySnapshot(&s)
	r.frames = r.predictor.encode(r.frames, &next)
	r.count++
}

// Replay returns what has been recorded so far.
func (r *Recorder) Replay() (*Replay, error) { return index(r.header, r.frames) }
