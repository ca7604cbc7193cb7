package terminal

import (
	"bytes"
	"io"

	"github.com/gdamore/tcell/v2"
)

// directDriver draws with a Writer, and uses tcell only to parse input. A tcell.Screen keeps
// 193 bytes for each cell and scans them all for every frame, which a server cannot afford.
type directDriver struct {
	Writer
	parser tcell.InputProcessor
	events chan tcell.Event
	parsed func(tcell.Event)
}

func newDirectDriver(device io.Writer, parsed func(tcell.Event)) (driver, error) {
	const mostEventsPerSequence = 8
	d := &directDriver{to: device, events: make(chan tcell.Event, mostEventsPerSequence), parsed: parsed}
	d.parser = tcell.NewInputProcessor(d.events)
	return d, nil
}

// parse goes one sequence at a time, as the parser blocks if its channel is full.
func (d *directDriver) parse(input []byte) {
	for sequence := range bytes.SplitAfterSeq(input, []byte{endMark}) {
		d.parser.ScanUTF8(sequence)
		for len(d.events) > 0 {
			d.parsed(<-d.events)
		}
	}
}

func (d *directDriver) close() {}
