package scene

import (
	"fmt"

	"pong/engine/daily"
	"pong/engine/match"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/report"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// dailyTry is the occasion of one try at the daily challenge.
type dailyTry struct {
	challenge daily.Challenge
	tracker   *daily.Tracker
	best      store.Daily // before this try
}

// Daily starts today's challenge.
func Daily(env *Env) {
	challenge := daily.On(env.Host.Now())
	start(challenge.Setup, &dailyTry{challenge: challenge})(env)
}

func (t *dailyTry) prepare(p *play, config *match.Config) {
	t.tracker = t.challenge.Track()
	seeded := p.setup.Config(t.challenge.Seed, court.You) // Everyone gets the same serves, and the same opponent.
	config.Seed = seeded.Seed
	config.Seats = seeded.Seats
	config.Observe = t.tracker.Observe
	p.disposable = true
	p.Env.loadRecords(func(records store.Records) { t.best = records.Dailies[t.challenge.Date] })
}

func (t *dailyTry) describe(result *store.Result, o match.Outcome) {
	result.Daily = t.challenge.Date
	result.Run = t.tracker.Run(o)
}

func (t *dailyTry) again(*play, bool) Start {
	return start(t.challenge.Setup, &dailyTry{challenge: t.challenge})
}

func (*dailyTry) leave(env *Env) { env.Home() }

func (t *dailyTry) drawTopLine(s *widget.Surface, row canvas.Rect) bool {
	row = s.Badge(row, "DAILY", canvas.Accent)
	if t.best.Goal != "" {
		row = s.TextRight(row, " best "+t.best.Figure()+" ", widget.Heading)
	}
	row = s.Text(row, " "+t.challenge.Task(), widget.Strong)
	if setting := " · " + t.challenge.Setup.Rules.Court.Name + " · " + t.challenge.Twist; canvas.Width(setting) <= row.W {
		s.Text(row, setting, widget.Muted)
	}
	return true
}

func (t *dailyTry) conclude(p *play, d *widget.Dialog) {
	run, today := t.tracker.Run(p.outcome), p.added.Daily
	if today.Tries == 0 { // Nothing was saved, so the best is this one.
		today = store.Daily{Date: t.challenge.Date, Tries: 1, Run: run}
	}
	p.view.Court.Finale.NewBest = p.added.DailyBest && run.Done
	d.Lines = nil
	d.AddLine(t.challenge.Task()+": "+run.Figure(), widget.Strong)
	celebrate(d, p.added.DailyBest, "Your best today")
	if run != today.Run {
		d.AddLine("Your best today: "+today.Figure(), widget.Muted)
	}
	if today.Streak > 1 {
		d.AddLine(fmt.Sprintf("%d days in a row", today.Streak), widget.Good)
	}
	host := p.Env.Host
	if host.Terminal().Profile().Charset == terminal.Unicode && !p.Settings().ASCII {
		d.AddLine(report.Squares(run.Picture), widget.Plain)
	}
	d.AddItem("Play again", "r", p.restart)
	d.AddItem("Copy your best, to paste", "c", func() {
		host.Terminal().Copy(report.Daily(today))
		host.Say("Copied, if this terminal allows it")
	})
	p.Env.Parting = report.Daily(today)
}
