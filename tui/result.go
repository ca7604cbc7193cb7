package tui

import (
	"fmt"

	"pong/engine"
	"pong/engine/replay"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/report"
	"pong/tui/terminal"
)

// resultDialog says how a match ended, to someone who played the given side, or Nobody.
func (a *arena) resultDialog(me engine.Side) *dialog {
	final, rules := &a.frame.Snapshot, &a.court.Rules
	winner, _ := final.Winner(rules)
	d := &dialog{}
	switch {
	case winner == engine.Nobody:
		d.title, d.ink = "GAME OVER", canvas.Accent
		d.lines = []line{{fmt.Sprintf("You lasted %.1f seconds", final.InPlay.Tenths()), strongText}}
	case winner == me:
		d.title, d.ink = "YOU WIN", canvas.Good
	case me != engine.Nobody:
		d.title, d.ink = "YOU LOSE", canvas.Bad
	default:
		d.title, d.ink = a.court.Players[winner].Name+" WINS", canvas.Name(winner)
	}
	switch players := &a.court.Players; rules.Scoring {
	case engine.Points:
		d.lines = []line{{fmt.Sprintf("%s  %d - %d  %s",
			players[engine.Left].Name, final.Score(engine.Left), final.Score(engine.Right), players[engine.Right].Name), strongText}}
	case engine.Lives:
		d.lines = []line{{fmt.Sprintf("Winner: %s (%s)", players[winner].Name, winner), strongText}}
	case engine.Survival:
	}
	d.lines = append(d.lines, line{fmt.Sprintf("Longest rally %d · top speed %s", final.LongestRally, court.Speed(final.TopSpeed)), mutedText})
	return d
}

// escapeTo makes Esc and Q leave a dialog that has nothing behind it to go back to.
func escapeTo(leave func()) func(terminal.Event) bool {
	return func(e terminal.Event) bool {
		if e.Is(terminal.Esc, "q") {
			leave()
		}
		return e.Is(terminal.Esc, "q")
	}
}

func (s *Session) bestRallyItem(r *replay.Replay) item {
	return item{label: "Best rally, in slow motion", key: "b", do: func() {
		if best, err := r.Best(); s.Mailbox.check("cannot show the rally", err) {
			viewer := newViewer(s, best, s.back)
			viewer.speed = slowMotion
			s.push(viewer)
		}
	}}
}

func (p *play) showResult() {
	me := engine.Nobody
	if len(p.sides) == 1 {
		me = p.sides[0]
	}
	d := p.resultDialog(me)
	d.lines = append(d.lines, p.celebrations()...)
	d.keys = escapeTo(p.home)
	d.items = []item{{label: "Play again", key: "r", do: func() { p.again(p.game.Level) }}}
	if next, exists := p.game.Level.Next(); exists && me != engine.Nobody && p.outcome.Winner == me {
		d.items = append(d.items, item{label: "Take on " + string(next), key: "n", do: func() { p.again(next) }})
	}
	if p.frame.LongestRally > 0 {
		d.items = append(d.items, p.bestRallyItem(p.outcome.Replay))
	}
	if id := p.added.Replay; id != 0 {
		d.items = append(d.items, item{label: "Keep the replay for good", key: "f", do: func() { p.keepReplay(id, true) }})
	}
	d.items = append(d.items, item{label: "Menu", key: "m", do: p.home}, item{label: p.quitLabel(), key: "x", do: p.quit})
	p.open(d)
}

func (p *play) celebrations() (lines []line) {
	cheer := func(earned bool, text string) {
		if earned {
			lines = append(lines, line{"★ " + text + " ★", headingText})
		}
	}
	cheer(p.added.SoloRank == 1, "New best time")
	cheer(p.added.SoloRank > 1, fmt.Sprintf("Number %d in your top ten", p.added.SoloRank))
	cheer(p.added.Rally && p.frame.LongestRally > 2, "New best rally")
	cheer(p.added.Streak, "New best winning streak")
	if p.game.daily != "" && p.added.Daily.Date == p.game.daily {
		lines = append(lines, line{report.Daily(p.added.Daily), plainText})
	}
	return lines
}

func (s *Session) keepReplay(id uint64, keep bool) {
	s.chore(func() func() {
		if !s.Mailbox.check("the replay was not marked", s.Records.Keep(id, keep)) || !keep {
			return nil
		}
		return func() { s.say("Kept: it is under Records, Replays") }
	})
}
