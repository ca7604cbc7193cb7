package online

import (
	"fmt"
	"slices"
	"time"

	"pong/server/lobby"
	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/scene"
	"pong/tui/terminal"
	"pong/tui/widget"
)

const (
	// resultTime is how long the wall stays on a match that is over.
	resultTime = 4 * time.Second
	slideTime  = 10 * time.Second
)

// wall is the monitor of a screen that nobody sits at. It follows the best live match.
type wall struct {
	presence *Presence
	leaveAt  time.Time // zero until the match that it is on is over
}

// Wall starts a wall screen.
func (p *Presence) Wall(env *scene.Env) {
	p.Visitor.FollowNews(true)
	env.Host.AddMonitor(&wall{presence: p})
	env.Home()
}

func (w *wall) Handle(e terminal.Event) bool {
	if e.Is("q", terminal.Esc) {
		w.presence.env.Host.Quit()
	}
	return e.Kind == terminal.KeyDown && !e.Is("g", "m", terminal.CtrlC, terminal.CtrlL)
}

func (w *wall) DrawTopLine(*widget.Surface, canvas.Rect) bool { return false }

func (w *wall) Update() time.Time {
	visitor, now := w.presence.Visitor, w.presence.env.Host.Now()
	table, news := visitor.Table(), visitor.Lobby().News()
	switch {
	case table == nil && !w.leaveAt.IsZero(), table != nil && table.State.IsLive() && !w.leaveAt.IsZero(): // The room has closed, or has a rematch.
		w.leaveAt = time.Time{}
		return now
	case table != nil && !table.State.IsLive() && w.leaveAt.IsZero():
		w.leaveAt = now.Add(resultTime)
	case table != nil && !w.leaveAt.IsZero() && !now.Before(w.leaveAt):
		w.leaveAt = time.Time{}
		visitor.Leave()
	case table == nil, table.Kind != lobby.Tie && table.State.IsLive() && len(news.Knockouts) > 0:
		w.watchBest(news.Live, table != nil)
	}
	return w.leaveAt
}

// watchBest prefers a knockout's match, and then the strongest players. It leaves another match only for a knockout's.
func (w *wall) watchBest(live []lobby.Listing, onlyTies bool) {
	worth := func(match lobby.Listing) (worth int) {
		const ofATie = 1 << 20
		for _, id := range match.IDs {
			if card := w.presence.Club.Players.Card(id); !card.IsBot {
				worth += max(1, card.Rating)
			}
		}
		if match.Title != "" {
			worth += ofATie
		}
		return worth
	}
	if len(live) == 0 {
		return
	}
	if best := slices.MaxFunc(live, func(a, b lobby.Listing) int { return worth(a) - worth(b) }); !onlyTies || best.Title != "" {
		_ = w.presence.Visitor.Join(best.Code) // If it has just ended, the next news will have another.
	}
}

// slides is what the wall shows between matches: a knockout's bracket if there is one, and the boards.
type slides struct {
	scene.Base
	presence *Presence
	since    time.Time
	view     bracketView
}

func (sl *slides) Open()                 { sl.since = sl.Env.Host.Now() }
func (sl *slides) Handle(terminal.Event) {}
func (sl *slides) Hints() []widget.Hint  { return nil }
func (sl *slides) slide() int            { return int(sl.Env.Host.Now().Sub(sl.since) / slideTime) }

func (sl *slides) Update() tui.Needs {
	return tui.Needs{Wake: sl.since.Add(time.Duration(sl.slide()+1) * slideTime)}
}

func (sl *slides) Draw(s *widget.Surface, area canvas.Rect) {
	news := sl.presence.Visitor.Lobby().News()
	going := slices.DeleteFunc(slices.Clone(news.Knockouts), func(b *lobby.Bracket) bool { return b.Stage == lobby.Finished })
	switch slide := sl.slide(); {
	case len(going) > 0:
		sl.view.page = slide / len(going)
		sl.view.draw(s, area, going[slide%len(going)], sl.Env.Host.Now())
	case len(news.Knockouts) > 0 && slide%2 == 0:
		sl.view.draw(s, area, news.Knockouts[len(news.Knockouts)-1], sl.Env.Host.Now())
	default:
		sl.drawBoards(s, area, len(news.People))
	}
}

// drawBoards shows as many as fit side by side, and others on the next slide.
func (sl *slides) drawBoards(s *widget.Surface, area canvas.Rect, online int) {
	const columnWidth = 38
	p := sl.presence
	scale := 2 * min(area.H/20, 3)
	s.Logo(area.Row(1), scale)
	area = area.Below(scale * 3)
	s.Center(area, fmt.Sprintf("%d online", online), widget.Muted)
	titles, menus := []string{"LATEST RESULTS", "CHAMPIONS"}, make([]widget.Menu, 2)
	p.listResults(&menus[0], p.Club.Players.History())
	p.listChampions(&menus[1])
	for board, name := range boardNames()[:championsTab] {
		var menu widget.Menu
		p.listBoard(&menu, store.Board(board))
		titles = append(titles, name)
		menus = append(menus, menu)
	}
	var filled []int
	for i := range menus {
		if menus[i].Count > 0 {
			filled = append(filled, i)
		}
	}
	shown := min(len(filled), max(1, area.W/columnWidth))
	area = area.Below(1).Centered(shown*columnWidth, area.H-1)
	for column := range shown {
		i := filled[(sl.slide()*shown+column)%len(filled)]
		if shown == len(filled) {
			i = filled[column]
		}
		box := canvas.Rect{X: area.X + column*columnWidth, Y: area.Y, W: columnWidth, H: area.H}
		s.Border(box, canvas.Line)
		s.Center(box, " "+titles[i]+" ", widget.Heading)
		menus[i].Inactive = true
		menus[i].Draw(s, box.Inset(1, 1))
	}
}
