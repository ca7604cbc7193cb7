package sound

import (
	"math"
	"slices"
	"sync"
	"time"
)

const (
	sampleRate = 48000
	channels   = 2
)

// note is a tone that dies away. Its times are in seconds, and it may slide from one pitch to another.
type note struct {
	start, length float64
	hertz, slide  float64 // slide is the share of its pitch that it has gained by its end
	volume        float64
}

// semitonesAbove returns the pitch that lies some semitones above the A below middle C.
func semitonesAbove(semitones int) float64 { return 220 * math.Exp2(float64(semitones)/12) }

func (c Cue) notes() (notes []note) {
	const twoOctaves = 24
	rise := min(c.Rally, twoOctaves)
	tune := func(every, length float64, semitones ...int) {
		for i, pitch := range semitones {
			notes = append(notes, note{start: float64(i) * every, length: length, hertz: semitonesAbove(pitch), volume: 0.2})
		}
	}
	switch c.Kind {
	case Paddle:
		notes = []note{{length: 0.09, hertz: semitonesAbove(7 + rise), volume: 0.3}}
	case Wall:
		notes = []note{{length: 0.05, hertz: semitonesAbove(rise), volume: 0.18}}
	case Smash:
		notes = []note{{length: 0.22, hertz: semitonesAbove(26 + rise/2), slide: -0.7, volume: 0.3}, {length: 0.18, hertz: 90, slide: -0.4, volume: 0.3}}
	case Point:
		tune(0.09, 0.25, 10, 3)
	case Win:
		tune(0.1, 0.45, 15, 19, 22, 27, 31)
	case Loss:
		tune(0.16, 0.4, 10, 6, 3)
	}
	return notes
}

// at returns the note's sample at a time since its cue.
func (n note) at(seconds float64) float64 {
	const attack = 0.002 // With none, a note starts with a click.
	seconds -= n.start
	played := seconds / n.length
	if played < 0 || played >= 1 {
		return 0
	}
	phase := 2 * math.Pi * n.hertz * seconds * (1 + n.slide*played/2)
	softSquare := math.Sin(phase) + math.Sin(3*phase)/5
	return n.volume * min(1, seconds/attack) * (1 - played) * (1 - played) * softSquare
}

// voice is a note that is being played.
type voice struct {
	note
	left, right float64
	samples     int // played so far
}

// mixer adds up the voices. The game adds them, and the sound device's goroutine reads.
type mixer struct {
	mu     sync.Mutex
	voices []voice
	readAt time.Time
}

// add reports false if no device is reading.
func (m *mixer) add(c Cue) bool {
	const deafAfter, widestPan = time.Second / 2, 0.7
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.readAt) > deafAfter {
		return false
	}
	right, left := math.Sincos((1 + widestPan*c.Pan) * math.Pi / 4) // It is as loud in the middle as at a side.
	for _, n := range c.notes() {
		m.voices = append(m.voices, voice{note: n, left: left, right: right})
	}
	return true
}

// read fills out with left and right samples in turn.
func (m *mixer) read(out []float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.readAt = time.Now()
	clear(out)
	for i := range m.voices {
		v := &m.voices[i]
		for frame := range slices.Chunk(out[:len(out)-len(out)%channels], channels) {
			sample := v.at(float64(v.samples) / sampleRate)
			frame[0] += float32(v.left * sample)
			frame[1] += float32(v.right * sample)
			v.samples++
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return float64(v.samples)/sampleRate > v.start+v.length })
}
