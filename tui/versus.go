package tui

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"pong/engine"
	"pong/server/lobby"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

const (
	saidFor    = 3 * time.Second
	notesEvery = time.Second // pings wobble, and each change is bytes to send
)

// versus is the scene of a match that belongs to a room, as a player or a watcher. It cannot be paused.
type versus struct {
	still
	*arena
	table    *lobby.Table
	notesDue time.Time
	hints    []hint
	result   *dialog
}

func newVersus(s *Session, table *lobby.Table) *versus {
	var sides []engine.Side
	if table.Side != engine.Nobody {
		sides = []engine.Side{table.Side}
	}
	v := &versus{still: still{s}, arena: newArena(s, table.Match, sides), table: table}
	v.hints = []hint{{label: "Watching", text: "this match"}}
	if v.playing() {
		v.court.Players[table.Side].Mine = true
		v.hints = append(v.arena.hints(), hint{label: "1-4", text: "say", key: "2"})
	}
	v.hints = append(v.hints, hint{"?", "help", "?"}, hint{"Esc", "leave", terminal.Esc})
	return v
}

func (v *versus) playing() bool { return len(v.sides) > 0 }

func (v *versus) leave() {
	v.Online.Visitor.Leave()
	v.home()
}

func (v *versus) Handle(e terminal.Event) {
	switch {
	case v.steer(e), e.Repeat, v.chat(e):
	case e.Is("?"):
		v.openHelp()
	case e.Is("p", terminal.Space):
		v.say("A match against a person cannot be paused")
	case e.Is(terminal.Esc, "q") && !v.playing():
		v.leave()
	case e.Is(terminal.Esc, "q"):
		d := &dialog{title: "FORFEIT THIS MATCH?", lines: []line{{"The ball is still in play.", badText}}}
		d.items = []item{{label: "Keep playing", key: terminal.Esc, do: v.closeDialog}, {label: v.leaveLabel(), key: "y", do: v.leave}}
		v.open(d)
	}
}

func (v *versus) chat(e terminal.Event) bool {
	for i := range lobby.Messages() {
		if e.Is(terminal.Key(strconv.Itoa(i + 1))) {
			v.Online.Visitor.Say(i)
			return true
		}
	}
	return false
}

func (v *versus) Interrupt() { v.letGo() }

func (v *versus) Update() needs {
	if table := v.Online.Visitor.Table(); table != v.table && table != nil && table.Match == v.match {
		v.table, v.notesDue = table, time.Time{}
	}
	if v.dialog() != nil {
		v.letGo()
	}
	n := needs{Wake: v.update(), Reporting: terminal.Clicks}
	if v.playing() {
		n.Reporting = terminal.Everything
	}
	if !v.now.Before(v.notesDue) {
		v.refreshNotes()
	}
	if v.frame.Phase == engine.Over && v.table.State == lobby.Done || v.table.State == lobby.Failed {
		v.refreshResult()
	}
	if v.notice() != "" || slices.ContainsFunc(v.table.Seats, v.justSpoke) {
		n.Wake = earliest(n.Wake, v.now.Add(time.Second/4))
	}
	return n
}

func (v *versus) justSpoke(seat lobby.Seat) bool { return v.now.Sub(seat.SaidAt) < saidFor }

func (v *versus) refreshNotes() {
	v.notesDue = v.now.Add(notesEvery)
	for side, seat := range v.table.Seats {
		note := &v.court.Players[side].Note
		switch {
		case seat.Gone:
			*note = "left"
		case seat.Link == nil:
			*note = "away"
		default:
			*note = fmt.Sprintf("%d ms", seat.Link.RoundTrip().Milliseconds())
		}
	}
}

// notice says why the match is standing still, if it is.
func (v *versus) notice() string {
	seconds := func(until time.Time) time.Duration { return max(0, until.Sub(v.now))/time.Second + 1 }
	for _, seat := range v.table.Seats {
		if !seat.AwayUntil.IsZero() {
			return fmt.Sprintf(" %s dropped out: waiting %d s ", seat.Name, seconds(seat.AwayUntil))
		}
	}
	if v.now.Before(v.table.ResumeAt) {
		return fmt.Sprintf(" Play resumes in %d ", seconds(v.table.ResumeAt))
	}
	return ""
}

// refreshResult builds the end dialog anew, as it changes when others leave, speak or ask for a rematch.
func (v *versus) refreshResult() {
	d := v.resultDialog(v.table.Side)
	if slices.ContainsFunc(v.table.Seats, func(seat lobby.Seat) bool { return seat.Forfeited }) {
		d.lines = d.lines[1:] // nobody played to that score
	}
	if v.table.State == lobby.Failed {
		d = &dialog{title: "THE MATCH CRASHED", ink: canvas.Bad, lines: []line{{"It counts for nobody.", plainText}}}
	}
	if v.table.WhyUnrated != "" {
		d.lines = append(d.lines, line{"Unrated: " + v.table.WhyUnrated, mutedText})
	}
	for side, seat := range v.table.Seats {
		mine := engine.Side(side) == v.table.Side
		tell := func(news bool, text string, style canvas.Style) {
			if news {
				d.lines = append(d.lines, line{text, style})
			}
		}
		if r := seat.Rating; r != nil && mine {
			tell(true, fmt.Sprintf("Rating %d (%+d) · head to head %d-%d", r.Rating, r.Change, r.HeadToHead.Wins, r.HeadToHead.Losses), headingText)
		}
		tell(seat.Forfeited, seat.Name+" forfeited", plainText)
		tell(seat.Gone && !seat.Forfeited, seat.Name+" has left", plainText)
		tell(seat.Ready && mine, "Waiting for the rematch", goodText)
		tell(seat.Ready && !mine, seat.Name+" wants a rematch", goodText)
		tell(v.justSpoke(seat), seat.Name+": "+seat.Said, strongText)
		tell(mine && v.table.Unsaved, "The result could not be saved", badText)
	}
	if v.playing() {
		d.items = []item{{label: "Rematch", key: "r", do: v.Online.Visitor.Rematch}}
		if slices.ContainsFunc(v.table.Seats, func(seat lobby.Seat) bool { return seat.Gone }) {
			d.items[0].label = "Play someone else"
		}
		last := len(lobby.Messages()) - 1
		d.items = append(d.items, item{label: `Say "` + lobby.Messages()[last] + `"`, key: "g", do: func() { v.Online.Visitor.Say(last) }})
	}
	if v.table.Replay != nil && v.frame.LongestRally > 0 {
		d.items = append(d.items, v.bestRallyItem(v.table.Replay))
	}
	d.items = append(d.items, item{label: v.leaveLabel(), key: "m", do: v.leave})
	escape := escapeTo(v.leave)
	d.keys = func(e terminal.Event) bool { return v.chat(e) || escape(e) }

	if v.result == nil {
		v.result, v.topLayer().dialogs = d, nil
		v.open(d)
	}
	d.at, d.first = v.result.at, v.result.first
	*v.result = *d
}

func (v *versus) Draw(area canvas.Rect) {
	for side, seat := range v.table.Seats {
		if v.court.Players[side].Said = ""; v.justSpoke(seat) {
			v.court.Players[side].Said = seat.Said
		}
	}
	v.arena.draw(area, v.still.Settings())
	v.canvas.Center(area.Row(area.H*2/3), v.notice(), chosenText)
}

func (v *versus) Hints() []hint { return v.hints }
func (v *versus) Close()        { v.watcher.Close() }
