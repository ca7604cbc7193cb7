package online

import (
	"fmt"
	"slices"
	"strings"

	"pong/engine"
	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/scene"
	"pong/tui/widget"
)

// This file fills the lobby's panes.

func sideInk(side int) canvas.Ink { return canvas.Name(engine.Side(side) % engine.Sides) }

func (l *lobbyScene) playItems(news *lobby.News) []widget.Item {
	env, p := l.Env, l.presence
	quick := widget.Item{Label: "Quick match", Do: func() { p.Quick(env) }}
	if news.IsQueue {
		quick.Detail = "1 in"
	}
	knockout := widget.Item{Label: "Knockout", Do: p.chooseKnockout}
	if slices.ContainsFunc(news.Knockouts, func(b *lobby.Bracket) bool { return b.Stage == lobby.SigningUp }) {
		knockout.Detail = "open"
		knockout.Ink = canvas.Good
	}
	return []widget.Item{
		quick,
		knockout,
		{Label: "Private room", Do: p.askMode},
		{Label: "Join with a code", Do: func() { p.askCode("Its code") }},
		{Label: "Leaderboards", Do: func() { env.Host.Push(newBoards(p)) }},
		{Label: "More games", Do: func() { scene.Title(env) }},
		{Label: "Your account", Do: p.openAccount},
		{Label: "Quit", Do: env.Host.Quit},
	}
}

func (l *lobbyScene) listPeople(people []lobby.Person) {
	menu := &l.menus[herePane]
	if menu.Cursor < len(l.people) && (l.focus == herePane || menu.Cursor > 0) {
		chosen := l.people[menu.Cursor].ID
		if now := slices.IndexFunc(people, func(p lobby.Person) bool { return p.ID == chosen }); now >= 0 {
			menu.Cursor = now
		}
	}
	l.people = people
	menu.SetList(len(people), func(i int) widget.Item {
		person := people[i]
		item := widget.Item{Label: person.Name, Detail: string(person.Activity), Do: func() { l.presence.openPerson(person) }}
		switch {
		case person.ID == l.presence.Visitor.ID():
			item.Detail = "you"
		case l.presence.isMuted(person.ID):
			item.Detail = "muted"
		case person.Activity == lobby.Idle:
			item.Ink = canvas.Good
		}
		if card := l.presence.Club.Players.Card(person.ID); card.Name != "" {
			item.Detail += fmt.Sprintf(" %4d", card.Rating)
		}
		return item
	})
}

// listLive has the knockouts, and then the matches.
func (l *lobbyScene) listLive(news *lobby.News) {
	l.menus[livePane].SetList(len(news.Knockouts)+len(news.Live), func(i int) widget.Item {
		if i < len(news.Knockouts) {
			return l.presence.knockoutItem(news.Knockouts[i])
		}
		live := news.Live[i-len(news.Knockouts)]
		frame := live.Match.Frame()
		return widget.Item{
			Label:  strings.Join(live.Names, " v "),
			Detail: fmt.Sprintf("%d-%d", frame.Score(engine.Left), frame.Score(engine.Right)),
			Do:     func() { l.presence.watch(live.Code) },
		}
	})
}

// listChat follows the newest line, unless the player has gone back to an older one.
func (l *lobbyScene) listChat() {
	menu := &l.menus[chatPane]
	chat := l.presence.unmuted(l.presence.Visitor.Lobby().Chat())
	if l.focus != chatPane || menu.Cursor >= menu.Count-1 {
		menu.Cursor = len(chat)
	}
	menu.SetList(len(chat), func(i int) widget.Item {
		line := chat[i]
		return widget.Item{Label: line.Name + ": " + line.Text, Do: func() { l.presence.openSpeaker(line) }}
	})
}

func (l *lobbyScene) askWhom() {
	l.Env.Host.OpenDialog(widget.NewQuestion("FIND", "Part of a name", store.NameWidth, func(part string) {
		part = strings.ToLower(strings.TrimSpace(part))
		for _, matches := range []func(name, part string) bool{strings.HasPrefix, strings.Contains} {
			if i := slices.IndexFunc(l.people, func(p lobby.Person) bool { return matches(strings.ToLower(p.Name), part) }); i >= 0 {
				l.focus = herePane
				l.menus[herePane].Cursor = i
				return
			}
		}
		l.Env.Host.Say("Nobody here has a name like that")
	}))
}

func (l *lobbyScene) openHelp() {
	l.Env.OpenKeyTable([]scene.KeyHelp{
		{Keys: "←/→ or Tab", Meaning: "another list"}, {Keys: "↑/↓, Enter", Meaning: "choose"}, {Keys: "T", Meaning: "chat"},
		{Keys: "/", Meaning: "find a person"}, {Keys: "C", Meaning: "answer, in a match"}, {Keys: "Q", Meaning: "quit"},
	}, "In a match, W/S, ↑/↓ or the mouse move.")
}
