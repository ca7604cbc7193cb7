package online

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"pong/engine"
	"pong/server/lobby"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/scene"
	"pong/tui/terminal"
	"pong/tui/widget"
)

const (
	saidFor    = 3 * time.Second
	notesEvery = time.Second // Pings wobble, and each change is bytes to send.
)

// roomMatch is the scene of a match that belongs to a room, as a player or a watcher. It cannot be paused.
type roomMatch struct {
	scene.Base
	presence *Presence
	table    *lobby.Table
	view     *scene.MatchView
	notesDue time.Time
	result   *widget.Dialog // nil until the match is over
	chat     chatLine
	hints    []widget.Hint
}

func (m *roomMatch) Open() {
	var sides []engine.Side
	if m.isPlayer() {
		sides = []engine.Side{m.table.Side}
	}
	m.view = scene.NewMatchView(m.Env, m.table.Match, sides)
	for _, side := range sides {
		m.view.Court.Players[side].Mine = true
	}
}

func (m *roomMatch) Close()         { m.view.Close() }
func (m *roomMatch) Interrupt()     { m.view.ReleaseKeys() }
func (m *roomMatch) isTyping() bool { return m.chat.isOpen() }
func (m *roomMatch) isPlayer() bool { return m.table.Side != engine.Nobody }

func (m *roomMatch) Handle(e terminal.Event) {
	switch {
	case !m.isPlayer() && m.chat.handle(e):
	case !m.isPlayer() && e.Is("j"):
		m.presence.Visitor.JoinLine()
	case !m.isPlayer() && e.Is("x"):
		m.presence.askWhomToMute(m.table.Chat)
	case m.view.Steer(e), e.Repeat, m.say(e), m.Env.HandleSwitch(e):
	case e.Is("?"):
		m.openHelp()
	case e.Is("p", terminal.Space):
		m.Env.Host.Say("A match against a person cannot be paused")
	case e.Is(terminal.Esc, "q") && !m.isPlayer():
		m.presence.leaveRoom()
	case e.Is(terminal.Esc, "q"):
		d := &widget.Dialog{Title: "FORFEIT THIS MATCH?"}
		d.AddLine("The ball is still in play.", widget.Bad)
		d.AddItem("Keep playing", terminal.Esc, d.Close)
		d.AddItem(m.presence.leaveLabel(), "y", m.presence.leaveRoom)
		m.Env.Host.OpenDialog(d)
	}
}

// say reports whether the event was the number of one of the messages.
func (m *roomMatch) say(e terminal.Event) bool {
	for i := range lobby.Messages() {
		if e.Is(terminal.Key(strconv.Itoa(i + 1))) {
			m.presence.Visitor.Say(i)
			return true
		}
	}
	return false
}

func (m *roomMatch) openHelp() {
	if !m.isPlayer() {
		m.Env.OpenKeyTable(append([]scene.KeyHelp{{Keys: "T", Meaning: "chat with watchers"}, {Keys: "X", Meaning: "mute one"}}, scene.LeavingKeys()...), "")
		return
	}
	var messages []scene.KeyHelp
	for i, message := range lobby.Messages() {
		messages = append(messages, scene.KeyHelp{Keys: strconv.Itoa(i + 1), Meaning: `say "` + message + `"`})
	}
	m.Env.ExplainMatch(m.table.Match.Setup(), m.view.Sides, messages...)
}

func (m *roomMatch) Update() tui.Needs {
	now := m.Env.Host.Now()
	if table := m.presence.Visitor.Table(); table != m.table && table != nil && table.Match == m.table.Match {
		m.table = table
		m.notesDue = time.Time{}
	}
	needs := m.view.Update()
	if !now.Before(m.notesDue) {
		m.refreshNotes()
	}
	// The last point is shown to its end first.
	isOver := m.table.State == lobby.Failed || m.table.State == lobby.Done && m.view.Frame.Phase == engine.Over
	m.view.Court.NoDialog = m.presence.Role == Screen
	m.view.Court.Finale.Forfeited = slices.ContainsFunc(m.table.Seats, func(seat lobby.Seat) bool { return seat.Forfeited })
	if isOver && m.hasResultDialog() {
		m.refreshResult()
	}
	if m.table.State == lobby.Interrupted || slices.ContainsFunc(m.table.Seats, m.justSpoke) {
		needs.Wake = tui.Earliest(needs.Wake, now.Add(time.Second/4))
	}
	return needs
}

