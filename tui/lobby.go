package tui

import (
	"fmt"
	"strings"

	"pong/engine"
	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/report"
	"pong/tui/terminal"
)

// lobbyMenu is a server's front page. Nothing moves on it, so that waiting here costs nothing.
type lobbyMenu struct {
	still
	menu
}

func newLobbyMenu(s *Session) *lobbyMenu {
	l := &lobbyMenu{still: still{s}}
	l.items = []item{
		{label: "Quick match", about: "Play the CPU until someone comes", do: func() { Quick(s) }},
		{label: "Private room", about: "Get a code to give to friends", do: l.askMode},
		{label: "Join with a code", about: "Play in a room, or watch if it is full", do: func() { l.askCode("Its code") }},
		{label: "Watch", about: "Matches going on now", do: l.listMatches},
		{label: "Leaderboard", about: "Elo ratings", do: l.showLeaderboard},
		{label: "More games", about: "CPU, solo, arcade, party, settings", do: func() { s.show(newTitle(s)) }},
		{label: "Your name", about: "Nobody else can take it", do: func() { l.askName("What others will see") }},
		{label: "Quit", about: "Back to work", do: s.quit},
	}
	if s.Records.Kind() == store.OfGuest {
		l.items[nameRow].about = "Guests are unrated: use an SSH key"
	}
	return l
}

const quickRow, nameRow = 0, 6

func (l *lobbyMenu) askMode() {
	d := &dialog{title: "PRIVATE ROOM"}
	for _, mode := range engine.VersusModes() {
		d.items = append(d.items, item{label: capitalize(string(mode)), do: func() {
			l.Online.Visitor.Open(lobby.Standard(mode))
			l.home()
		}})
	}
	l.open(d)
}

func (l *lobbyMenu) askCode(prompt string) {
	l.ask("JOIN A ROOM", prompt, 8, func(code string) {
		if err := l.Online.Visitor.Guess(code, l.Online.CodeGuesses); err != nil {
			l.askCode(capitalize(err.Error()))
		} else {
			l.home()
		}
	})
}

func (l *lobbyMenu) listMatches() {
	d := &dialog{title: "LIVE MATCHES"}
	for _, live := range l.Online.Visitor.Lobby().Live() {
		frame := live.Match.Frame()
		d.items = append(d.items, item{
			label:  strings.Join(live.Names, " v "),
			detail: fmt.Sprintf("%d-%d", frame.Score(engine.Left), frame.Score(engine.Right)),
			do:     func() { l.Mailbox.check("cannot watch", l.Online.Visitor.Join(live.Code)); l.home() },
		})
	}
	if len(d.items) == 0 {
		d.lines = []line{{"Nobody is playing just now.", plainText}}
	}
	d.items = append(d.items, item{label: "Back", key: terminal.Esc, do: l.closeDialog})
	l.open(d)
}

func (l *lobbyMenu) showLeaderboard() {
	d := &dialog{title: "LEADERBOARD"}
	l.open(d)
	l.chore(func() func() {
		standings := l.Online.Community.Leaderboard()
		return func() {
			d.lines = []line{{"Rating, and matches won-lost", mutedText}}
			if len(standings) == 0 {
				d.lines[0].text = report.Leaderboard(nil)[0]
			}
			for i, s := range standings {
				d.items = append(d.items, item{
					label: fmt.Sprintf("%2d %s", i+1, s.Name), detail: fmt.Sprintf("%d %5s", s.Rating, report.Tally(s.Tally)), do: l.closeDialog,
				})
			}
			d.items = append(d.items, item{label: "Back", do: l.closeDialog})
		}
	})
}

func (l *lobbyMenu) askName(prompt string) {
	if l.Records.Kind() == store.OfGuest {
		l.say("Connect with an SSH key to choose a name")
		return
	}
	l.ask("YOUR NAME", prompt, store.NameWidth, func(name string) {
		l.chore(func() func() {
			if err := l.Online.Community.Rename(name); err != nil {
				return func() {
					if l.top() == scene(l) {
						l.askName(capitalize(err.Error()))
					}
				}
			}
			return func() {} // to draw the new name
		})
	})
}

func (l *lobbyMenu) Handle(e terminal.Event) {
	switch {
	case e.Is("q"):
		l.quit()
	case e.Is("?"):
		l.openHelp(engine.Classic, 1)
	default:
		l.menu.handle(e)
	}
}

func (l *lobbyMenu) Draw(area canvas.Rect) {
	online, waiting := l.Online.Visitor.Lobby().Counts()
	l.items[nameRow].detail, l.items[quickRow].detail = l.Online.Visitor.Name(), ""
	if waiting {
		l.items[quickRow].detail = "1 waiting"
	}
	l.drawFront(area, &l.menu, fmt.Sprintf("LOBBY · %d online", online))
}

func (l *lobbyMenu) Hints() []hint {
	return []hint{{"Enter", "select", terminal.Enter}, {"↑↓", "choose", terminal.Down}, {"Q", "quit", "q"}, {"?", "help", "?"}}
}
