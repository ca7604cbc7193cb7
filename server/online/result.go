package online

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pong/server/lobby"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// refreshResult builds the end dialog anew, as it changes when others leave, speak or ask for a rematch.
func (m *roomMatch) refreshResult() {
	fresh := m.verdict()
	for _, seat := range m.table.Seats {
		m.addNews(fresh, seat)
	}
	switch line := m.table.Line; {
	case len(line) == 0:
	case m.table.WinnerStays:
		fresh.AddLine("Next against the winner: "+line[0], widget.Good)
	default:
		fresh.AddLine("Waiting to play: "+strings.Join(line, ", "), widget.Good)
	}
	m.addChoices(fresh)
	if m.result != nil {
		m.result.Lines = fresh.Lines
		m.result.Menu.SetItems(fresh.Menu.Items)
		return
	}
	host := m.Env.Host
	for host.Dialog() != nil { // They were about a match that was still going on.
		host.Dialog().Close()
	}
	m.result = fresh
	host.OpenDialog(fresh)
	const timeToRead = 2 * time.Second
	m.presence.quietUntil = host.Now().Add(timeToRead)
	m.Env.Mailbox.Wake() // The presence has then to ask to be woken.
}

func (m *roomMatch) verdict() *widget.Dialog {
	if m.table.State == lobby.Failed {
		d := &widget.Dialog{Title: "THE MATCH CRASHED", Ink: canvas.Bad}
		d.AddLine("It counts for nobody.", widget.Plain)
		return d
	}
	d := m.view.ResultDialog()
	if m.view.Court.Finale.Forfeited {
		d.Lines = d.Lines[1:] // Nobody played to that score.
	}
	if m.table.WhyUnrated != "" {
		d.AddLine("Unrated: "+m.table.WhyUnrated, widget.Muted)
	}
	return d
}

func (m *roomMatch) addNews(d *widget.Dialog, seat lobby.Seat) {
	tell := func(isNews bool, text string, style canvas.Style) {
		if isNews {
			d.AddLine(text, style)
		}
	}
	mine := seat.Side == m.table.Side
	if r := seat.Rating; r != nil && mine {
		d.AddLine(fmt.Sprintf("Rating %d (%+d) · head to head %d-%d", r.Rating, r.Change, r.HeadToHead.Wins, r.HeadToHead.Losses), widget.Heading)
		tell(r.Capped, "To climb further, beat someone who has won a full match", widget.Muted)
	}
	tell(seat.Forfeited, seat.Name+" forfeited", widget.Plain)
	tell(seat.Gone && !seat.Forfeited, seat.Name+" has left", widget.Plain)
	tell(seat.Ready && mine, "Waiting for the rematch", widget.Good)
	tell(seat.Ready && !mine, seat.Name+" wants a rematch", widget.Good)
	tell(m.justSpoke(seat), seat.Name+": "+seat.Said, widget.Strong)
	tell(mine && m.table.Unsaved, "The result could not be saved", widget.Bad)
}

func (m *roomMatch) addChoices(d *widget.Dialog) {
	visitor := m.presence.Visitor
	if m.table.Kind == lobby.Tie {
		d.AddItem("To the bracket", "", m.presence.leaveRoom)
	} else if m.isPlayer() {
		again := "Rematch"
		if slices.ContainsFunc(m.table.Seats, func(seat lobby.Seat) bool { return seat.Gone }) {
			again = "Play someone else"
		}
		if len(m.table.Line) > 0 {
			again = "Go on"
		}
		d.AddItem(again, "r", visitor.Rematch)
	}
	if m.isPlayer() {
		last := len(lobby.Messages()) - 1
		d.AddItem(`Say "`+lobby.Messages()[last]+`"`, "g", func() { visitor.Say(last) })
	}
	if m.table.State == lobby.Done {
		m.view.OfferBestRally(d, m.table.Replay)
	}
	if m.table.Kind != lobby.Tie {
		d.AddItem(m.presence.leaveLabel(), "m", m.presence.leaveRoom)
	}
	escape := widget.EscapeTo(m.presence.leaveRoom)
	d.Keys = func(e terminal.Event) bool { return m.say(e) || escape(e) }
}
