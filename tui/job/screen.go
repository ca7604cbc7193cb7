package job

import (
	"io"
	"time"
)

// screen is the real terminal as a job's output reaches it.
type screen struct {
	to       io.Writer
	splitter splitter
	buf      []byte
	modes    modes
	hasText  bool

	questions      int // seen so far
	staleQuestions int // how many of those, from the first, to leave out
	askedAt        time.Time
	identityAsks   int // "Who are you?" questions that were let through
}

// write ignores errors, which mean that the terminal has gone. The job is told of that by SIGHUP.
func (s *screen) write(p []byte) {
	s.buf = s.buf[:0]
	s.splitter.split(p, func(piece []byte, isSequence bool) {
		if !isSequence || s.admit(piece) {
			s.buf = append(s.buf, piece...)
		}
		s.hasText = s.hasText || !isSequence
	})
	_, _ = s.to.Write(s.buf)
}

// admit takes note of a sequence, and reports whether to send it on.
func (s *screen) admit(sequence []byte) bool {
	if isColorOrErase(sequence) {
		return true
	}
	if !isQuestion(sequence) {
		s.modes.note(string(sequence))
		return true
	}
	s.questions++
	if s.questions <= s.staleQuestions {
		return false
	}
	s.askedAt = time.Now()
	if string(sequence) == "\x1b[c" || string(sequence) == "\x1b[0c" {
		s.identityAsks++
	}
	return true
}

// flush sends the start of a sequence that the job never finished.
func (s *screen) flush() {
	s.send(string(s.splitter.partial))
	s.splitter.partial = nil
}

func (s *screen) send(text string) {
	if text != "" {
		_, _ = io.WriteString(s.to, text)
	}
}

func (s *screen) suspendModes() { s.send(s.modes.off()) }
func (s *screen) restoreModes() { s.send(s.modes.on()) }
