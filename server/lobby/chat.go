package lobby

import (
	"golang.org/x/time/rate"

	"pong/internal/plain"
	"pong/internal/recent"
)

const (
	// ChatWidth is the most cells in one line of chat.
	ChatWidth = 120
	keptLines = 100
)

// Chat is the latest lines of the lobby or of a room, oldest first. It never changes: a new one takes its place.
type Chat []ChatLine

// ChatLine is one thing that was said. Its text is safe to show.
type ChatLine struct{ From, Name, Text string }

// Chat returns the lobby's. It takes no lock.
func (l *Lobby) Chat() Chat { return *l.chat.Load() }

// Tell says a line to the room that the visitor is watching, or else to the lobby. It is also
// charged to shared, which outlasts their connection.
func (v *Visitor) Tell(text string, shared *rate.Limiter) (err error) {
	text = plain.Line(text, ChatWidth)
	if text == "" {
		return nil
	}
	l := v.lobby
	l.locked(func() {
		line := ChatLine{v.who.ID, v.who.Name, text}
		switch r := v.room; {
		case !v.person.lines.Allow() || !shared.Allow():
			err = ErrTooFast
		case r != nil && r.state != Waiting:
			r.chat = recent.Append(r.chat, line, keptLines)
			r.publish()
		default:
			chat := Chat(recent.Append(l.Chat(), line, keptLines))
			l.chat.Store(&chat)
			l.announce()
		}
	})
	return err
}

// changeChat lets change alter or drop each line that anyone has said.
func (l *Lobby) changeChat(change func(*ChatLine) (keep bool)) {
	changed := func(old Chat) (chat Chat) {
		for _, line := range old {
			if change(&line) {
				chat = append(chat, line)
			}
		}
		return chat
	}
	chat := changed(l.Chat())
	l.chat.Store(&chat)
	l.announce()
	for _, r := range l.rooms {
		if len(r.chat) > 0 {
			r.chat = changed(r.chat)
			r.publish()
		}
	}
}
