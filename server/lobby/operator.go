package lobby

import (
	"slices"

	"pong/store"
)

// This file is what the operator can ask of the lobby.

// Sessions returns who is at each connected terminal, for the operator.
func (l *Lobby) Sessions() (sessions []Session) {
	l.locked(func() {
		for _, sameToken := range l.visitors {
			for _, v := range sameToken {
				activity, _ := v.person.activity()
				sessions = append(sessions, Session{v.who, activity})
			}
		}
	})
	return sessions
}

// Session is one connected terminal.
type Session struct {
	Identity
	Activity Activity
}

// Forget takes back what a banned person has said, and their place in any knockout that has not begun.
func (l *Lobby) Forget(id string) {
	l.locked(func() {
		l.changeChat(func(line *ChatLine) (keep bool) { return line.From != id })
		for _, k := range slices.Clone(l.knockouts) {
			if e := k.entrant(id); e != nil {
				e.Name = store.BannedName
				k.withdraw(e)
			}
		}
	})
}
