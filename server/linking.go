package server

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"pong/server/lobby"
)

// This file lets a second key join an account, with a code that is shown to the first.

const (
	linkCodeLength = 10 // in base 32, so 50 bits
	linkCodeTime   = 5 * time.Minute
)

var errWrongLinkCode = errors.New("that code is wrong, used or over five minutes old")

// linkCodes has at most one for each account.
type linkCodes struct {
	mu    sync.Mutex
	codes map[string]linkCode
}

type linkCode struct {
	account string
	until   time.Time
}

func (l *linkCodes) issue(account string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.codes == nil {
		l.codes = map[string]linkCode{}
	}
	maps.DeleteFunc(l.codes, func(_ string, c linkCode) bool { return c.account == account || time.Now().After(c.until) })
	code := rand.Text()[:linkCodeLength]
	l.codes[code] = linkCode{account, time.Now().Add(linkCodeTime)}
	return code
}

// redeem uses a code up.
func (l *linkCodes) redeem(code string) (account string, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	code = strings.ToUpper(strings.TrimSpace(code))
	found := l.codes[code]
	delete(l.codes, code)
	return found.account, time.Now().Before(found.until)
}

func (a account) NewLinkCode() (string, error) {
	if err := a.mayEdit(); err != nil {
		return "", err
	}
	return a.conn.server.linkCodes.issue(a.id), nil
}

func (a account) Link(code string) error {
	_, err := a.link(code)
	return err
}

// link returns the name that the key now plays under.
func (a account) link(code string) (name string, err error) {
	server, guesses := a.conn.server, a.conn.ticket.from.codeGuesses
	if a.id == "" {
		return "", errNoAccount
	}
	if slices.ContainsFunc(server.Lobby.News().Knockouts, func(b *lobby.Bracket) bool { return b.IsIn(a.id) }) {
		return "", errors.New("this key is in a knockout: link it afterwards")
	}
	if !guesses.Allow() {
		return "", lobby.ErrTooManyGuesses
	}
	owner, ok := server.linkCodes.redeem(code)
	if !ok || server.Players.Card(owner).IsBanned {
		return "", errWrongLinkCode
	}
	if err := server.Players.Link(a.conn.key(), owner); err != nil {
		return "", err
	}
	name = server.Players.Card(owner).Name
	server.Log.Info("linked", "key", a.conn.key(), "to", owner)
	server.dismiss(func(s lobby.Session) bool { return s.Account == a.id }, "this key is now linked: connect again to play as "+name)
	return name, nil
}

func (s *session) linkKey(code string) error {
	id, _, err := s.conn.ownAccount()
	if err != nil {
		return refusal{err}
	}
	own := account{s.conn, id}
	if code == "" {
		code, err := own.NewLinkCode()
		if err != nil {
			return refusal{err}
		}
		s.print(s.channel, "Within five minutes, add this to an ssh line that uses your other key:", "link "+code)
		return nil
	}
	code, isForced := strings.CutSuffix(code, " --force")
	if card := s.conn.server.Players.Card(own.id); card.Games > 0 && !isForced {
		return refusal{fmt.Errorf("this key would give up %s and the records of %d games, for good: "+
			"get the code with this key and give it with the other, or else add --force", card.Name, card.Games)}
	}
	name, err := own.link(code)
	if err != nil {
		return refusal{err}
	}
	s.print(s.channel, "This key now plays as "+name+".")
	return nil
}
