package bot

import (
	"sync"

	"pong/engine"
)

// Lockstep is a match.Controller that makes the match wait for each of the bot's answers.
type Lockstep struct {
	*Conn
	Side  engine.Side
	input engine.Input
}

// Input asks the bot, if a turn has begun.
func (l *Lockstep) Input(s *engine.State) engine.Input {
	if s.Tick%turn == 0 {
		l.input = l.ask(newQuestion(s, l.Side))
	}
	return l.input
}

// Live plays matches in real time, one after another. While the bot is thinking, its last answer stands, and it is asked nothing more.
type Live struct {
	*Conn
	questions chan question

	mu    sync.Mutex
	input engine.Input
}

// NewLive starts a goroutine, which ends when the connection fails or is closed.
func NewLive(conn *Conn) *Live {
	l := &Live{Conn: conn, questions: make(chan question)}
	go func() {
		conn.Greet()
		for {
			select {
			case <-conn.Failed():
				return
			case q := <-l.questions:
				input := conn.ask(q)
				l.mu.Lock()
				l.input = input
				l.mu.Unlock()
			}
		}
	}()
	return l
}

// Playing returns the match.Controller for one match.
func (l *Live) Playing(side engine.Side) Seat { return Seat{l, side} }

// Seat is a Live bot in one match.
type Seat struct {
	*Live
	side engine.Side
}

// Input never waits for the bot.
func (seat Seat) Input(s *engine.State) engine.Input {
	if s.Tick%turn == turn-1 { // It is the last step of a frame, so the bot is shown the newest state.
		select {
		case seat.questions <- newQuestion(s, seat.side):
		default:
		}
	}
	seat.mu.Lock()
	defer seat.mu.Unlock()
	return seat.input
}
