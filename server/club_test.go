package server

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"pong/engine/match"
	"pong/engine/replay"
	"pong/store"
	"pong/tools/rig"
)

func TestChallengeIsAnsweredFromAMatchWatchedAndKept(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		bob := f.play(f.as("bob"), "cpu")
		bob.Await("P pause")
		ann := f.play(f.as("ann"), "")
		ann.Click("playing 1200")
		ann.Await("Challenge", "rated", "‹ 7 ›")
		ann.Type("jjh")
		ann.Await("‹ 5 ›")
		ann.Click("Challenge")
		ann.Await("Waiting for bob to answer")
		bob.Await("A challenge from ann", "CPU")
		bob.Type("c")
		bob.Await("Classic, first to 5")
		bob.Type("y")

		cat := f.play(f.as("cat"), "")
		cat.Click("ann v bob")
		ann.Await("1 watching")
		cat.Await("T chat")
		cat.Type("tgo ann\r")
		cat.Await("cat: go ann")
		ann.Type(outOfTheWay)
		bob.Type(outOfTheWay)
		if screen := ann.Await("head to head"); strings.Contains(screen, "go ann") {
			t.Errorf("a player saw the watchers' chat:\n%s", screen)
		}

		var results []store.Played
		if err := json.Unmarshal([]byte(must(f.run(f.as("dan"), "results --json"))), &results); err != nil || !results[0].Rated || results[0].Winner.Account != "" {
			t.Fatalf("%+v, %v", results, err)
		}
		if recorded := must(replay.Read(strings.NewReader(must(f.run(f.as("dan"), "replay 1"))))); recorded.Names[0] != "ann" {
			t.Errorf("the names are %q", recorded.Names)
		}
		cat.Click("Leave")
		cat.Click(" beat ")
		cat.Await("This is replay 1", "1x")
		cat.Type("q")
		cat.Click("Leaderboards")
		cat.Await("LADDER")
		cat.Click("1216")
		cat.Await("1216, number 1", "Head to head", "latest")
	})
}

func TestSomeoneInAMatchIsToldThatAChallengeIsOff(t *testing.T) {
	simulate(t, func(_ *testing.T, f *fixture) {
		bob := f.play(f.as("bob"), "cpu")
		bob.Await("P pause")
		ann := f.play(f.as("ann"), "")
		ann.Click("playing 1200")
		ann.Click("Challenge")
		bob.Await("A challenge from ann")
		ann.Type("q")
		bob.Await("The challenge from ann is off")
	})
}

func TestEndDialogDropsALeaversRematchAndNamesWhoTakesTheirSeat(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.play(f.as("ann"), "")
		ann.Click("Private room")
		ann.Click("Classic")
		code := regexp.MustCompile(`join (\w{5})`).FindStringSubmatch(ann.Await("Your room's code"))[1]
		bob := f.play(f.as("bob"), "join "+code)
		bob.Await("YOU ▸")
		cat := f.play(f.as("cat"), "join "+code)
		ann.Type(outOfTheWay)
		bob.Type(outOfTheWay)
		bob.Click("Rematch")
		ann.Await("bob wants a rematch")
		bob.Type("m")
		if screen := ann.Await("bob has left"); strings.Contains(screen, "wants a rematch") {
			t.Errorf("the request outlived its sender:\n%s", screen)
		}
		cat.Click("Take the seat")
		ann.Await("Waiting to play: cat")
		cat.Await("Waiting to play: cat")
	})
}

func TestMutingHidesChatDeclinesChallengesAndIsKept(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		login := f.as("ann")
		ann, bob, cat := f.play(login, ""), f.play(f.as("bob"), ""), f.play(f.as("cat"), "")
		bob.Await("3 online")
		bob.Type("tquit it, q\r")
		ann.Click("bob: quit it, q")
		ann.Click("Mute")
		ann.AwaitGone("quit it")
		ann.Type("q")
		<-ann.closed

		ann = f.play(login, "")
		ann.Await("muted")
		cat.Type("thello\r")
		if screen := ann.Await("cat: hello"); strings.Contains(screen, "quit it") {
			t.Error(screen)
		}
		bob.Await("ann ")
		bob.Type("/an\r\r\r")
		bob.Await("Declined by ann")
	})
}

func TestSecondKeyJoinsAnAccountWithAFreshCodeOnly(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.as("ann"), f.as("laptop")
		newCode := func() string { return strings.Split(must(f.run(desk, "link")), "\n")[1] }
		stale := newCode()
		time.Sleep(linkCodeTime)
		if output, err := f.run(laptop, stale); err == nil {
			t.Errorf("an old code gave %q", output)
		}
		code := newCode()
		waiting := f.play(laptop, "")
		waiting.Await("laptop")
		must(f.Players.Profile(fingerprint(laptop.Key.PublicKey())).Add(store.Result{}, match.Outcome{}, 0))
		if output, err := f.run(laptop, code); err == nil || !strings.Contains(output, "give up laptop") {
			t.Errorf("a key that has played was told %q", output)
		}
		if output, err := f.run(laptop, code+" --force"); err != nil || !strings.Contains(output, "plays as ann") {
			t.Errorf("%q, %v", output, err)
		}
		waiting.expectGoodbye(t, "this key is now linked")
		if output, err := f.run(f.as("eve"), code); err == nil {
			t.Errorf("a used code gave %q", output)
		}
		f.play(desk, "").Await("LOBBY")
		if screen := f.play(laptop, "").Await("1 online", "you 1200"); strings.Contains(screen, "laptop") {
			t.Error(screen)
		}
	})
}

func TestWallNeverTimesOutAndIsNobody(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		wall := f.play(f.as("hall"), "watch")
		wall.Await("0 online")
		time.Sleep(3 * f.Limits.IdleTime)
		ann, _ := f.pair(f.as("ann"), f.as("bob"))
		wall.Await("ann", "bob")
		wall.Type("\rt\r")
		if who := must(f.run(f.as("dan"), "who")); strings.Contains(who, "hall") || strings.Count(who, "playing") != 2 {
			t.Error(who)
		}
		ann.Type("qy")
		wall.Await("LATEST RESULTS", "bob beat ann")
	})
}

func TestEveryListWorksInTheSmallestWindow(t *testing.T) {
	simulate(t, func(_ *testing.T, f *fixture) {
		for i := range 30 {
			f.play(f.as(fmt.Sprint("player", i+10)), "").Await("LOBBY")
		}
		c := f.attach(must(f.as("ann").Play(40, 12, "")))
		c.Await("31 online", "Quick match")
		c.Type("/39\r")
		c.Await("▸ player39")
		for _, want := range []string{"Nobody is playing", "No matches yet", "Be the first", "Nobody has spoken"} {
			c.Type("\t")
			c.Await(want)
		}
		c.Type("t" + strings.Repeat("long ", 30) + "\r")
		c.Click("ann: long")
		c.Await("Back")
	})
}

func TestTextCommandsAnswerOnAnEmptyServer(t *testing.T) {
	f := start(t)
	guest := rig.Login{Address: f.address, User: "root"}
	for command, want := range map[string]string{
		"help": "replay N > FILE", "WHO": "Nobody", "results": "No matches", "who --json": "[]\n", "results  --json": "[]\n", "leaderboard --json": "[]\n",
		"replay 7": "no replay has the number 7", "replay": "needs a number", "link": "needs an account", "who --xml": "nothing but --json",
	} {
		if output, _ := f.run(guest, command); !strings.Contains(output, want) {
			t.Errorf("%s: %q", command, output)
		}
	}
}
