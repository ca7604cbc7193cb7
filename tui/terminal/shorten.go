package terminal

import (
	"strconv"
	"unicode/utf8"
)

// shortener rewrites what tcell draws in about a third of the bytes. tcell forgets
// the cursor and colours between frames, moves only to absolute places, and restates
// a whole style to change part of it. This remembers what the terminal already has.
type shortener struct {
	buf []byte

	want, have pen
	to, at     point // where tcell thinks the cursor is, and where it is
	moving     bool  // tcell has asked for a move that is not yet made
	located    bool  // at can be trusted
}

type point struct{ x, y int }

// raw adds sequences of our own, after which the cursor may be anywhere.
func (s *shortener) raw(sequences string) {
	s.buf = append(s.buf, sequences...)
	s.located = false
}

// resetPen puts the terminal in its default colours.
func (s *shortener) resetPen() {
	s.raw("\x1b[m")
	s.have = pen{}
}

// rewrite adds what tcell drew, moved to the given place in a window cols wide.
func (s *shortener) rewrite(drawn []byte, origin point, cols int) {
	for len(drawn) > 0 {
		if drawn[0] == '\x1b' {
			drawn = s.sequence(drawn[len("\x1b["):], origin)
			continue
		}
		r, size := utf8.DecodeRune(drawn)
		if s.moving {
			s.move()
		}
		want := s.want
		if r == ' ' && want.attrs&reverse == 0 { // only its background shows
			want.fg, want.attrs = s.have.fg, s.have.attrs&^reverse
		}
		s.buf, s.have = s.have.appendChange(s.buf, want), want
		s.buf = append(s.buf, drawn[:size]...)
		drawn = drawn[size:]

		// Terminals disagree on the width of much beyond ASCII, boxes and blocks,
		// and on where the cursor is after the last column.
		s.at.x++
		s.located = s.located && s.at.x < cols && (r >= ' ' && r <= '~' || r >= '─' && r <= '▟')
	}
}

// sequence takes note of one cursor move or style change, and returns what follows it.
func (s *shortener) sequence(drawn []byte, origin point) []byte {
	var params [5]int
	for n := 0; ; drawn = drawn[1:] {
		switch b := drawn[0]; b {
		case ';':
			n++
		case 'H':
			s.to, s.moving = point{origin.x + params[1] - 1, origin.y + params[0] - 1}, true
			return drawn[1:]
		case 'm':
			s.want.apply(params)
			return drawn[1:]
		default:
			params[n] = params[n]*10 + int(b-'0')
		}
	}
}

// move takes the cursor to s.to, by steps or by a jump, whichever is shorter.
func (s *shortener) move() {
	var scratch [2][24]byte
	best := strconv.AppendInt(append(scratch[0][:0], "\x1b["...), int64(s.to.y+1), 10)
	best = append(strconv.AppendInt(append(best, ';'), int64(s.to.x+1), 10), 'H')
	if s.located {
		// A vertical tab is a line feed that no tty driver adds a carriage return to.
		steps := appendSteps(scratch[1][:0], s.to.y-s.at.y, "\v", 'B')
		steps = appendSteps(steps, s.at.y-s.to.y, "\x1bM", 'A')
		steps = appendSteps(steps, s.to.x-s.at.x, "\x1b[C", 'C')
		if steps = appendSteps(steps, s.at.x-s.to.x, "\b", 'D'); len(steps) < len(best) {
			best = steps
		}
	}
	s.buf = append(s.buf, best...)
	s.at, s.moving, s.located = s.to, false, true
}

// appendSteps moves count cells one way, by repeating a single step or with one counted sequence.
func appendSteps(out []byte, count int, step string, final byte) []byte {
	if count*len(step) > len("\x1b[9A") {
		return append(strconv.AppendInt(append(out, "\x1b["...), int64(count), 10), final)
	}
	for range count {
		out = append(out, step...)
	}
	return out
}
