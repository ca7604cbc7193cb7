package online

import (
	"fmt"
	"strings"

	"pong/server/lobby"
	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/scene"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// waitingRoom shows how others get in, until they have.
type waitingRoom struct {
	scene.Base
	presence  *Presence
	table     *lobby.Table
	menu      widget.Menu
	selecting bool // The mouse is the terminal's, for copying.
}

func newWaitingRoom(p *Presence, table *lobby.Table) *waitingRoom {
	env := p.env
	w := &waitingRoom{Env: env, presence: p, table: table}
	items := []widget.Item{{Label: "Warm up against the CPU", Do: func() { scene.Play(table.Mode, 1)(env) }}}
	if table.Capacity > 2 {
		items = append(items, widget.Item{Label: "Begin now, with CPUs", Key: "b", Do: p.Visitor.Begin})
	}
	if p.Role == Host {
		items = append(items, widget.Item{Label: "Copy the line", Key: "c", Do: w.copyInvitation}, widget.Item{Label: "Change your name", Key: "n", Do: func() {
			p.ask("YOUR NAME", "What your guests will see", store.NameWidth, p.Visitor.TakeName)
		}})
	}
	w.menu.SetItems(append(items, widget.Item{Label: p.leaveLabel(), Key: "q", Do: p.leaveRoom}))
	return w
}

func (w *waitingRoom) copyInvitation() {
	w.Env.Host.Terminal().Copy(w.presence.Invitation.Command)
	w.selecting = true
	w.Env.Host.Say("Copied, if this terminal allows it. The mouse now selects text, too.")
}

func (w *waitingRoom) Handle(e terminal.Event) { w.menu.Handle(e) }

func (w *waitingRoom) Update() tui.Needs {
	if table := w.presence.waitingTable(); table != nil {
		w.table = table
	}
	if w.selecting {
		return tui.Needs{Reporting: terminal.KeysOnly}
	}
	return w.Base.Update()
}

func (w *waitingRoom) Draw(s *widget.Surface, area canvas.Rect) {
	const textRows, roomForGaps = 12, 18
	gap := 0
	if area.H >= roomForGaps {
		gap = 1
	}
	area = area.Centered(area.W, textRows+len(w.menu.Items))
	write := func(text string, style canvas.Style) { area = s.Paragraph(area, text, style).Below(gap) }
	switch {
	case w.presence.Role == Host:
		write("Send this line to a colleague", widget.Heading)
		write(w.presence.Invitation.Command, widget.Strong)
		write("Host key "+w.presence.Invitation.Fingerprint, widget.Muted)
	case w.presence.Role == Invited:
		write("Waiting for the others", widget.Heading)
	case w.table.Kind == lobby.Challenge, w.table.Kind == lobby.Quick:
		write(waitingForOpponent(w.table), widget.Heading)
	default:
		write("Your room's code is", widget.Heading)
		write(w.table.Code, widget.Strong)
		write(`Others enter it in the lobby, or add "join `+w.table.Code+`" to ssh -t`, widget.Muted)
	}
	var names []string
	for _, seat := range w.table.Seats {
		names = append(names, seat.Name)
	}
	write(fmt.Sprintf("%s, %d of %d: %s", widget.Capitalize(string(w.table.Mode)), len(names), w.table.Capacity, strings.Join(names, ", ")), widget.Plain)
	w.menu.Draw(s, area.Centered(w.menu.Width(), area.H))
}

func waitingForOpponent(table *lobby.Table) string {
	if table.Kind == lobby.Challenge {
		return "Waiting for " + table.Title + " to answer"
	}
	return "Looking for an opponent"
}

func (w *waitingRoom) Hints() []widget.Hint {
	return []widget.Hint{widget.KeyHint(terminal.Enter, "select"), widget.ChooseHint(), widget.KeyHint("q", "leave")}
}
