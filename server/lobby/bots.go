package lobby

import (
	"math/rand/v2"
	"time"

	"pong/engine"
	"pong/engine/bot"
	"pong/engine/match"
)

// pairingTime is how often the bots that are free are paired. Between times, a person can have one at once.
const pairingTime = 10 * time.Second

// BotSetup returns that of every match with a bot, which is told the rules only once.
func BotSetup() match.Setup {
	setup := Standard(engine.Classic)
	setup.Rules = bot.Rules(setup.Rules)
	return setup
}

func (who Identity) isBot() bool { return who.Bot != nil }

// keepBotsPlaying has a timer only for as long as there are two bots to pair.
func (l *Lobby) keepBotsPlaying() {
	if l.isPairingBots {
		return
	}
	l.isPairingBots = true
	l.after(pairingTime, func() {
		l.isPairingBots = false
		if l.pairBots() > 1 && !l.closed {
			l.keepBotsPlaying()
		}
	})
}

// pairBots returns how many there are, busy or not.
func (l *Lobby) pairBots() (bots int) {
	var free []*Visitor
	for _, p := range l.people {
		if v := p.visitors[len(p.visitors)-1]; v.who.isBot() {
			bots++
			if v.room == nil && len(p.challenges) == 0 {
				free = append(free, v)
			}
		}
	}
	rand.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for ; len(free) > 1; free = free[2:] {
		r := l.newRoom(BetweenBots, BotSetup())
		r.enter(free[0], true)
		r.admit(free[1])
	}
	return bots
}
