package scene

import (
	"fmt"

	"pong/store"
	"pong/tui/canvas"
	"pong/tui/report"
	"pong/tui/terminal"
	"pong/tui/widget"
)

type recordsTab int

const (
	overviewTab recordsTab = iota
	replaysTab
	tablesTab
	dailyTab
	recordsTabs
)

// records shows a player's bests and progress, and their replays.
type records struct {
	Base
	loaded     bool
	summary    store.Records
	charts     []widget.Chart
	recordings []store.Recording
	replays    widget.Menu
	tab        recordsTab
	scroll     int
	stopExport func()
}

// Records shows the records, and then the title.
func Records(env *Env) { env.Host.Show(&records{Env: env, stopExport: func() {}}) }

func (r *records) Open()  { r.load() }
func (r *records) Close() { r.stopExport() }

func (r *records) load() {
	env := r.Env
	env.Host.Async(func() func() {
		summary, err := env.Player.Records.Records()
		if env.Mailbox.WarnIf("cannot read the records", err) {
			return nil
		}
		recordings, err := env.Player.Records.Recordings()
		env.Mailbox.WarnIf("cannot list the replays", err)
		const resultsCharted = 500
		latest, err := env.Player.Records.Latest(resultsCharted)
		env.Mailbox.WarnIf("cannot read the latest results", err)
		return func() {
			r.loaded = true
			r.charts = append([]widget.Chart{formChart(summary.Form)}, progressCharts(latest)...)
			r.summary = summary
			r.listReplays(recordings)
		}
	})
}

func (r *records) listReplays(recordings []store.Recording) {
	var items []widget.Item
	for _, recording := range recordings {
		item := widget.Item{Label: report.Result(recording.Result), Detail: recording.Played.Format(" Jan 2 15:04")}
		item.Label = fmt.Sprintf("%3d  %s", recording.ID, item.Label)
		item.Do = func() { r.watch(recording.ID) }
		if recording.Kept {
			item.Detail = " ★" + item.Detail
		}
		items = append(items, item)
	}
	r.recordings = recordings
	r.replays.SetItems(items)
}

func (r *records) watch(id uint64) {
	r.Env.OpenReplay(r.Env.Player.Records.Replay, id, "")
}

func (r *records) Handle(e terminal.Event) {
	switch {
	case e.Is(terminal.Esc, "q"):
		Title(r.Env)
	case e.Is(terminal.Tab, terminal.Right):
		r.turnTo(r.tab + 1)
	case e.Is(terminal.Backtab, terminal.Left):
		r.turnTo(r.tab - 1)
	case r.tab != replaysTab:
		r.scroll += rowsScrolled(e)
	case e.Is("e") && len(r.recordings) > 0:
		r.offerExport(r.recordings[r.replays.Cursor])
	case e.Is("f") && len(r.recordings) > 0:
		chosen := r.recordings[r.replays.Cursor]
		r.Env.keepReplay(chosen.ID, !chosen.Kept)
		r.load()
	default:
		r.replays.Handle(e)
	}
}

func (r *records) turnTo(tab recordsTab) {
	r.tab = (tab + recordsTabs) % recordsTabs
	r.scroll = 0
}

func rowsScrolled(e terminal.Event) int {
	switch {
	case e.Is(terminal.Up, "k"), e.Kind == terminal.Scroll && e.Key == terminal.Up:
		return -1
	case e.Is(terminal.Down, "j"), e.Kind == terminal.Scroll:
		return 1
	}
	return 0
}

func (r *records) Draw(s *widget.Surface, area canvas.Rect) {
	area = area.Centered(max(80, area.W*3/4), max(26, area.H*9/10)).Inset(1, 0)
	s.DrawTabs(area.Row(0), []string{"RECORDS", "REPLAYS", "TABLES", "DAILY"}, int(r.tab), func(tab int) { r.turnTo(recordsTab(tab)) })
	s.Fill(area.Row(1), '─', canvas.Style{Ink: canvas.Line})
	body := area.Below(2)
	explain := func(text string) { s.Paragraph(body.Below(2), text, widget.Plain) }
	switch kind := r.Env.Player.Records.Kind(); {
	case kind == store.OfGuest:
		explain("Guests have no records. Connect with an SSH key to keep them.")
	case !r.loaded:
	case r.tab == overviewTab:
		r.drawOverview(s, body)
	case r.tab == dailyTab:
		r.drawCalendar(s, body)
	case r.tab == tablesTab:
		r.drawTables(s, body)
	case len(r.recordings) > 0:
		body.W = min(body.W, 78)
		r.replays.Draw(s, body)
	case kind == store.OnServer:
		explain("The replays of rated matches are in the lobby, under Results.")
	default:
		explain("Finish a game and its replay will be here.")
	}
}

// drawTables sets the last section, the long one, beside the others if there is room.
func (r *records) drawTables(s *widget.Surface, area canvas.Rect) {
	const columnWidth, gap = 38, 4
	sections := report.Records(r.summary)
	var columns [2][]widget.Line
	for i, section := range sections {
		column := &columns[0]
		if i == len(sections)-1 && area.W >= 2*columnWidth {
			column = &columns[1]
		}
		*column = append(*column, widget.Line{Text: section.Title, Style: widget.Heading})
		for _, text := range section.Lines {
			*column = append(*column, widget.Line{Text: text, Style: widget.Plain})
		}
		*column = append(*column, widget.Line{})
	}
	r.scroll = max(0, min(r.scroll, len(columns[0])-1-area.H))
	for i, column := range columns {
		seen := column[min(r.scroll, len(column)):min(r.scroll+area.H, len(column))]
		for row, line := range seen {
			s.Text(canvas.Rect{X: area.X + i*(columnWidth+gap), Y: area.Y + row, W: columnWidth}, line.Text, line.Style)
		}
	}
}

func (r *records) Hints() []widget.Hint {
	back := widget.KeyHint(terminal.Esc, "back")
	next := widget.KeyHint(terminal.Tab, [recordsTabs]string{"replays", "tables", "daily", "records"}[r.tab])
	if r.tab == replaysTab {
		return []widget.Hint{widget.KeyHint(terminal.Enter, "watch"), widget.KeyHint("e", "export"), back, widget.KeyHint("f", "keep for good"), next}
	}
	return []widget.Hint{next, back, {Label: "↑↓", Text: "scroll", Key: terminal.Down}}
}
