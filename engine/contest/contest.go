// Package contest sets any two players against each other: a person, a CPU level, a tour opponent or a bot.
package contest

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pong/engine"
	"pong/engine/bot"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/internal/plain"
)

// Player is one side of a contest. With no Style and no Command, it is a person.
type Player struct {
	Name     string
	Style    *cpu.Style
	Opponent *tour.Opponent
	Command  string
}

// Names returns the words that Parse knows.
func Names() []string {
	names := []string{"you"}
	for _, level := range cpu.Levels() {
		names = append(names, string(level))
	}
	for _, opponent := range tour.Opponents() {
		names = append(names, opponent.ID())
	}
	return names
}

// Parse takes one of Names, or else a line for the shell.
func Parse(text string) (Player, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	name := strings.ToUpper(word)
	switch opponent := tour.Find(word); {
	case word == "you":
		return Player{Name: name}, nil
	case slices.Contains(cpu.Levels(), cpu.Level(word)):
		return Player{Name: name, Style: new(cpu.Level(word).Style())}, nil
	case opponent != nil:
		return Player{Name: name, Style: &opponent.Style, Opponent: opponent}, nil
	}
	words := strings.Fields(text)
	switch _, err := exec.LookPath(strings.TrimSpace(text)); {
	case len(words) > 1, err == nil, errors.Is(err, exec.ErrDot):
	case errors.Is(err, fs.ErrPermission):
		return Player{}, fmt.Errorf("%q is not executable: make it so, or give the whole command in quotes, as in 'python3 bot.py'", text)
	default:
		return Player{}, fmt.Errorf("%q is not you, a level, a tour opponent or a program: put a bot's whole command in quotes, as in 'python3 bot.py'", text)
	}
	return Player{Name: nameOf(words), Command: text}, nil
}

// nameOf picks the word of a command that is most likely its bot's file.
func nameOf(words []string) string {
	const longest = 16
	name := words[0]
	if i := slices.IndexFunc(words[1:], func(word string) bool { return filepath.Ext(word) != "" && word[0] != '-' }); i >= 0 {
		name = words[1+i]
	}
	return plain.Line(filepath.Base(name), longest)
}

// IsPerson reports whether the player is at the keyboard.
func (p Player) IsPerson() bool { return p.Style == nil && p.Command == "" }

// Contest is two players, and how their matches are tuned.
type Contest struct {
	Players [2]Player // left and right
	Tuning  engine.Tuning
}

// Setup has a tour opponent's home court if one plays, and the rules for bots if one does.
func (c Contest) Setup() match.Setup {
	setup := match.NewSetup(engine.Classic, c.Tuning)
	for _, player := range c.Players {
		if player.Opponent != nil {
			setup.Rules = player.Opponent.Rules(c.Tuning)
		}
	}
	for side, player := range c.Players {
		switch {
		case player.IsPerson():
			setup.People++
		case player.Opponent != nil:
			setup.Rules.ExtraLength[side] = player.Opponent.ExtraLength
		case player.Command != "":
			setup.Rules = bot.Rules(setup.Rules)
		}
	}
	return setup
}

// Report is what a bot has left for its author after one match.
type Report struct {
	Fault  error    // why it forfeited, or nil
	Errors []string // the end of its standard error
}

// Clock says whether a match waits for its bots.
type Clock bool

// The clocks.
const (
	Lockstep Clock = false
	RealTime Clock = true
)

// Seat fills the seats of a config that has the contest's Setup, with a new process for each bot. Call
// finish, from any goroutine and as often as you like, to end them.
func (c Contest) Seat(config *match.Config, clock Clock) (finish func() [2]Report, err error) {
	var conns [2]*bot.Conn
	var processes [2]*bot.Process
	finish = func() (reports [2]Report) {
		for side, process := range processes {
			if process != nil {
				conns[side].Close()
				process.Stop()
				reports[side] = Report{process.Explain(conns[side].Fault()), process.Errors()}
			}
		}
		return reports
	}
	for i, player := range c.Players {
		side := engine.Side(i)
		seat := match.Seat{Name: player.Name, Controller: &match.Person{}}
		if player.Style != nil {
			seat.Controller = cpu.New(side, *player.Style, 1, config.Seed)
		} else if player.Command != "" {
			process, err := bot.Start(player.Command)
			if err != nil {
				finish()
				return nil, err
			}
			processes[side] = process
			conns[side] = bot.NewConn(process.Input, process.Output, config.Rules, side, config.Seed)
			seat.Controller = controllerFor(conns[side], side, clock)
			go func() {
				<-conns[side].Failed()
				process.Stop()
			}()
		}
		config.Seats[side] = seat
	}
	return finish, nil
}

func controllerFor(conn *bot.Conn, side engine.Side, clock Clock) match.Controller {
	if clock == RealTime {
		return bot.NewLive(conn).Playing(side)
	}
	return &bot.Lockstep{Conn: conn, Side: side}
}
