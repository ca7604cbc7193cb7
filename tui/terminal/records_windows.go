package terminal

import (
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/windows"
)

// inputRecord is an INPUT_RECORD, with the fields that it has for a key.
type inputRecord struct {
	kind      uint16
	down      uint32
	repeats   uint16
	virtual   uint16
	scan      uint16
	char      uint16
	modifiers uint32
}

func (r inputRecord) typesSomething() bool {
	return r.kind == windows.KEY_EVENT && r.down != 0 && r.char != 0
}

func (r inputRecord) appendAsSequence(to []byte) []byte {
	return fmt.Appendf(to, "\x1b[%d;%d;%d;%d;%d;1_", r.virtual, r.scan, r.char, min(r.down, 1), r.modifiers)
}

// recordDecoder turns a console's records into what a terminal would have sent.
type recordDecoder struct{ highSurrogate rune }

// decode gives a real key's press and release in the form of win32-input-mode. Other records spell out
// text and sequences. An older console gives those keys too, so a read with a sequence in it is all text.
func (d *recordDecoder) decode(records []inputRecord) (input []byte) {
	escape := slices.IndexFunc(records, func(r inputRecord) bool { return r.typesSomething() && r.char == ansi.ESC })
	hasSequence := escape >= 0 && slices.ContainsFunc(records[escape+1:], inputRecord.typesSomething)
	var releases []byte // They come last, so as not to cut a sequence in two.
	for _, r := range records {
		char := rune(r.char)
		isRealKey := r.kind == windows.KEY_EVENT && r.virtual != 0 && !utf16.IsSurrogate(char)
		switch {
		case isRealKey && !hasSequence:
			input = r.appendAsSequence(input)
		case isRealKey && r.down == 0:
			releases = r.appendAsSequence(releases)
		case !r.typesSomething():
		case !utf16.IsSurrogate(char):
			input = utf8.AppendRune(input, char)
		case d.highSurrogate == 0:
			d.highSurrogate = char
		default:
			input = utf8.AppendRune(input, utf16.DecodeRune(d.highSurrogate, char))
			d.highSurrogate = 0
		}
	}
	return append(input, releases...)
}
