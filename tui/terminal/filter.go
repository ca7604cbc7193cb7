package terminal

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

const (
	escapeWait   = 50 * time.Millisecond // for the rest of a sequence, before ESC counts as the key
	sequenceWait = time.Second           // before a sequence or a paste with no end is dropped
	pasteKept    = 64                    // characters, which is enough for a name or a room code

	// endMark follows each sequence through tcell's parser, which reports it as Ctrl-Space.
	// That is how a sequence's event and its note find each other again.
	endMark = 0
)

// filtered is input that is safe for tcell's parser: whole sequences that it reads
// properly, each with an endMark after it and a note of what it would miss.
type filtered struct {
	sequences []byte
	notes     []Event
}

// pass adds a sequence. A note with no Kind leaves it all to tcell. A note of a key adds to
// the key that tcell finds. Any other note is the event itself.
func (f *filtered) pass(sequence string, note Event) {
	f.sequences = append(f.sequences, sequence...)
	f.sequences = append(f.sequences, endMark)
	f.notes = append(f.notes, note)
}

// trailer is bytes that belong to a sequence although ECMA-48 says that it has ended.
type trailer uint8

const (
	noTrailer trailer = iota
	ss3Key            // ESC O and a letter
	linuxFKey         // ESC [ [ and a letter
	oldMouse          // ESC [ M and three bytes
)

// filter cuts a terminal's bytes into sequences, in fixed memory however they arrive. It takes
// out what tcell cannot read: key releases, replies, and input that is invalid or has no end.
type filter struct {
	out *filtered

	parser      ansi.Parser
	trailer     trailer
	partial     []byte // the start of a trailer or of a UTF-8 character
	escReported bool   // The ESC that the parser holds has already been passed on as a key.
	pasting     bool
	pasted      int

	kittyFlags int
	unwrapped  *filter // for sequences that Windows wraps in key events
	isNested   bool
}

func newFilter(out *filtered) *filter {
	f := &filter{out: out}
	f.parser.SetParamsSize(16)
	f.parser.SetDataSize(48) // The only string that is wanted is the terminal's name.
	f.parser.SetHandler(ansi.Handler{HandleCsi: f.controlSequence, HandleDcs: f.deviceString})
	return f
}

func (f *filter) pass(sequence string, note Event) {
	if !f.pasting {
		f.out.pass(sequence, note)
	}
}

func (f *filter) feed(input []byte) {
	for _, b := range input {
		switch state := f.parser.State(); {
		case b == ansi.ETX: // Ctrl-C gets out of anything.
			f.reset()
			f.character(ansi.ETX)
		case f.trailer != noTrailer && b != ansi.ESC:
			f.trailerByte(b)
		case state == parser.EscapeState:
			f.afterEscape(b)
		case state == parser.GroundState && b != ansi.ESC:
			f.textByte(b)
		case b < utf8.RuneSelf: // The parser would take some higher bytes for C1 controls.
			f.trailer = noTrailer
			f.partial = f.partial[:0]
			f.parser.Advance(b)
		}
	}
}

func (f *filter) afterEscape(b byte) {
	reported := f.escReported
	f.escReported = false
	startsString := strings.IndexByte(`P]_^X\`, b) >= 0
	switch {
	case b == 'O':
		f.parser.Reset()
		f.trailer = ss3Key
	case b == '[', startsString && !reported:
		f.parser.Advance(b)
	case reported:
		f.parser.Reset()
		f.feed([]byte{b})
	case b == ansi.ESC: // The second one takes the place of the first in the parser.
		f.passEscape()
	default: // It is a key with Alt, which as Esc and a letter could leave a match.
		f.parser.Reset()
	}
}

// passEscape uses a form of the key that tcell does not wait 60 ms over.
func (f *filter) passEscape() { f.pass("\x1b[27u", Event{}) }

func (f *filter) textByte(b byte) {
	if utf8.RuneStart(b) {
		f.partial = f.partial[:0]
	}
	f.partial = append(f.partial, b)
	if utf8.FullRune(f.partial) {
		char, _ := utf8.DecodeRune(f.partial)
		f.partial = f.partial[:0]
		f.character(char)
	}
}

func (f *filter) character(char rune) {
	switch {
	case char == utf8.RuneError || char == endMark:
	case !f.pasting:
		f.pass(string(char), Event{})
	case unicode.IsGraphic(char) && f.pasted < pasteKept:
		f.pasted++
		f.out.pass("", Event{Kind: Pasted, Text: char})
	}
}

func (f *filter) trailerByte(b byte) {
	f.partial = append(f.partial, b)
	switch {
	case f.trailer == oldMouse && len(f.partial) < 3:
		return
	case f.trailer == oldMouse: // Each number is sent as a character, counting from the space.
		f.mouse(int(f.partial[0])-' ', int(f.partial[1])-' ', int(f.partial[2])-' ')
	case f.trailer == ss3Key && b >= 'A' && b <= 'Z':
		f.pass("\x1bO"+string(b), Event{})
	}
	f.trailer = noTrailer
	f.partial = f.partial[:0]
}

func (f *filter) reset() {
	f.parser.Reset()
	f.trailer = noTrailer
	f.partial = f.partial[:0]
	f.escReported = false
	f.pasting = false
}

func (f *filter) holdsBareEscape() bool {
	return f.parser.State() == parser.EscapeState && !f.escReported && !f.pasting
}

// patience returns how much silence should lead to a call of expire, or 0 if none.
func (f *filter) patience() time.Duration {
	switch {
	case f.holdsBareEscape() && !reportsReleases(f.kittyFlags): // With releases on, the Esc key has a sequence of its own.
		return escapeWait
	case f.parser.State() != parser.GroundState || f.trailer != noTrailer || f.pasting:
		return sequenceWait
	}
	return 0
}

// expire gives up waiting. After a bare ESC the parser stays ready, so that the
// late end of an arrow key is still an arrow and not two letters.
func (f *filter) expire() {
	if f.holdsBareEscape() {
		f.passEscape()
		f.escReported = true
	} else {
		f.reset()
	}
}
