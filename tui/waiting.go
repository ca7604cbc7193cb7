package tui

import (
	"fmt"
	"strings"

	"pong/server/lobby"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// waitingRoom shows how others get in, until they have.
type waitingRoom struct {
	still
	menu
	table     *lobby.Table
	selecting bool // the mouse is the terminal's, for copying
}

func newWaitingRoom(s *Session, table *lobby.Table) *waitingRoom {
	w := &waitingRoom{still: still{s}, table: table}
	w.items = []item{{label: "Warm up against the CPU", do: func() { Play(table.Mode, 1)(s) }}}
	if table.Capacity > 2 {
		w.items = append(w.items, item{label: "Begin now, with CPUs", key: "b", do: s.Online.Visitor.Begin})
	}
	if invitation := s.Online.Invitation; invitation != nil {
		w.items = append(w.items, item{label: "Copy the line", key: "c", do: func() {
			s.term.Copy(invitation.Command)
			w.selecting = true
			s.say("Copied, if this terminal allows it. The mouse now selects text, too.")
		}})
	}
	w.items = append(w.items, item{label: s.leaveLabel(), key: "q", do: func() {
		s.Online.Visitor.Leave()
		s.home()
	}})
	return w
}

func (w *waitingRoom) Handle(e terminal.Event) { w.menu.handle(e) }

func (w *waitingRoom) Update() needs {
	if table := w.waitingTable(); table != nil {
		w.table = table
	}
	if w.selecting {
		return needs{Reporting: terminal.KeysOnly}
	}
	return w.still.Update()
}

func (w *waitingRoom) Draw(area canvas.Rect) {
	gap := 0
	if area.H >= 18 {
		gap = 1
	}
	area = area.Centered(area.W, 12+len(w.items))
	write := func(text string, style canvas.Style, after int) { area = below(w.paragraph(area, text, style), after) }
	switch invitation := w.Online.Invitation; {
	case invitation != nil:
		write("Send this line to a colleague", headingText, gap)
		write(invitation.Command, strongText, gap)
		write("Host key "+invitation.Fingerprint, mutedText, gap)
	case w.table.Public:
		write("Looking for an opponent", headingText, gap)
	case w.Online.Community != nil:
		write("Your room's code is", headingText, gap)
		write(w.table.Code, strongText, gap)
		write("Others enter it in the lobby, or add \"join "+w.table.Code+"\" to ssh -t", mutedText, gap)
	default:
		write("Waiting for the others", headingText, gap)
	}
	var names []string
	for _, seat := range w.table.Seats {
		names = append(names, seat.Name)
	}
	write(fmt.Sprintf("%s, %d of %d: %s", capitalize(string(w.table.Mode)), len(names), w.table.Capacity, strings.Join(names, ", ")), plainText, gap)
	list := area.Centered(w.width(), area.H)
	w.menu.draw(w.Session, list)
}

func (w *waitingRoom) Hints() []hint {
	return []hint{{"Enter", "select", terminal.Enter}, {"↑↓", "choose", terminal.Down}, {"Q", "leave", "q"}}
}
