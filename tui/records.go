package tui

import (
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/report"
	"pong/tui/terminal"
)

// records shows a player's bests, and on a second tab their replays.
type records struct {
	still
	summary    *store.Records // nil until loaded
	recordings []store.Recording
	replays    menu
	onReplays  bool
	scroll     int
}

func newRecords(s *Session) *records {
	r := &records{still: still{s}}
	r.load()
	return r
}

func (r *records) load() {
	if r.Records.Kind() == store.OfGuest {
		return
	}
	r.chore(func() func() {
		summary, err := r.Records.Records()
		if !r.Mailbox.check("cannot read the records", err) {
			return nil
		}
		recordings, err := r.Records.Recordings()
		r.Mailbox.check("cannot list the replays", err)
		return func() {
			r.summary, r.recordings, r.replays.items = &summary, recordings, nil
			for _, recording := range recordings {
				it := item{label: report.Result(recording.Result), detail: recording.Played.Format("Jan 2 15:04"), do: func() { r.watch(recording.ID) }}
				if recording.Kept {
					it.detail = "★ " + it.detail
				}
				r.replays.items = append(r.replays.items, it)
			}
		}
	})
}

func (r *records) watch(id uint64) {
	r.chore(func() func() {
		recorded, err := r.Records.Replay(id)
		if !r.Mailbox.check("cannot open the replay", err) {
			return nil
		}
		return func() {
			if r.top() == scene(r) {
				r.push(newViewer(r.Session, recorded, r.back))
			}
		}
	})
}

func (r *records) Handle(e terminal.Event) {
	switch {
	case e.Is(terminal.Esc, "q"):
		r.back()
	case e.Is(terminal.Tab, terminal.Backtab, terminal.Left, terminal.Right):
		r.onReplays = !r.onReplays
	case !r.onReplays:
		r.scroll += scrollBy(e)
	case e.Is("f") && len(r.recordings) > 0:
		chosen := r.recordings[min(r.replays.at, len(r.recordings)-1)]
		r.keepReplay(chosen.ID, !chosen.Kept)
		r.load()
	default:
		r.replays.handle(e)
	}
}

// scrollBy returns the rows that an event scrolls a page of text.
func scrollBy(e terminal.Event) int {
	switch {
	case e.Is(terminal.Up, "k"), e.Kind == terminal.Scroll && e.Key == terminal.Up:
		return -1
	case e.Is(terminal.Down, "j"), e.Kind == terminal.Scroll:
		return 1
	}
	return 0
}

func (r *records) Draw(area canvas.Rect) {
	c := &r.canvas
	area = area.Centered(80, 26).Inset(1, 0)
	tabs := area.Row(0)
	for i, name := range []string{" RECORDS ", " REPLAYS "} {
		style := mutedText
		if r.onReplays == (i == 1) {
			style = chosenText
		}
		r.clickable(canvas.Rect{X: tabs.X, Y: tabs.Y, W: len(name), H: 1}, func() { r.onReplays = i == 1 })
		tabs = c.Text(tabs, name, style)
	}
	c.Fill(area.Row(1), '─', canvas.Style{Ink: canvas.Line})
	switch body := below(area, 2); {
	case r.Records.Kind() == store.OfGuest:
		r.paragraph(below(body, 2), "Guests have no records. Connect with an SSH key to keep them.", plainText)
	case r.summary == nil:
	case !r.onReplays:
		r.drawSummary(body)
	case len(r.recordings) > 0:
		r.replays.draw(r.Session, body)
	case r.Records.Kind() == store.OnServer:
		r.paragraph(below(body, 2), "A server stores no replays. The best rally is offered at the end of each match.", plainText)
	default:
		r.paragraph(below(body, 2), "Finish a game and its replay will be here.", plainText)
	}
}

// drawSummary sets the last section, the long one, beside the others if there is room.
func (r *records) drawSummary(area canvas.Rect) {
	const columnWidth = 38
	sections := report.Records(*r.summary, r.canvas.Charset == terminal.ASCII)
	var columns [2][]line
	for i, section := range sections {
		column := &columns[0]
		if i == len(sections)-1 && area.W >= 2*columnWidth {
			column = &columns[1]
		}
		*column = append(*column, line{section.Title, headingText})
		for _, text := range section.Lines {
			*column = append(*column, line{text, plainText})
		}
		*column = append(*column, line{})
	}
	r.scroll = max(0, min(r.scroll, len(columns[0])-1-area.H))
	for i, column := range columns {
		for row, l := range column[min(r.scroll, len(column)):min(len(column), r.scroll+area.H)] {
			r.canvas.Text(canvas.Rect{X: area.X + i*(columnWidth+4), Y: area.Y + row, W: columnWidth}, l.text, l.style)
		}
	}
}

func (r *records) Hints() []hint {
	if r.onReplays {
		return []hint{{"Enter", "watch", terminal.Enter}, {"Esc", "back", terminal.Esc}, {"F", "keep for good", "f"}, {"Tab", "records", terminal.Tab}}
	}
	return []hint{{"Tab", "replays", terminal.Tab}, {"Esc", "back", terminal.Esc}, {"↑↓", "scroll", terminal.Down}}
}
