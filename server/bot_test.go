package server

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"pong/store"
	"pong/tools/rig"
)

// runBot connects a bot that gives every turn the same answer, and returns what the server tells its owner.
func (f *fixture) runBot(login rig.Login, answer string) *rig.Screen {
	conn := must(login.Dial())
	f.t.Cleanup(func() { _ = conn.Close() })
	session := must(conn.NewSession())
	told := rig.NewScreen(f.t, 1000, 24, io.Discard, false)
	session.Stderr = told
	answers, turns := must(session.StdinPipe()), bufio.NewScanner(must(session.StdoutPipe()))
	if err := session.Start("bot"); err != nil {
		f.t.Fatal(err)
	}
	go func() {
		for turns.Scan(); turns.Scan(); {
			_, _ = io.WriteString(answers, answer+"\n")
		}
	}()
	return told
}

func TestIdleBotsPlayEachOtherOnALadderOfTheirOwn(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.runBot(f.as("ann"), `{"move":-1}`)
		f.runBot(f.as("bob"), `{"move":1}`)
		cat := f.play(f.as("cat"), "")
		cat.Click(" v bot:")
		cat.Await("1 watching")
		time.Sleep(20 * time.Second)
		ann.Await("and is rated 1")
		if bots := f.Players.Board(store.BotLadder, ""); len(bots) != 2 || f.Players.Board(store.Ladder, "") != nil || f.Players.History() != nil {
			t.Errorf("the bots' ladder is %v", bots)
		}
		if _, err := f.Players.Rename(f.Players.Board(store.BotLadder, "")[0].Account[len("bot "):], "Bot: x"); err == nil {
			t.Error("a person took a bot's mark")
		}
	})
}

func TestBotAcceptsAChallengeAndNonsenseForfeitsIt(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		told := f.runBot(f.as("ann"), "up please")
		bob := f.play(f.as("bob"), "")
		bob.Click("bot:ann")
		bob.Click("Challenge")
		bob.Await("YOU WIN", "bot:ann forfeited")
		told.Await("bot:ann forfeits: it printed `up please`")
		if output, _ := f.run(rig.Login{Address: f.address, Network: f.network}, "bot"); !strings.Contains(output, "SSH key") {
			t.Errorf("a guest's bot was told %q", output)
		}
	})
}
