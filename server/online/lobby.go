package online

import (
	"fmt"

	"pong/server/lobby"
	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// pane is one list in the lobby.
type pane int

const (
	playPane pane = iota
	herePane
	livePane
	resultsPane
	dailyPane
	chatPane
	panes
)

func paneNames() []string { return []string{"PLAY", "HERE", "LIVE", "RESULTS", "DAILY", "CHAT"} }

// lobbyScene is a server's front page. It wakes only for news, so that waiting here costs next to nothing.
type lobbyScene struct {
	newsScene
	focus pane
	menus [panes]widget.Menu
	chat  chatLine

	people []lobby.Person // as last listed, so that the cursor can stay on a person as others come and go
}

func newLobbyScene(p *Presence) *lobbyScene {
	return &lobbyScene{newsScene: newNewsScene(p), chat: chatLine{presence: p}}
}

func (l *lobbyScene) isTyping() bool { return l.chat.isOpen() }

func (l *lobbyScene) Update() tui.Needs {
	news := l.news()
	l.menus[playPane].SetItems(l.playItems(news))
	l.listPeople(news.People)
	l.listLive(news)
	l.presence.listResults(&l.menus[resultsPane], l.presence.Club.Players.History())
	l.presence.listBoard(&l.menus[dailyPane], store.DailyBoard)
	l.listChat()
	return l.Base.Update()
}

func (l *lobbyScene) Handle(e terminal.Event) {
	switch {
	case l.chat.handle(e):
	case e.Is("q"):
		l.Env.Host.Quit()
	case e.Is("?"):
		l.openHelp()
	case e.Is("/"):
		l.askWhom()
	case e.Is(terminal.Tab, terminal.Right, "l"):
		l.focus = (l.focus + 1) % panes
	case e.Is(terminal.Backtab, terminal.Left, "h"):
		l.focus = (l.focus + panes - 1) % panes
	case e.Is(terminal.Esc):
		l.focus = playPane
	default:
		l.menus[l.focus].Handle(e)
	}
}

func (l *lobbyScene) Draw(s *widget.Surface, area canvas.Rect) {
	const roomyCols, roomyRows = 76, 19
	area = area.Centered(max(80, min(area.W*4/5, 140)), max(23, min(area.H*4/5, 44)))
	l.drawHeading(s, area.Row(0))
	l.chat.draw(s, area.Row(area.H-1).Inset(1, 0))
	body := canvas.Rect{X: area.X, Y: area.Y + 1, W: area.W, H: area.H - 2}
	if area.W < roomyCols || area.H < roomyRows {
		s.DrawTabs(body, paneNames(), int(l.focus), func(tab int) { l.focus = pane(tab) })
		l.drawList(s, body.Below(1), l.focus)
		return
	}
	const playRows = 10
	upper := body.H - max(5, body.H/4)
	left, middle := body.W*3/10, body.W*7/20
	right := body.W - left - middle
	for p, box := range [panes]canvas.Rect{
		playPane:    {W: left, H: playRows},
		dailyPane:   {Y: playRows, W: left, H: upper - playRows},
		herePane:    {X: left, W: middle, H: upper},
		livePane:    {X: left + middle, W: right, H: upper / 2},
		resultsPane: {X: left + middle, Y: upper / 2, W: right, H: upper - upper/2},
		chatPane:    {Y: upper, W: body.W, H: body.H - upper},
	} {
		box.X += body.X
		box.Y += body.Y
		l.drawPane(s, box, pane(p))
	}
}

func (l *lobbyScene) drawHeading(s *widget.Surface, row canvas.Rect) {
	row = row.Inset(1, 0)
	for side, letter := range "PONG" {
		row = s.Text(row, string(letter), canvas.Style{Ink: sideInk(side), Bold: true})
	}
	row = s.Text(row, fmt.Sprintf(" LOBBY · %d online ", len(l.people)), widget.Heading)
	s.TextRight(row, l.presence.Visitor.Name(), widget.Strong)
}

func (l *lobbyScene) drawPane(s *widget.Surface, box canvas.Rect, p pane) {
	ink, title := canvas.Line, widget.Muted
	if p == l.focus {
		ink = canvas.Accent
		title = widget.Heading
	}
	s.OnClick(box, func() { l.focus = p })
	s.Border(box, ink)
	s.Text(box.Inset(2, 0), " "+paneNames()[p]+" ", title)
	l.drawList(s, box.Inset(1, 1), p)
}

func (l *lobbyScene) drawList(s *widget.Surface, area canvas.Rect, p pane) {
	menu := &l.menus[p]
	if menu.Count == 0 && p != playPane {
		empty := [panes]string{livePane: "Nobody is playing.", resultsPane: "No matches yet.", dailyPane: "Be the first today.", chatPane: "Nobody has spoken."}
		s.Text(area.Inset(1, 0), empty[p], widget.Muted)
	}
	menu.Inactive = p != l.focus || l.chat.isOpen()
	menu.Draw(s, area)
}

func (l *lobbyScene) Hints() []widget.Hint {
	if l.chat.isOpen() {
		return l.chat.hints()
	}
	enter := [panes]string{"select", "challenge", "watch", "replay", "their page", "mute or challenge"}[l.focus]
	return []widget.Hint{
		widget.KeyHint(terminal.Enter, enter), {Label: "←→", Text: "lists", Key: terminal.Tab}, widget.KeyHint("t", "chat"),
		widget.KeyHint("q", "quit"), widget.KeyHint("/", "find"), widget.KeyHint("?", "help"),
	}
}
