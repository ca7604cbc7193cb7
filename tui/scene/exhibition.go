package scene

import (
	"pong/engine/contest"
	"pong/engine/match"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/widget"
)

// exhibition is the occasion of a match between any two players, which is replayed but makes no record.
type exhibition struct {
	contest contest.Contest
	ended   func([2]contest.Report)
	finish  func() [2]contest.Report
}

// Exhibit plays a contest in real time. It calls ended, off the session's goroutine, once each match's bots have gone.
func Exhibit(c contest.Contest, ended func([2]contest.Report)) Start {
	return start(c.Setup(), &exhibition{contest: c, ended: ended})
}

func (x *exhibition) prepare(p *play, config *match.Config) {
	p.disposable = true
	finish, err := x.contest.Seat(config, contest.RealTime)
	if err != nil {
		p.Env.Host.Fail(err)
		finish = func() [2]contest.Report { return [2]contest.Report{} }
	}
	x.finish = finish
	p.afterMatch = func() {
		reports := finish()
		for _, line := range x.forfeits(reports) {
			p.Env.Mailbox.Remember(line)
		}
		x.ended(reports)
	}
}

// forfeits says why each program that failed did so.
func (x *exhibition) forfeits(reports [2]contest.Report) (lines []string) {
	for side, report := range reports {
		if report.Fault != nil {
			lines = append(lines, x.contest.Players[side].Name+" forfeits: "+report.Fault.Error())
		}
	}
	return lines
}

func (x *exhibition) describe(result *store.Result, _ match.Outcome) {
	result.Exhibition = x.contest.Players[0].Name + " v " + x.contest.Players[1].Name
	result.Unranked = true
}

func (x *exhibition) again(*play, bool) Start                     { return Exhibit(x.contest, x.ended) }
func (*exhibition) leave(env *Env)                                { env.Home() }
func (*exhibition) drawTopLine(*widget.Surface, canvas.Rect) bool { return false }

func (x *exhibition) conclude(p *play, d *widget.Dialog) {
	if p.outcome.Forfeited != [len(p.outcome.Forfeited)]bool{} {
		p.view.Court.Finale.Forfeited = true
		d.Lines = nil
	}
	d.AddItem("Play again", "r", p.restart)
	p.Env.Host.Async(func() func() {
		reports := x.finish()
		return func() {
			for _, line := range x.forfeits(reports) {
				d.AddLine(line, widget.Bad)
			}
		}
	})
}
