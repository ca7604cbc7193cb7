package replay

import (
	"errors"

	"pong/engine"
)

// seekPointEvery is the most frames that a seek has to decode.
const seekPointEvery = 128

// Replay is a recorded match. Times in it count from its first frame.
type Replay struct {
	Header
	Rallies []Rally

	frames     []byte
	count      int
	seekPoints []seekPoint
}

// Rally is one point of a match, from just before the serve to just after the miss.
type Rally struct {
	From, To engine.Ticks
	Returns  int
}

// seekPoint is a place from which decoding can start.
type seekPoint struct {
	predictor predictor
	offset    int
}

var errDamaged = errors.New("the replay is damaged")

// index checks every frame, and notes the rallies and the places to seek to.
func index(header Header, frames []byte) (*Replay, error) {
	const maxRallies = 10_000
	r := &Replay{Header: header, frames: frames}
	var t predictor
	inRally := false
	var ok bool
	for rest := frames; len(rest) > 0; r.count++ {
		if r.count == maxFrames {
			return nil, errTooLarge
		}
		if r.count%seekPointEvery == 0 {
			r.seekPoints = append(r.seekPoints, seekPoint{t, len(frames) - len(rest)})
		}
		rest, ok = t.decode(rest)
		if !ok || len(r.Rallies) > maxRallies {
			return nil, errDamaged
		}
		now := engine.Ticks(r.count) * Interval
		phase := engine.Phase(t.value[phaseField])
		if phase == engine.Rally && !inRally {
			r.Rallies = append(r.Rallies, Rally{From: max(0, now-engine.Second/2)})
		}
		inRally = phase == engine.Rally
		if last := len(r.Rallies) - 1; last >= 0 && (inRally || phase == engine.Point) {
			r.Rallies[last].To = now
			r.Rallies[last].Returns = int(t.value[rallyField])
		}
	}
	if r.count == 0 {
		return nil, errDamaged
	}
	return r, nil
}

// Length returns the time of the last frame.
func (r *Replay) Length() engine.Ticks { return engine.Ticks(r.count-1) * Interval }

// At returns the match at time t. Between two frames it blends them, for slow motion.
func (r *Replay) At(t engine.Ticks) engine.Snapshot {
	t = max(0, min(t, r.Length()))
	frame := int(t / Interval)
	m := r.seekPoints[frame/seekPointEvery]
	rest := r.frames[m.offset:]
	for range frame%seekPointEvery + 1 {
		rest, _ = m.predictor.decode(rest)
	}
	s := m.predictor.value.snapshot()
	if t%Interval == 0 {
		return s
	}

	m.predictor.decode(rest)
	next := m.predictor.value.snapshot()
	share := float64(t%Interval) / float64(Interval)
	s.Tick += t % Interval
	for i := range s.Paddles {
		s.Paddles[i].Pos += (next.Paddles[i].Pos - s.Paddles[i].Pos) * share
	}
	for i := range s.Balls {
		if b := &s.Balls[i]; b.Live && next.Balls[i].Live && next.Touch == s.Touch { // It may have gone through a portal.
			b.Pos = b.Pos.Add(next.Balls[i].Pos.Sub(b.Pos).Scale(share))
		}
	}
	return s
}

// Best returns a replay of only the rally with the most returns, the latest among equals.
func (r *Replay) Best() (*Replay, error) {
	best := Rally{To: r.Length()}
	for _, rally := range r.Rallies {
		if rally.Returns >= best.Returns {
			best = rally
		}
	}
	recorder := NewRecorder(r.Header)
	for t := best.From; t <= best.To; t += Interval {
		recorder.Add(r.At(t))
	}
	return recorder.Replay()
}
