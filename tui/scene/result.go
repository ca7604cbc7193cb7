package scene

import (
	"fmt"

	"pong/engine"
	"pong/engine/replay"
	"pong/tui/court"
	"pong/tui/widget"
)

// ResultDialog says how the match ended. Its first line is the score.
func (v *MatchView) ResultDialog() *widget.Dialog {
	final := &v.Frame.Snapshot
	rules := &v.Court.Rules
	players := &v.Court.Players
	winner, _ := final.Winner(rules)
	d := &widget.Dialog{AtBottom: true}
	d.Title, d.Ink = v.Court.Headline(final)
	switch rules.Scoring {
	case engine.Points:
		first := rules.Seats()[0]
		second := first.Opposite()
		d.AddLine(fmt.Sprintf("%s  %d - %d  %s", players[first].Name, final.Score(first), final.Score(second), players[second].Name), widget.Strong)
	case engine.Lives:
		d.AddLine("Winner: "+v.Court.TeamName(winner), widget.Strong)
	case engine.Survival, engine.Clearing:
		d.AddLine(fmt.Sprintf("You lasted %.1f seconds", final.InPlay.Tenths()), widget.Strong)
	}
	d.AddLine(fmt.Sprintf("Longest rally %d · top speed %s", final.LongestRally, court.Speed(final.TopSpeed)), widget.Muted)
	return d
}

// OfferBestRally adds the choice to watch the best rally, if the ball was ever returned.
func (v *MatchView) OfferBestRally(d *widget.Dialog, recorded *replay.Replay) {
	if v.Frame.LongestRally == 0 {
		return
	}
	d.AddItem("Best rally, in slow motion", "b", func() {
		best, err := recorded.Best()
		if v.env.Mailbox.WarnIf("cannot show the rally", err) {
			return
		}
		viewer := newViewer(v.env, best, v.env.Host.Pop)
		viewer.speed = slowMotion
		v.env.Host.Push(viewer)
	})
}

func (p *play) showResult() {
	env := p.Env
	d := p.view.ResultDialog()
	p.occasion.conclude(p, d)
	d.Keys = widget.EscapeTo(p.leave)
	p.view.OfferBestRally(d, p.outcome.Replay)
	if id := p.added.Replay; id != 0 {
		d.AddItem("Keep the replay for good", "f", func() { env.keepReplay(id, true) })
	}
	d.AddItem("Menu", "m", p.leave)
	d.AddItem(env.Place.QuitLabel, "x", env.Quit)
	env.Host.OpenDialog(d)
}

func (env *Env) keepReplay(id uint64, keep bool) {
	env.Host.Async(func() func() {
		if env.Mailbox.WarnIf("the replay was not marked", env.Player.Records.Keep(id, keep)) || !keep {
			return nil
		}
		return func() { env.Host.Say("Kept: it is under Records, Replays") }
	})
}
