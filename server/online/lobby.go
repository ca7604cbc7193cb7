package online

import (
	"fmt"
	"strings"

	"pong/engine"
	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/report"
	"pong/tui/scene"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// lobbyMenu is a server's front page. Nothing moves on it, so that waiting here costs nothing.
type lobbyMenu struct {
	scene.Base
	presence *Presence
	menu     widget.Menu
}

func newLobbyMenu(p *Presence) *lobbyMenu {
	return &lobbyMenu{Base: scene.Base{Env: p.env}, presence: p}
}

func (l *lobbyMenu) Open() { l.buildMenu() }

func (l *lobbyMenu) isGuest() bool { return l.Env.Player.Records.Kind() == store.OfGuest }

func (l *lobbyMenu) buildMenu() {
	env, visitor := l.Env, l.presence.Visitor
	quick := widget.Item{Label: "Quick match", About: "Play the CPU until someone comes", Do: func() { l.presence.Quick(env) }}
	if _, waiting := visitor.Lobby().Counts(); waiting {
		quick.Detail = "1 waiting"
	}
	name := widget.Item{Label: "Your name", Detail: visitor.Name(), About: "Nobody else can take it", Do: func() { l.askName("What others will see") }}
	if l.isGuest() {
		name.About = "Guests are unrated: use an SSH key"
		name.Do = func() { env.Host.Say("Connect with an SSH key to choose a name") }
	}
	l.menu.SetItems([]widget.Item{
		quick,
		{Label: "Private room", About: "Get a code to give to friends", Do: l.askMode},
		{Label: "Join with a code", About: "Play in a room, or watch if it is full", Do: func() { l.askCode("Its code") }},
		{Label: "Watch", About: "Matches going on now", Do: l.listMatches},
		{Label: "Leaderboard", About: "Elo ratings", Do: l.showLeaderboard},
		{Label: "More games", About: "CPU, solo, arcade, party, settings", Do: func() { scene.Title(env) }},
		name,
		{Label: "Quit", About: "Back to work", Do: env.Host.Quit},
	})
}

func (l *lobbyMenu) askMode() {
	d := &widget.Dialog{Title: "PRIVATE ROOM"}
	for _, mode := range engine.VersusModes() {
		d.AddItem(widget.Capitalize(string(mode)), "", func() {
			l.presence.Visitor.Open(lobby.Standard(mode))
			l.Env.Home()
		})
	}
	l.Env.Host.OpenDialog(d)
}

func (l *lobbyMenu) askCode(prompt string) {
	const longestCode = 8
	l.Env.Host.OpenDialog(widget.NewQuestion("JOIN A ROOM", prompt, longestCode, func(code string) {
		if err := l.presence.Visitor.Guess(code, l.presence.CodeGuesses); err != nil {
			l.askCode(widget.Capitalize(err.Error()))
		} else {
			l.Env.Home()
		}
	}))
}

func (l *lobbyMenu) listMatches() {
	d := &widget.Dialog{Title: "LIVE MATCHES"}
	for _, live := range l.presence.Visitor.Lobby().Live() {
		frame := live.Match.Frame()
		d.Menu.Items = append(d.Menu.Items, widget.Item{
			Label:  strings.Join(live.Names, " v "),
			Detail: fmt.Sprintf("%d-%d", frame.Score(engine.Left), frame.Score(engine.Right)),
			Do:     func() { l.watch(live.Code) },
		})
	}
	if len(d.Menu.Items) == 0 {
		d.AddLine("Nobody is playing just now.", widget.Plain)
	}
	d.AddItem("Back", terminal.Esc, d.Close)
	l.Env.Host.OpenDialog(d)
}

func (l *lobbyMenu) watch(code string) {
	if l.presence.Visitor.Join(code) != nil {
		l.Env.Host.Say("That match is over")
	}
	l.Env.Home()
}

func (l *lobbyMenu) showLeaderboard() {
	d := &widget.Dialog{Title: "LEADERBOARD"}
	standings := l.presence.Community.Leaderboard()
	if len(standings) == 0 {
		d.AddLine(report.Leaderboard(nil)[0], widget.Muted)
	} else {
		d.AddLine("Rating, and matches won-lost", widget.Muted)
	}
	for i, s := range standings {
		d.Menu.Items = append(d.Menu.Items, widget.Item{
			Label:  fmt.Sprintf("%2d %s", i+1, s.Name),
			Detail: fmt.Sprintf("%d %5s", s.Rating, report.Tally(s.Tally)),
			Do:     d.Close,
		})
	}
	d.AddItem("Back", "", d.Close)
	l.Env.Host.OpenDialog(d)
}

func (l *lobbyMenu) askName(prompt string) {
	host := l.Env.Host
	host.OpenDialog(widget.NewQuestion("YOUR NAME", prompt, store.NameWidth, func(name string) {
		host.Async(func() func() {
			err := l.presence.Community.Rename(name)
			return func() { // The session also draws after this, with the new name.
				if err != nil && host.Top() == l {
					l.askName(widget.Capitalize(err.Error()))
				}
			}
		})
	}))
}

func (l *lobbyMenu) Handle(e terminal.Event) {
	switch {
	case e.Is("q"):
		l.Env.Host.Quit()
	case e.Is("?"):
		l.Env.OpenHelp(lobby.Standard(engine.Classic))
	default:
		l.menu.Handle(e)
	}
}

func (l *lobbyMenu) Draw(s *widget.Surface, area canvas.Rect) {
	l.buildMenu() // The player's name, and who is waiting, can change at any time.
	online, _ := l.presence.Visitor.Lobby().Counts()
	l.Env.DrawFrontPage(s, area, &l.menu, fmt.Sprintf("LOBBY · %d online", online))
}

func (l *lobbyMenu) Hints() []widget.Hint {
	return []widget.Hint{widget.KeyHint(terminal.Enter, "select"), widget.ChooseHint(), widget.KeyHint("q", "quit"), widget.KeyHint("?", "help")}
}
