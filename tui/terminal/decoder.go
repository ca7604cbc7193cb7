package terminal

import (
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

const (
	escapeWait   = 50 * time.Millisecond // for the rest of a sequence, before ESC counts as the key
	sequenceWait = time.Second           // before a sequence or paste with no end is dropped
	pasteKept    = 64                    // characters; enough for a name or a room code
)

// tail is bytes that belong to a sequence although ECMA-48 says that it has ended.
type tail uint8

const (
	noTail    tail = iota
	ss3Key         // ESC O and a letter
	linuxFKey      // ESC [ [ and a letter
	oldMouse       // ESC [ M and three bytes
)

// decoder turns a terminal's bytes into events, in fixed memory however they are cut up.
type decoder struct {
	events []Event

	parser   ansi.Parser
	tail     tail
	held     []byte // the start of a tail or of a UTF-8 character
	escShown bool   // the ESC that the parser holds has been reported as a key
	pasting  bool
	pasted   int
	inner    *decoder // for sequences that Windows wraps in key events
	nested   bool

	kitty      bool // the terminal speaks the kitty keyboard protocol
	kittyFlags int
	win32      bool // the terminal has sent win32-input-mode keys
	xterm      bool
	identities int // answers to "who are you?"
}

func newDecoder() *decoder {
	d := &decoder{}
	d.parser.SetParamsSize(16)
	d.parser.SetDataSize(1) // no string sequence is wanted
	d.parser.SetHandler(ansi.Handler{HandleCsi: d.csi})
	return d
}

func (d *decoder) emit(e Event) {
	switch {
	case !d.pasting:
		d.events = append(d.events, e)
	case e.Text != 0 && d.pasted < pasteKept:
		d.pasted++
		d.events = append(d.events, Event{Kind: Pasted, Text: e.Text})
	}
}

func (d *decoder) feed(input []byte) {
	for _, b := range input {
		switch state := d.parser.State(); {
		case b == ansi.ETX: // Ctrl-C gets out of anything
			d.reset()
			d.emit(character(ansi.ETX))
		case d.tail != noTail && b != ansi.ESC:
			d.tailByte(b)
		case state == parser.EscapeState:
			d.afterEscape(b)
		case state == parser.GroundState && b != ansi.ESC:
			d.text(b)
		case b < utf8.RuneSelf: // the parser would take some higher bytes for C1 controls
			d.tail, d.held = noTail, d.held[:0]
			d.parser.Advance(b)
		}
	}
}

func (d *decoder) afterEscape(b byte) {
	shown := d.escShown
	d.escShown = false
	switch {
	case b == 'O':
		d.parser.Reset()
		d.tail = ss3Key
	case b == '[', !shown && (b == 'P' || b == ']' || b == '_' || b == '^' || b == 'X' || b == '\\'):
		d.parser.Advance(b)
	default:
		d.parser.Reset()
		if !shown {
			d.emit(character(ansi.ESC))
		}
		d.feed([]byte{b})
	}
}

func (d *decoder) text(b byte) {
	if utf8.RuneStart(b) {
		d.held = d.held[:0]
	}
	if d.held = append(d.held, b); !utf8.FullRune(d.held) {
		return
	}
	r, _ := utf8.DecodeRune(d.held)
	d.held = d.held[:0]
	if e := character(r); e.Key != "" {
		d.emit(e)
	}
}

func (d *decoder) tailByte(b byte) {
	d.held = append(d.held, b)
	switch {
	case d.tail == oldMouse && len(d.held) < 3:
		return
	case d.tail == oldMouse:
		d.mouse(int(d.held[0])-' ', int(d.held[1])-' ', int(d.held[2])-' ')
	case d.tail == ss3Key && letterKey(b) != "":
		d.emit(Event{Kind: KeyDown, Key: letterKey(b)})
	}
	d.tail, d.held = noTail, d.held[:0]
}

func (d *decoder) reset() {
	d.parser.Reset()
	d.tail, d.held, d.escShown, d.pasting = noTail, d.held[:0], false, false
}

func (d *decoder) bareEscape() bool {
	return d.parser.State() == parser.EscapeState && !d.escShown && !d.pasting
}

// patience returns how much silence should lead to a call of expire, or 0 if none.
func (d *decoder) patience() time.Duration {
	switch {
	case d.bareEscape() && !d.releasing(): // with releases on, the Esc key has a sequence of its own
		return escapeWait
	case d.parser.State() != parser.GroundState || d.tail != noTail || d.pasting:
		return sequenceWait
	}
	return 0
}

// expire gives up waiting. After a bare ESC the parser stays ready, so that the
// late end of an arrow key is still an arrow and not two letters.
func (d *decoder) expire() {
	if d.bareEscape() {
		d.emit(character(ansi.ESC))
		d.escShown = true
	} else {
		d.reset()
	}
}

func (d *decoder) csi(cmd ansi.Cmd, params ansi.Params) {
	final, first := cmd.Final(), field(params, 0, 0)
	switch prefix := cmd.Prefix(); {
	case cmd.Intermediate() != 0:
	case prefix == '?' && final == 'c':
		d.identities++
		d.xterm = first == 64 // a VT420, which few others claim to be
	case prefix == '?' && final == 'u':
		d.kitty, d.kittyFlags = true, first
	case prefix == '<' && final == 'M':
		d.mouse(first, field(params, 1, 0), field(params, 2, 0))
	case prefix != 0:
	case final == 'M' && len(params) == 0:
		d.tail = oldMouse
	case final == '[':
		d.tail = linuxFKey
	case final == 'O':
		d.emit(Event{Kind: FocusLost})
	case final == '~' && (first == 200 || first == 201):
		d.pasting, d.pasted = first == 200, 0
	case final == '_':
		d.win32Key(params)
	default:
		d.csiKey(final, params)
	}
}

func (d *decoder) mouse(button, col, row int) {
	const moved, wheel, modifiers = 32, 64, 4 | 8 | 16
	e := Event{X: col - 1, Y: row - 1}
	switch button &^= modifiers; {
	case button == 0:
		e.Kind = Click
	case button == wheel:
		e.Kind, e.Key = Scroll, Up
	case button == wheel+1:
		e.Kind, e.Key = Scroll, Down
	case button&(moved|wheel) == moved:
		e.Kind = Motion
	default:
		return
	}
	d.emit(e)
}

// field returns a part of a parameter, as in CSI 0:0:0 ; 1:1, or 0 if it is missing.
func field(params ansi.Params, index, part int) int {
	atIndex, atPart := 0, 0
	for _, param := range params {
		if atIndex == index && atPart == part {
			return param.Param(0)
		}
		if atPart++; !param.HasMore() {
			atIndex, atPart = atIndex+1, 0
		}
	}
	return 0
}
