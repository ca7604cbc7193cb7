// Package online has the scenes that involve other people: the lobby and its boards, knockouts, the waiting room, a room's match and the wall.
package online

import (
	"time"

	"golang.org/x/time/rate"

	"pong/engine"
	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/scene"
	"pong/tui/widget"
)

// Role is how a player came to be online.
type Role uint8

// The roles.
const (
	Member  Role = iota // is on a standing server, which has a lobby
	Host                // is running a hosted game, which is one room
	Invited             // has followed a host's invitation
	Screen              // is a wall screen, which only watches
)

// Club is what a standing server adds to the lobby.
type Club struct {
	Players *store.Players
	Account Account
}

// Invitation is what a host sends to a guest.
type Invitation struct{ Command, Fingerprint string }

// Presence is one player's way to other people. It is its session's tui.Monitor: it takes
// the player to their room's match when one starts, from whatever they were doing.
type Presence struct {
	Role    Role
	Visitor *lobby.Visitor

	Club                      *Club         // for a Member or a Screen
	CodeGuesses, MessageLimit *rate.Limiter // They are shared with the player's address. A message is a line of chat or a challenge.
	Muted                     []string      // the IDs of people
	Invitation                Invitation    // for a Host

	env            *scene.Env
	followed       seatInMatch
	offer          lobby.Offer
	asking         *widget.Dialog // about the offer
	wasAsked       bool           // and not only told of it
	terms          terms
	knockout       int // the ID of the one whose screen is their home, or 0
	isPlayingAlone bool
	quietUntil     time.Time // No question covers a result until then, or takes a key that was meant for it.
	newsScenes     int       // how many of their scenes show the news
}

// seatInMatch is the zero value when the player's room has no match.
type seatInMatch struct {
	match *match.Match
	side  engine.Side
}

// Begin returns a start that fits the scenes into the lobby, and then calls first.
func (p *Presence) Begin(first scene.Start) scene.Start {
	return func(env *scene.Env) {
		p.env = env
		p.asking = &widget.Dialog{}
		p.terms = terms{engine.Classic, engine.Standard().WinScore}
		env.Place.Home = p.Home
		env.Place.InLobby = true
		env.Place.IsWarmUp = func() bool { return p.waitingTable() != nil }
		env.Host.AddMonitor(p)
		first(env)
	}
}

// Home shows the waiting room or the lobby, whichever the player has.
func (p *Presence) Home(env *scene.Env) {
	switch table := p.Visitor.Table(); {
	case p.Role == Screen:
		env.Host.Show(&slides{Env: env, presence: p})
	case table != nil: // If it has a match, the next Update goes there.
		env.Host.Show(newWaitingRoom(p, table))
	case p.knockout != 0:
		p.showKnockout(p.knockout)
	case p.Role == Member:
		env.Host.Show(newLobbyScene(p))
	default: // A hosted game has nothing but its one room.
		env.Host.Quit()
	}
}

// Quick looks for an opponent, with the CPU to play meanwhile.
func (p *Presence) Quick(env *scene.Env) {
	if p.Visitor.Table() == nil && p.Visitor.Offer().Kind != lobby.HeldSeat { // A seat that was held comes first.
		p.Visitor.Quick()
		scene.Play(engine.Classic, 1)(env)
	} else {
		env.Home()
	}
}

// Join enters the room with the given code, or the lobby if there is none.
func (p *Presence) Join(code string) scene.Start {
	return func(env *scene.Env) {
		if p.Visitor.Table() == nil {
			if err := p.Visitor.Guess(code, p.CodeGuesses); err != nil {
				env.Host.Say(err.Error())
			}
		}
		env.Home()
	}
}

// Update follows the room and any offer.
func (p *Presence) Update() time.Time {
	p.followRoom()
	for _, notice := range p.Visitor.TakeNotices() {
		p.env.Host.Say(notice)
	}
	if inMatch, _ := p.env.IsPlayingAlone(); inMatch != p.isPlayingAlone {
		p.isPlayingAlone = inMatch
		p.Visitor.SetPlayingAlone(inMatch)
	}
	p.followOffer()
	if p.env.Host.Now().Before(p.quietUntil) {
		return p.quietUntil
	}
	return time.Time{}
}

func (p *Presence) followRoom() {
	table := p.Visitor.Table()
	var current seatInMatch
	if table != nil && table.Match != nil {
		current = seatInMatch{table.Match, table.Side}
	}
	_, inWaitingRoom := p.env.Host.Top().(*waitingRoom)
	roomHasClosed := inWaitingRoom && table == nil
	if current == p.followed && !roomHasClosed {
		return
	}
	p.followed = current
	if current.match == nil {
		p.env.Home()
		return
	}
	p.knockout = table.Knockout
	p.env.Host.Show(&roomMatch{Env: p.env, presence: p, table: table, chat: chatLine{presence: p}})
	if p.env.Player.Settings.Sound {
		p.env.Host.Terminal().Bell()
	}
}

// waitingTable returns the player's room if it has no match yet.
func (p *Presence) waitingTable() *lobby.Table {
	if table := p.Visitor.Table(); table != nil && table.State == lobby.Waiting {
		return table
	}
	return nil
}

func (p *Presence) leaveRoom() {
	p.Visitor.Leave()
	p.env.Home()
}

// leaveLabel names the way out of a room, which for a host ends the game for everyone.
func (p *Presence) leaveLabel() string {
	if p.Role == Host {
		return "Leave and stop hosting"
	}
	return "Leave"
}

// DrawTopLine reminds a player who is warming up what they are waiting for.
func (p *Presence) DrawTopLine(s *widget.Surface, row canvas.Rect) bool {
	table := p.waitingTable()
	if _, inWaitingRoom := p.env.Host.Top().(*waitingRoom); table == nil || inWaitingRoom {
		return false
	}
	text := "Room " + table.Code + ": waiting for players"
	switch {
	case table.Kind == lobby.Challenge, table.Kind == lobby.Quick:
		text = waitingForOpponent(table)
	case p.Role != Member:
		text = "Waiting for players to connect"
	}
	row = s.Badge(row, "WARM-UP", canvas.Accent)
	s.Text(row, " "+text, widget.Plain)
	return true
}

// newsScene is embedded by the scenes that show the lobby's news, which wakes the session while any of them is open.
type newsScene struct {
	scene.Base
	presence *Presence
}

func newNewsScene(p *Presence) newsScene { return newsScene{scene.Base{Env: p.env}, p} }

func (n newsScene) news() *lobby.News { return n.presence.Visitor.Lobby().News() }
func (n newsScene) Open()             { n.follow(1) }
func (n newsScene) Close()            { n.follow(-1) }

func (n newsScene) follow(change int) {
	n.presence.newsScenes += change
	n.presence.Visitor.FollowNews(n.presence.newsScenes > 0)
}
