package scene

import (
	"slices"
	"strings"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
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
	occasion  occasion
	continued store.Unfinished // the stored match that it takes up, or the zero value

	view        *MatchView
	disposable  bool   // It is not kept to continue: it is short, a warm-up, or given up for a restart.
	isDemo      bool   // It starts again by itself, and is never saved.
	afterMatch  func() // If it is set, it runs off the session's goroutine once the scene has closed.
	resultShown bool

	// The match's goroutine writes these before the last point is shown.
	outcome match.Outcome
	added   store.Added
}

// occasion is what a match is played for: its own sake, the tour, the daily challenge or a contest. Each match has its own.
type occasion interface {
	// prepare may change the match before it starts.
	prepare(*play, *match.Config)
	// describe adds what the outcome does not say to a result. It runs on the match's goroutine.
	describe(*store.Result, match.Outcome)
	// drawTopLine reports whether it had anything to draw above the court.
	drawTopLine(*widget.Surface, canvas.Rect) bool
	// conclude adds its news and the first choices to the dialog at the end.
	conclude(*play, *widget.Dialog)
	// again returns another match of the same kind. If resettle is set, the settings in force apply, where any do.
	again(p *play, resettle bool) Start
	// leave shows the screen that the match was chosen from.
	leave(*Env)
}

func start(setup match.Setup, o occasion) Start {
	return func(env *Env) { env.Host.Show(&play{Env: env, setup: setup, occasion: o}) }
}

// Play starts a match under the player's settings. With no people in it, it is the demo.
func Play(mode engine.Mode, people int) Start {
	return func(env *Env) { start(env.Player.Settings.Setup(mode, people), &friendly{})(env) }
}

// PlayGame starts one of the games in the engine's table.
func PlayGame(game engine.Game) Start {
	switch game.Series {
	case engine.Tour:
		return Tour
	case engine.Daily:
		return Daily
	default:
		return Play(game.Mode, game.People)
	}
}

// Continue takes up a match that was left.
func Continue(u store.Unfinished) Start {
	return func(env *Env) {
		env.Host.Show(&play{Env: env, setup: u.Setup, occasion: &friendly{}, continued: u})
	}
}

func (p *play) Open() {
	p.disposable = p.Env.Place.IsWarmUp()
	names := []string{"PLAYER 1", "PLAYER 2"}[:p.setup.People]
	if len(names) == 1 {
		names[0] = court.You
	}
	config := p.setup.Config(p.Env.Player.Seed(), names...)
	config.Conceded = p.continued.Conceded
	p.occasion.prepare(p, &config)
	if !p.isDemo {
		config.Finish = p.saveResult
	}
	people := config.PeopleSides()
	p.view = NewMatchView(p.Env, match.Start(config), people)
	for side := range engine.Sides {
		player := &p.view.Court.Players[side]
		player.Mine = p.view.onlySide() == side && p.setup.Mode.HasOpponent()
		if opponent := tour.Find(p.setup.Character); opponent != nil && !slices.Contains(people, side) {
			player.Note = strings.ToLower(opponent.Court.Name)
		} else if player.Name == match.CPUName {
			player.Note = string(p.setup.Level)
		}
	}
}

// saveResult runs on the match's goroutine.
func (p *play) saveResult(o match.Outcome) {
	p.outcome = o
	result := store.NewResult(o, o.Rules.Seats()[0])
	p.occasion.describe(&result, o)
	var err error
	p.added, err = p.Env.Player.Records.Add(result, o, p.continued.ID)
	p.Env.Mailbox.WarnIf("this game was not saved", err)
}

// IsPlayingAlone reports whether the player is in a match with nobody from another terminal, and whether its ball is moving.
func (env *Env) IsPlayingAlone() (inMatch, isMoving bool) {
	p, inMatch := env.Host.Top().(*play)
	inMatch = inMatch && !p.isDemo && !p.resultShown
	return inMatch, inMatch && env.Host.Dialog() == nil
}

// canBeContinued reports whether leaving with a score would store the match.
func (p *play) canBeContinued() bool {
	return p.Env.Player.Records.Kind() != store.OfGuest && p.setup.Mode.HasOpponent() && !p.isDemo && !p.disposable
}

func (p *play) restart()             { p.occasion.again(p, false)(p.Env) }
func (p *play) restartWithSettings() { p.occasion.again(p, true)(p.Env) }
func (p *play) leave()               { p.occasion.leave(p.Env) }

func (p *play) Handle(e terminal.Event) {
	switch {
	case p.view.Steer(e), e.Repeat, p.Env.HandleSwitch(e):
	case e.Is("p", terminal.Space):
		p.pause()
	case e.Is("?"):
		p.Env.OpenHelp(p.setup)
	case e.Is(terminal.Esc, "q", terminal.Enter) && p.isDemo:
		p.Env.Home()
	case e.Is(terminal.Esc, "q"):
		p.offerToLeave()
	}
}

func (p *play) Interrupt() {
	if p.Env.Host.Dialog() == nil && (!p.isDemo || p.Env.Host.TooSmall()) {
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
	case p.isDemo && p.view.Court.Finale.Since > court.FinaleTime:
		p.restart()
	case p.isDemo:
	default:
		p.resultShown = true
		p.showResult()
	}
	return needs
}

func (p *play) Draw(s *widget.Surface, area canvas.Rect) {
	if p.occasion.drawTopLine(s, area.Row(0)) {
		area = area.Below(1)
	}
	p.view.Draw(s, area, p.Settings())
}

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
		if p.afterMatch != nil {
			p.afterMatch()
		}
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
