package scene

import (
	"hash/fnv"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// play is the scene of a match with nobody but the CPU and the people at this keyboard.
type play struct {
	Base
	setup     match.Setup
	continued store.Unfinished // the stored match that it takes up, or the zero value
	dailyDate string           // "" unless it is the daily challenge
	// chosenAtStart is what the settings would have made of the match when it began.
	chosenAtStart match.Setup

	view        *MatchView
	disposable  bool // It is a warm-up, or is given up for a restart, so it is not kept to continue.
	resultShown bool

	// The match's goroutine writes these before the last point is shown.
	outcome match.Outcome
	added   store.Added
}

// Play starts a match under the player's settings. With no people in it, it is the demo.
func Play(mode engine.Mode, people int) Start {
	return func(env *Env) {
		env.Host.Show(&play{Base: Base{env}, setup: env.Player.Settings.Setup(mode, people)})
	}
}

// PlayGame starts one of the games in the engine's table.
func PlayGame(game engine.Game) Start {
	if !game.IsDaily {
		return Play(game.Mode, game.People)
	}
	return func(env *Env) {
		setup := match.NewSetup(game.Mode, engine.Standard())
		setup.People = game.People
		env.Host.Show(&play{Base: Base{env}, setup: setup, dailyDate: env.Host.Now().Format(time.DateOnly)})
	}
}

// Continue takes up a match that was left.
func Continue(u store.Unfinished) Start {
	return func(env *Env) { env.Host.Show(&play{Base: Base{env}, setup: u.Setup, continued: u}) }
}

func (p *play) Open() {
	p.disposable = p.Env.Place.IsWarmUp()
	p.chosenAtStart = p.chosenSetup()
	people, cpus := p.setup.Sides()
	names := []string{"PLAYER 1", "PLAYER 2"}[:len(people)]
	if len(people) == 1 {
		names[0] = court.You
	}
	config := p.setup.Config(p.seed(), names...)
	config.Conceded = p.continued.Conceded
	if len(people) > 0 {
		config.Finish = func(o match.Outcome) { p.saveResult(o, people[0]) }
	}
	p.view = NewMatchView(p.Env, match.Start(config), people)
	for _, side := range cpus {
		p.view.Court.Players[side].Note = string(p.setup.Level)
	}
	if len(people) == 1 && len(cpus) > 0 {
		p.view.Court.Players[people[0]].Mine = true
	}
}

func (p *play) chosenSetup() match.Setup { return p.Settings().Setup(p.setup.Mode, p.setup.People) }

func (p *play) seed() uint64 {
	if p.dailyDate == "" {
		return p.Env.Player.Seed()
	}
	hash := fnv.New64a()
	hash.Write([]byte(p.dailyDate))
	return hash.Sum64()
}

// saveResult runs on the match's goroutine.
func (p *play) saveResult(o match.Outcome, side engine.Side) {
	p.outcome = o
	result := store.NewResult(o, side)
	result.Daily = p.dailyDate
	var err error
	p.added, err = p.Env.Player.Records.Add(result, o, p.continued.ID)
	p.Env.Mailbox.WarnIf("this game was not saved", err)
}

func (p *play) isDemo() bool { return p.setup.People == 0 }

// canBeContinued reports whether leaving with a score would store the match.
func (p *play) canBeContinued() bool {
	return p.Env.Player.Records.Kind() != store.OfGuest && p.setup.Mode.HasOpponent() && !p.isDemo() && !p.disposable
}

// restart starts the same kind of game from nothing, under the settings if they have changed meanwhile.
func (p *play) restart() {
	if p.chosenSetup() != p.chosenAtStart {
		p.restartWithSettings()
	} else {
		p.restartAs(p.setup)
	}
}

func (p *play) restartWithSettings() {
	if p.dailyDate != "" { // It has the same rules for everyone.
		p.restartAs(p.setup)
	} else {
		p.restartAs(p.chosenSetup())
	}
}

func (p *play) restartAtLevel(level cpu.Level) {
	setup := p.setup
	setup.Level = level
	p.restartAs(setup)
}

func (p *play) restartAs(setup match.Setup) {
	p.Env.Host.Show(&play{Base: p.Base, setup: setup, dailyDate: p.dailyDate})
}

func (p *play) Handle(e terminal.Event) {
	switch {
	case p.view.Steer(e), e.Repeat, p.Env.HandleSwitch(e):
	case e.Is("p", terminal.Space):
		p.pause()
	case e.Is("?"):
		p.Env.OpenHelp(p.setup)
	case e.Is(terminal.Esc, "q", terminal.Enter) && p.isDemo():
		p.Env.Home()
	case e.Is(terminal.Esc, "q"):
		p.offerToLeave()
	}
}

func (p *play) Interrupt() {
	if p.Env.Host.Dialog() == nil && (!p.isDemo() || p.Env.Host.TooSmall()) {
		p.pause()
	}
}

func (p *play) Update() tui.Needs {
	paused := p.Env.Host.Dialog() != nil
	p.view.Match.Hold(paused)
	needs := p.view.Update()
	p.Env.Host.Fail(p.view.Frame.Err)
	switch {
	case p.view.Frame.Phase != engine.Over || p.resultShown || paused:
	case p.isDemo() && p.view.Court.Finale.Since > court.FinaleTime:
		p.restart()
	case p.isDemo():
	default:
		p.resultShown = true
		p.showResult()
	}
	return needs
}

func (p *play) Draw(s *widget.Surface, area canvas.Rect) { p.view.Draw(s, area, p.Settings()) }

func (p *play) Hints() []widget.Hint {
	return p.view.Hints(func() []widget.Hint {
		return []widget.Hint{widget.KeyHint("p", "pause"), widget.KeyHint("?", "help"), widget.KeyHint(terminal.Esc, "leave"), widget.KeyHint("m", "sound")}
	})
}

// Close keeps the score of a match that is left part-way, however it is left.
func (p *play) Close() {
	m := p.view.Match
	p.view.Close()
	m.Stop()
	keep := p.canBeContinued()
	p.Env.Host.Async(func() func() {
		<-m.Done() // A result may be on its way to the disk.
		last := m.Frame()
		left := store.Unfinished{ID: p.continued.ID, Setup: p.setup}
		for side, paddle := range last.Paddles {
			left.Conceded[side] = paddle.Conceded
		}
		_, decided := last.Winner(&p.setup.Rules)
		if keep && !decided && left.Conceded != [engine.Sides]int{} {
			p.Env.Mailbox.WarnIf("the unfinished match was not saved", p.Env.Player.Records.SaveUnfinished(left))
		}
		return nil
	})
}
