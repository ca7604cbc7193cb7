package terminal

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"pong/internal/plain"
)

// This file says what the filter does with each kind of control sequence.

const (
	pasteStart, pasteEnd = 200, 201
	otherKey             = 27 // xterm's CSI 27 ; modifiers ; character ~
)

func (f *filter) deviceString(cmd ansi.Cmd, _ ansi.Params, data []byte) {
	if cmd.Prefix() == '>' && cmd.Final() == '|' {
		f.out.pass("", Event{Kind: nameReply, program: plain.Line(string(data), len(data))})
	}
}

func (f *filter) controlSequence(cmd ansi.Cmd, params ansi.Params) {
	final, first := cmd.Final(), field(params, 0, 0)
	switch prefix := cmd.Prefix(); {
	case cmd.Intermediate() != 0:
	case prefix == '?' && final == 'c':
		f.out.pass("", Event{Kind: identityReply, X: first})
	case prefix == '?' && final == 'u':
		f.kittyFlags = first
		f.out.pass("", Event{Kind: kittyReply, X: first})
	case prefix == '<' && final == 'M':
		f.mouse(first, field(params, 1, 0), field(params, 2, 0))
	case prefix != 0:
	case final == 'M' && len(params) == 0:
		f.trailer = oldMouse
	case final == '[':
		f.trailer = linuxFKey
	case final == 'O' || final == 'I':
		f.pass("\x1b["+string(final), Event{})
	case final == '~' && (first == pasteStart || first == pasteEnd):
		f.pasting = first == pasteStart
		f.pasted = 0
	case final == '~' && first == otherKey && len(params) == 3:
		f.key('u', ansi.Params{params[2], params[1]})
	case final == '_':
		f.win32Key(params)
	default:
		f.key(final, params)
	}
}

// mouse passes a report in the one form that tcell reads. tcell tells a click from a drag by the
// release between them, which a change of modes can lose, so every press is released at once. The note
// has the place, as tcell clips that to a size which two quick resizes can leave wrong.
func (f *filter) mouse(button, col, row int) {
	const noButton, moved, wheel = 3, 32, 64
	isRelease := button&(noButton|moved|wheel) == noButton // The old form has no other way to say it.
	if isRelease || min(button, col, row) < 0 {
		return
	}
	f.pass(fmt.Sprintf("\x1b[<%d;%d;%dM", button, col, row), Event{X: col - 1, Y: row - 1})
	if button&moved == 0 {
		f.pass("\x1b[<0;1;1m", Event{Kind: ignored})
	}
}

// reportsReleases reports whether a set of kitty keyboard flags has event types in it.
func reportsReleases(kittyFlags int) bool { return kittyFlags&2 != 0 }

// key takes the kitty form, CSI code:shifted:base ; modifiers:action final, of which the
// old function keys are a part. tcell gets it without the parts after the colons.
func (f *filter) key(final byte, params ansi.Params) {
	const shift, repeat, release = 1, 2, 3
	code := field(params, 0, 0)
	modifiers := max(1, field(params, 1, 0))
	action := field(params, 1, 1)
	note := Event{Kind: KeyDown, Repeat: action == repeat}
	if action == release {
		note.Kind = KeyUp
	}
	if reportsReleases(f.kittyFlags) || action != 0 {
		// The modifiers may differ between a press and its release, so they are no part of this.
		note.Code = max(code, 1)<<8 | int(final)
	}

	switch {
	case final == 'u':
		note.Base = printableKey(rune(field(params, 0, 2)))
		if shifted := field(params, 0, 1); shifted != 0 && (modifiers-1)&shift != 0 {
			code = shifted
		}
		f.pass(fmt.Sprintf("\x1b[%d;%du", code, modifiers), note)
	case final == '~':
		f.pass(fmt.Sprintf("\x1b[%d;%d~", code, modifiers), note)
	case modifiers == 1:
		f.pass("\x1b["+string(final), note)
	default:
		f.pass(fmt.Sprintf("\x1b[1;%d%c", modifiers, final), note)
	}
}

// win32Key takes CSI virtual-key ; scan-code ; character ; down ; modifiers ; count _. tcell
// drops a release and repeats a key count times, so it gets one press whatever was sent.
func (f *filter) win32Key(params ansi.Params) {
	virtual := field(params, 0, 0)
	scan := field(params, 1, 0)
	char := field(params, 2, 0)
	down, modifiers := field(params, 3, 0) != 0, field(params, 4, 0)
	switch {
	case f.isNested:
	case virtual != 0:
		note := Event{Kind: KeyDown, Code: virtual, Base: scanCodePlace(scan)}
		if !down {
			note.Kind = KeyUp
		}
		if char > ansi.ESC && char < ' ' { // tcell knows only the letters with Ctrl, and not such keys as Ctrl-].
			char += '@'
		}
		f.pass(fmt.Sprintf("\x1b[%d;%d;%d;1;%d;1_", virtual, scan, char, modifiers), note)
	case down: // It is no key, but a piece of a mouse report or a reply.
		if f.unwrapped == nil {
			f.unwrapped = newFilter(f.out)
			f.unwrapped.isNested = true
		}
		f.unwrapped.feed([]byte(string(rune(char))))
	}
}

// field returns a part of a parameter, as in CSI 0:0:0 ; 1:1, or 0 if it is missing.
func field(params ansi.Params, index, part int) int {
	atIndex, atPart := 0, 0
	for _, param := range params {
		if atIndex == index && atPart == part {
			return max(0, param.Param(0))
		}
		if param.HasMore() {
			atPart++
		} else {
			atIndex++
			atPart = 0
		}
	}
	return 0
}
