package scene

import (
	"fmt"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/widget"
)

// friendly is the occasion of a match that is played for its own sake.
type friendly struct {
	// settled is what the settings would have made of the match when it began.
	settled match.Setup
}

// underSettings returns the same kind of match as the settings in force would have it.
func (p *play) underSettings() match.Setup {
	setup := p.Settings().Setup(p.setup.Mode, p.setup.People)
	if opponent := tour.Find(p.setup.Character); opponent != nil {
		return setup.Against(opponent)
	}
	return setup
}

func (f *friendly) prepare(p *play, _ *match.Config) {
	f.settled = p.underSettings()
	p.isDemo = p.setup.People == 0
}

func (*friendly) describe(*store.Result, match.Outcome)         {}
func (*friendly) drawTopLine(*widget.Surface, canvas.Rect) bool { return false }
func (*friendly) leave(env *Env)                                { env.Home() }

// again keeps what was chosen for this match alone, such as its level, unless the settings have changed since.
func (f *friendly) again(p *play, resettle bool) Start {
	if now := p.underSettings(); resettle || now != f.settled {
		return start(now, &friendly{})
	}
	return start(p.setup, &friendly{})
}

func (*friendly) conclude(p *play, d *widget.Dialog) {
	const shortestNotableRally = 3
	isBestRally := p.added.Rally && p.view.Frame.LongestRally >= shortestNotableRally
	p.view.Court.Finale.NewBest = p.added.SoloRank == 1 || isBestRally || p.added.Streak
	celebrate(d, p.added.SoloRank == 1, "New best time")
	celebrate(d, p.added.SoloRank > 1, fmt.Sprintf("Number %d in your top ten", p.added.SoloRank))
	celebrate(d, isBestRally, "New best rally")
	celebrate(d, p.added.Streak, "New best winning streak")
	if p.setup.IsCustom() {
		d.AddLine("Custom settings set no records", widget.Muted)
	}

	d.AddItem("Play again", "r", p.restart)
	me := p.view.onlySide()
	beatLevel := me != engine.Nobody && p.outcome.Winner == p.setup.Rules.Captain(me) && p.setup.Character == ""
	if next, exists := p.setup.Level.Next(); exists && beatLevel {
		harder := p.setup
		harder.Level = next
		d.AddItem("Take on "+string(next), "n", func() { start(harder, &friendly{})(p.Env) })
	}
}

func celebrate(d *widget.Dialog, earned bool, text string) {
	if earned {
		d.AddLine("★ "+text+" ★", widget.Heading)
	}
}
