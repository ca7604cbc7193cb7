package online

import (
	"fmt"
	"slices"

	"pong/store"
	"pong/tui/canvas"
	"pong/tui/report"
	"pong/tui/scene"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// page is one player's figures, the chart of their rating, and their head-to-heads.
type page struct {
	scene.Base
	presence *Presence
	card     store.Card
	chart    widget.Chart
	rivals   widget.Menu
}

func (p *Presence) openPage(account string) {
	p.env.Host.Push(&page{Env: p.env, presence: p, card: p.Club.Players.Card(account)})
}

func (p *page) Open() {
	p.Env.Host.Async(func() func() {
		stored, err := p.presence.Club.Players.Page(p.card.Account)
		p.Env.Mailbox.WarnIf("cannot read the page", err)
		return func() {
			p.chart = ratingChart(stored.Ratings)
			p.rivals.SetList(len(stored.Rivals), func(i int) widget.Item {
				return widget.Item{Label: stored.Rivals[i].Name, Detail: report.Tally(stored.Rivals[i].Tally)}
			})
		}
	})
}

// ratingChart has its axis at the rating that everyone starts from.
func ratingChart(ratings []int) widget.Chart {
	chart := widget.Chart{Title: "Rating", Empty: "No rated matches yet."}
	chart.Scale = func(gain float64) string { return fmt.Sprintf("%.0f", store.StartRating+gain) }
	for i, rating := range ratings {
		bar := widget.Bar{Value: float64(rating - store.StartRating), Ink: canvas.Good, Label: widget.MatchesAgo(len(ratings) - 1 - i)}
		if i > 0 && rating < ratings[i-1] || i == 0 && rating < store.StartRating {
			bar.Ink = canvas.Bad
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return chart
}

func (p *page) Handle(e terminal.Event) {
	if e.Is(terminal.Esc, "q", terminal.Enter) {
		p.Env.Host.Pop()
	} else {
		p.rivals.Handle(e)
	}
}

func (p *page) Draw(s *widget.Surface, area canvas.Rect) {
	const rivalsWidth, roomForBoth = 28, 70
	card := p.card
	area = area.Centered(max(80, area.W*3/5), max(23, area.H*3/5)).Inset(1, 0)
	ladder := store.Ladder
	if card.IsBot {
		ladder = store.BotLadder
	}
	standing := fmt.Sprint(card.Rating)
	if rank := slices.IndexFunc(p.presence.board(ladder), func(c *store.Card) bool { return c.Account == card.Account }); rank >= 0 {
		standing += fmt.Sprintf(", number %d", rank+1)
	}
	s.Text(s.TextRight(area.Row(0), standing, widget.Strong), card.Name, widget.Heading)
	s.Text(area.Row(1), fmt.Sprintf("Won %d, lost %d · ★ %d · solo %.1f s", card.Wins, card.Losses, card.Stars, card.BestSolo), widget.Muted)

	chart, rivals := area.Below(2), area.Below(2)
	if area.W >= roomForBoth {
		chart = chart.Below(1)
		chart.W -= rivalsWidth + 2
		rivals = canvas.Rect{X: area.Right() - rivalsWidth, Y: chart.Y, W: rivalsWidth, H: chart.H}
	} else {
		chart.H = chart.H * 2 / 3
		rivals = rivals.Below(chart.H)
	}
	p.chart.Draw(s, chart)
	s.Text(rivals, "Head to head", widget.Heading)
	p.rivals.Draw(s, rivals.Below(1))
}

func (p *page) Hints() []widget.Hint {
	return []widget.Hint{widget.KeyHint(terminal.Esc, "back"), {Label: "↑↓", Text: "scroll", Key: terminal.Down}}
}