// hasResultDialog is false for a watcher who is typing, or who may be in a line that a stray key must not take them out of.
func (m *roomMatch) hasResultDialog() bool {
	return m.isPlayer() || m.presence.Role != Screen && !m.chat.isOpen() && !m.table.WinnerStays
}

func (m *roomMatch) justSpoke(seat lobby.Seat) bool {
	return m.Env.Host.Now().Sub(seat.SaidAt) < saidFor
}

func (m *roomMatch) refreshNotes() {
	m.notesDue = m.Env.Host.Now().Add(notesEvery)
	for _, seat := range m.table.Seats {
		note := &m.view.Court.Players[seat.Side].Note
		switch {
		case seat.Gone:
			*note = "left"
		case !seat.AwayUntil.IsZero() || seat.Link == nil:
			*note = "away"
		default:
			*note = fmt.Sprintf("%d ms", seat.Link.RoundTrip().Milliseconds())
		}
	}
}

// interruption says why the match is standing still.
func (m *roomMatch) interruption() string {
	secondsTo := func(when time.Time) time.Duration { return max(0, when.Sub(m.Env.Host.Now()))/time.Second + 1 }
	for _, seat := range m.table.Seats {
		if !seat.AwayUntil.IsZero() {
			return fmt.Sprintf(" %s dropped out: waiting %d s ", seat.Name, secondsTo(seat.AwayUntil))
		}
	}
	return fmt.Sprintf(" Play resumes in %d ", secondsTo(m.table.ResumeAt))
}

func (m *roomMatch) Draw(s *widget.Surface, area canvas.Rect) {
	for _, seat := range m.table.Seats {
		player := &m.view.Court.Players[seat.Side]
		player.Said = ""
		if m.justSpoke(seat) {
			player.Said = seat.Said
		}
	}
	if !m.isPlayer() {
		area = m.drawChat(s, area)
	}
	m.view.Draw(s, area, m.Settings())
	if m.table.State == lobby.Interrupted {
		s.Center(area.Row(area.H*2/3), m.interruption(), widget.Chosen)
	}
}

// drawChat returns the area that is left for the court. Players do not see the chat, which could put them off.
func (m *roomMatch) drawChat(s *widget.Surface, area canvas.Rect) canvas.Rect {
	if len(m.table.Chat) == 0 && !m.chat.isOpen() || m.presence.Role == Screen {
		return area
	}
	rows := max(1, min(area.H/8, 5))
	below := area.Below(area.H-rows).Inset(1, 0)
	if m.chat.isOpen() {
		below.H--
		m.chat.draw(s, below.Row(below.H))
	}
	chat := m.presence.unmuted(m.table.Chat)
	for i, line := range chat[max(0, len(chat)-below.H):] {
		s.Text(s.Text(below.Row(i), line.Name+": ", widget.Strong), line.Text, widget.Plain)
	}
	area.H -= rows
	return area
}

func (m *roomMatch) Hints() []widget.Hint {
	m.hints = m.hints[:0]
	if m.table.Title != "" {
		m.hints = append(m.hints, widget.Hint{Label: m.table.Title, Text: " "})
	}
	switch {
	case m.presence.Role == Screen:
		return m.hints
	case m.chat.isOpen():
		return m.chat.hints()
	case m.table.Watchers > 0:
		m.hints = append(m.hints, widget.Hint{Label: strconv.Itoa(m.table.Watchers), Text: "watching"})
	}
	if m.table.WinnerStays && !m.isPlayer() {
		hint := widget.KeyHint("j", "join the line")
		if place := slices.Index(m.table.Line, m.presence.Visitor.Name()); place >= 0 {
			hint = widget.Hint{Label: "Number " + strconv.Itoa(place+1), Text: "in line"}
		}
		m.hints = append(m.hints, hint)
	}
	m.hints = append(m.hints, m.view.Hints(func() []widget.Hint {
		first := widget.KeyHint("t", "chat")
		if m.isPlayer() {
			first = widget.Hint{Label: "1-4", Text: "say", Key: "2"}
		}
		return []widget.Hint{first, widget.KeyHint("?", "help"), widget.KeyHint(terminal.Esc, "leave")}
	})...)
	return m.hints
}
