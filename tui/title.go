package tui

import (
	"fmt"
	"slices"

	"pong/config"
	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// title is the menu of local games.
type title struct {
	still
	menu
	backdrop   *backdrop // nil on a server, where a menu should cost nothing
	unfinished []store.Unfinished
	offered    int // which of them
}

func newTitle(s *Session) *title {
	t := &title{still: still{s}}
	t.at = s.titleRow
	if s.Online == nil {
		t.backdrop = newBackdrop(s, match.Setup{Mode: engine.Classic, Tuning: engine.Standard(), Level: cpu.Hard, CPUSpeed: 1})
		t.backdrop.court.Bare = true
	}
	t.build()
	if s.Records.Kind() != store.OfGuest {
		s.chore(func() func() {
			unfinished, err := s.Records.Unfinished()
			s.Mailbox.check("cannot read the records", err)
			return func() {
				if t.unfinished = unfinished; len(unfinished) > 0 && t.at > 0 {
					t.at++ // stay on the same item, below the new one
				}
				t.build()
			}
		})
	}
	return t
}

func (t *title) build() {
	s, settings := t.Session, t.Settings()
	start := func(start Start) func() { return func() { start(s) } }
	t.items = []item{
		{label: "Play the CPU", detail: string(settings.CPULevel), about: fmt.Sprintf("First to %d", settings.WinScore),
			do: start(Play(engine.Classic, 1)), step: t.stepLevel},
		{label: "Duel", about: "Two players, one keyboard", do: start(Play(engine.Classic, 2))},
		{label: "Solo", about: "How long can you last?", do: start(Play(engine.Solo, 1))},
		{label: "Arcade", about: "Spin, smashes and power-ups", do: func() { t.askPeople(engine.Arcade) }},
		{label: "Party", about: "Four paddles, three lives each", do: func() { t.askPeople(engine.Party) }},
		{label: "Play over SSH", about: "Your opponent installs nothing", do: t.explainSSH},
		{label: "Daily challenge", about: "Today's solo, the same for everyone", do: start(Daily)},
		{label: "Records", about: "Results, bests and replays", do: func() { t.visit(newRecords(s)) }},
		{label: "Settings", about: "Themes, ball, speed and keys", do: func() { t.visit(newSettings(s, Play(engine.Classic, 1))) }},
		{label: s.quitLabel(), about: "Back to work", do: t.leave},
	}
	if s.Online != nil {
		t.items[len(t.items)-1] = item{label: "Back", about: "To the lobby", do: t.leave}
		t.items = slices.DeleteFunc(t.items, func(it item) bool { return it.label == "Play over SSH" })
	}
	if len(t.unfinished) > 0 {
		t.items = slices.Insert(t.items, 1, t.continueItem())
	}
}

func (t *title) continueItem() item {
	u, count := t.unfinished[t.offered], len(t.unfinished)
	it := item{label: "Continue", detail: string(u.Mode), about: "The match that you left"}
	it.do = func() { t.play(game{Setup: u.Setup, continued: u}) }
	switch {
	case u.Mode == engine.Classic && u.People > 1:
		it.detail = "duel"
	case u.Mode == engine.Classic:
		it.detail = "v " + string(u.Level)
	}
	if u.Mode != engine.Party {
		it.detail += fmt.Sprintf(" %d-%d", u.Conceded[engine.Right], u.Conceded[engine.Left])
	}
	if count > 1 {
		it.about = fmt.Sprintf("Match %d of %d that you left", t.offered+1, count)
		it.step = func(by int) {
			t.offered = (t.offered + by + count) % count
			t.build()
		}
	}
	return it
}

// visit opens a screen that comes back here. Locally the title is home, and need not play on underneath.
func (t *title) visit(next scene) {
	if t.backdrop != nil {
		t.show(next)
	} else {
		t.push(next)
	}
}

// stepLevel changes the level for this visit only; the settings screen is for keeping one.
func (t *title) stepLevel(by int) {
	t.Settings().CPULevel = config.Neighbour(cpu.Levels(), t.Settings().CPULevel, by)
	t.build()
}

func (t *title) askPeople(mode engine.Mode) {
	d := &dialog{title: capitalize(string(mode))}
	d.items = []item{
		{label: "One player", key: "1", do: func() { Play(mode, 1)(t.Session) }},
		{label: "Two at this keyboard", key: "2", do: func() { Play(mode, 2)(t.Session) }},
	}
	t.open(d)
}

func (t *title) explainSSH() {
	t.open(&dialog{title: "PLAY OVER SSH", menu: menu{items: []item{{label: "Back", do: t.closeDialog}}}, lines: []line{
		{"pong host", strongText}, {"gives you a line to send to a colleague", mutedText},
		{"pong serve", strongText}, {"runs a server with a lobby and a ladder", mutedText},
	}})
}

func (t *title) leave() {
	if t.at = 0; t.Online != nil {
		t.home()
	} else {
		t.quit()
	}
}

func (t *title) Handle(e terminal.Event) {
	if t.backdrop != nil {
		t.backdrop.stir()
	}
	switch {
	case e.Is("q"), e.Is(terminal.Esc) && t.Online != nil:
		t.leave()
	case e.Is("?"):
		t.openHelp(engine.Classic, 1)
	default:
		t.menu.handle(e)
	}
}

func (t *title) Update() needs {
	if t.backdrop != nil {
		t.backdrop.run()
	}
	return t.still.Update()
}

func (t *title) Draw(area canvas.Rect) {
	if t.backdrop != nil {
		t.backdrop.draw(area, t.Settings())
	}
	t.drawFront(area, &t.menu, "")
}

func (t *title) Hints() []hint {
	return []hint{{"Enter", "select", terminal.Enter}, {"↑↓", "choose", terminal.Down}, {"Q", "quit", "q"}, {"←→", "change", terminal.Right}, {"?", "help", "?"}}
}

func (t *title) Close() {
	if t.titleRow = t.at; len(t.unfinished) > 0 && t.at > 0 {
		t.titleRow--
	}
	if t.backdrop != nil {
		t.backdrop.stop()
	}
}
