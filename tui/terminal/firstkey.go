package terminal

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"
)

// FirstKey takes one character or sequence off raw input that is on its way to another
// program. It returns its size, and the key that the game would take it for, if any.
func FirstKey(raw []byte) (size int, key Event) {
	switch {
	case raw[0] != ansi.ESC:
		_, size = utf8.DecodeRune(raw)
	case len(raw) > 2 && raw[1] == 'O':
		size = len("\x1bOA")
	default:
		_, _, size, _ = ansi.DecodeSequence(raw, ansi.NormalState, nil)
		size = max(size, 1)
	}
	var out filtered
	newFilter(&out).feed(raw[:size])
	if len(out.notes) != 1 {
		return size, Event{}
	}
	const eventAndMark = 2
	events := make(chan tcell.Event, eventAndMark+1)
	tcell.NewInputProcessor(events).ScanUTF8(out.sequences)
	if len(events) != eventAndMark {
		return size, Event{}
	}
	return size, translate(<-events, out.notes[0])
}
