package scene

import (
	"pong/engine"
	"pong/engine/tour"
	"pong/store"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// nextUnbeaten, as a place on the tour, stands for wherever the player has got to.
const nextUnbeaten = -1

// tourMap shows the way through the tour, and a card for the opponent who is chosen.
type tourMap struct {
	Base
	chosen   int
	progress store.Tour
	loaded   bool
}

// Tour shows the tour's map, at the next opponent.
func Tour(env *Env) { tourAt(nextUnbeaten)(env) }

func tourAt(place int) Start {
	return func(env *Env) { env.Host.Show(&tourMap{Env: env, chosen: place}) }
}

func (m *tourMap) Open() {
	m.Env.loadRecords(func(records store.Records) {
		m.progress = records.Tour
		m.loaded = true
		if m.chosen == nextUnbeaten || !m.isOpen(m.chosen) {
			m.chosen = m.progress.Next()
		}
	})
}

func (m *tourMap) opponent() *tour.Opponent { return &tour.Opponents()[m.chosen] }
func (m *tourMap) isOpen(place int) bool    { return place <= m.progress.Beaten }
func (m *tourMap) isBeaten(place int) bool  { return place < m.progress.Beaten }

func (m *tourMap) Handle(e terminal.Event) {
	move := func(by int) { m.chosen = max(0, min(m.chosen+by, len(tour.Opponents())-1)) }
	switch {
	case e.Is(terminal.Esc, "q"):
		Title(m.Env)
	case !m.loaded, m.Env.HandleSwitch(e):
	case e.Is(terminal.Left, "h", "a", terminal.Backtab):
		move(-1)
	case e.Is(terminal.Right, "l", "d", terminal.Tab):
		move(1)
	case e.Is(terminal.Up, "k", "w") && m.chosen >= tour.PerCup:
		move(-tour.PerCup)
	case e.Is(terminal.Down, "j", "s") && m.chosen+tour.PerCup < len(tour.Opponents()):
		move(tour.PerCup)
	case e.Repeat:
	case e.Is(terminal.Enter, terminal.Space):
		m.play()
	case e.Is("1"):
		m.playFriendly(1)
	case e.Is("2"):
		m.playFriendly(2)
	}
}

func (m *tourMap) play() {
	if m.isOpen(m.chosen) {
		playBout(m.opponent())(m.Env)
	} else {
		m.Env.Host.Say("Beat " + tour.Opponents()[m.progress.Next()].Name + " first")
	}
}

func (m *tourMap) playFriendly(people int) {
	if m.isBeaten(m.chosen) {
		start(m.Settings().Setup(engine.Classic, people).Against(m.opponent()), &friendly{})(m.Env)
	} else {
		m.Env.Host.Say("Beat an opponent to use their court")
	}
}

func (m *tourMap) Hints() []widget.Hint {
	hints := []widget.Hint{widget.KeyHint(terminal.Enter, "play"), {Label: "←→", Text: "choose", Key: terminal.Right}}
	if m.loaded && m.isBeaten(m.chosen) {
		hints = append(hints, widget.KeyHint("1", "free match"), widget.KeyHint("2", "duel here"))
	}
	return append(hints, widget.KeyHint(terminal.Esc, "back"))
}
