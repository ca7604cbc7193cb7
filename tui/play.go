package tui

import (
	"hash/fnv"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// game is a local match to play.
type game struct {
	match.Setup
	continued store.Unfinished // the stored match that it takes up, if any
	daily     string           // the challenge's date, if it is one
}

// play is the scene of a match with nobody but the CPU and the people at this keyboard.
type play struct {
	still
	*arena
	game game

	// Written on the match's goroutine before the last point is shown.
	outcome match.Outcome
	added   store.Added

	throwaway bool // a warm-up, or given up for a restart: not worth a place among the unfinished matches
	ended     bool
	hints     []hint
	hintedFor bool // whether releases were known when the hints were made
}

// Play starts with a match. With no people in it, it is the demo.
func Play(mode engine.Mode, people int) Start {
	return func(s *Session) { s.play(game{Setup: s.Settings.Setup(mode, people)}) }
}

// Daily starts with today's challenge.
func Daily(s *Session) {
	setup := s.Settings.Setup(engine.Solo, 1)
	setup.Tuning = engine.Standard()
	s.play(game{Setup: setup, daily: s.now.Format(time.DateOnly)})
}

func (s *Session) play(g game) {
	p := &play{still: still{s}, game: g, throwaway: s.waitingTable() != nil}
	config := match.Config{Setup: g.Setup, Seed: s.Seed()}
	config.Conceded = g.continued.Conceded
	if g.daily != "" {
		date := fnv.New64a()
		date.Write([]byte(g.daily))
		config.Seed = date.Sum64()
	}
	people, cpus := g.Seats()
	for i, side := range people {
		config.Names[side] = []string{"PLAYER 1", "PLAYER 2"}[i]
	}
	if len(people) == 1 {
		config.Names[people[0]] = "YOU"
	}
	for _, side := range cpus {
		config.Names[side] = "CPU"
	}
	if len(people) > 0 {
		config.Finish = func(o match.Outcome) { p.save(o, people[0]) }
	}
	p.arena = newArena(s, match.Start(config), people)
	for _, side := range cpus {
		p.court.Players[side].Note = string(g.Level)
	}
	if len(people) == 1 && len(cpus) > 0 {
		p.court.Players[people[0]].Mine = true
	}
	s.show(p)
}

// save runs on the match's goroutine.
func (p *play) save(o match.Outcome, side engine.Side) {
	p.outcome = o
	result := store.NewResult(o, side)
	result.Daily = p.game.daily
	added, err := p.Records.Add(result, o, p.game.continued.ID)
	if p.Mailbox.check("this game was not saved", err) {
		p.added = added
	}
}

func (p *play) isDemo() bool { return p.game.People == 0 }

// canBeContinued reports whether leaving with a score would store the match.
func (p *play) canBeContinued() bool {
	return p.Records.Kind() != store.OfGuest && p.game.Mode != engine.Solo && !p.isDemo() && !p.throwaway
}

// again starts the same kind of game from nothing, at the given level.
func (p *play) again(level cpu.Level) {
	g := game{Setup: p.game.Setup, daily: p.game.daily}
	g.Level, p.throwaway = level, true
	p.Session.play(g)
}

func (p *play) Handle(e terminal.Event) {
	switch {
	case p.steer(e), e.Repeat:
	case e.Is("p", terminal.Space):
		p.pause()
	case e.Is("?"):
		p.openHelp(p.game.Mode, p.game.People)
	case e.Is(terminal.Esc, "q", terminal.Enter) && p.isDemo():
		p.home()
	case e.Is(terminal.Esc, "q"):
		p.offerToLeave()
	}
}

func (p *play) Interrupt() {
	if p.dialog() == nil && (!p.isDemo() || p.tooSmall()) {
		p.pause()
	}
}

func (p *play) Update() needs {
	held := p.dialog() != nil
	if held {
		p.letGo()
	}
	p.match.Hold(held)
	wake := p.update()
	p.fail(p.frame.Err)
	switch {
	case p.frame.Phase != engine.Over || p.ended || held:
	case p.isDemo():
		p.again(p.game.Level)
	default:
		p.ended = true
		p.showResult()
	}
	if p.isDemo() {
		return needs{Reporting: terminal.Clicks}
	}
	return needs{Wake: wake, Reporting: terminal.Everything}
}

func (p *play) Draw(area canvas.Rect) { p.arena.draw(area, p.still.Settings()) }

func (p *play) Hints() []hint {
	if releases := p.term.HasReleases(); p.hints == nil || releases != p.hintedFor {
		p.hints = append(p.arena.hints(), hint{"P", "pause", "p"}, hint{"?", "help", "?"}, hint{"Esc", "leave", terminal.Esc})
		p.hintedFor = releases
	}
	return p.hints
}

// Close keeps the score of a match that is left part-way, however it is left.
func (p *play) Close() {
	p.watcher.Close()
	p.match.Stop()
	keep := p.canBeContinued()
	p.chore(func() func() {
		<-p.match.Done() // a result may be on its way to the disk
		last, left := p.match.Frame(), store.Unfinished{ID: p.game.continued.ID, Setup: p.game.Setup}
		for side, paddle := range last.Paddles {
			left.Conceded[side] = paddle.Conceded
		}
		if _, decided := last.Winner(&p.court.Rules); keep && !decided && left.Conceded != [engine.Sides]int{} {
			p.Mailbox.check("the unfinished match was not saved", p.Records.SaveUnfinished(left))
		}
		return nil
	})
}

func (p *play) pause() {
	restart := Play(p.game.Mode, p.game.People)
	if p.game.daily != "" {
		restart = Daily
	}
	d := &dialog{title: "PAUSED"}
	d.items = []item{
		{label: "Resume", key: "p", do: p.closeDialog},
		{label: "Restart", key: "r", do: func() { p.again(p.game.Level) }},
		{label: "Settings", key: "o", do: func() { p.push(newSettings(p.Session, restart)) }},
		{label: "Help", key: "?", do: func() { p.openHelp(p.game.Mode, p.game.People) }},
		{label: "Leave", key: "q", do: func() { p.closeDialog(); p.offerToLeave() }},
	}
	p.open(d)
}

// offerToLeave takes no answer from Q, which an AZERTY player may be holding down.
func (p *play) offerToLeave() {
	d := &dialog{title: "LEAVE THIS MATCH?"}
	if p.canBeContinued() {
		d.lines = []line{{"With a score, it can be continued from the menu.", mutedText}}
	}
	d.items = []item{
		{label: "Keep playing", key: terminal.Esc, do: p.closeDialog},
		{label: "Leave to the menu", key: "y", do: p.home},
		{label: p.quitLabel(), key: "x", do: p.quit},
	}
	p.open(d)
}
