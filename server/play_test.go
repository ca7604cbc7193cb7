package server

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pong/engine"
	"pong/store"
	"pong/tools/rig"
)

// outOfTheWay sends a paddle to the top, so that the points come quickly.
const outOfTheWay = "\x1b[<35;9;3M"

func TestRatedMatchFromQueueToLeaderboard(t *testing.T) { simulate(t, playRatedMatch) }

func playRatedMatch(t *testing.T, f *fixture) {
	ann, bob := f.pair(f.as("ann"), f.as("bob"))
	ann.Type(outOfTheWay)
	bob.Type(outOfTheWay)
	ann.Await("◂ YOU", "ann", "bob")
	bob.Await("YOU ▸")
	cat := f.play(f.as("cat"), "")
	cat.Click("ann v bob")
	cat.Await("1 watching")

	ann.Type("?")
	ann.Await(`1  say "good luck"`)
	ann.Type("?1p")
	ann.Await("cannot be paused")
	bob.Await(`"good luck"`)
	f.awaitPoints(bob, 2)
	bob.Type("qy")
	bob.Await("LOBBY")
	ann.Await("YOU WIN", "Rating 1216 (+16)", "head to head 1-0", "bob forfeited")
	cat.Await("ann WINS")

	board, err := f.run(f.as("dan"), "leaderboard")
	if !regexp.MustCompile(`1 ann +1216 +1-0\n +2 bob +1184 +0-1\n$`).MatchString(board) || err != nil {
		t.Errorf("%v:\n%s", err, board)
	}
	bob.Click("Leaderboard")
	bob.Await("LADDER", "1216", "1184")
}

func TestPartyRoomByCodeTellsEachTheirSide(t *testing.T) {
	f := start(t)
	owner := f.play(f.as("ann"), "")
	owner.Click("Private room")
	owner.Click("Party")
	code := regexp.MustCompile(`join (\w+)`).FindStringSubmatch(owner.Await("1 of 4"))[1]
	bob := f.play(f.as("bob"), "join 00000")
	bob.Await("No room has that code")
	bob.Click("Join with a code")
	bob.Type("11111\r" + code + "\r") // a slip leaves the question open
	owner.Await("bob")
	players := []*client{owner, bob}
	for _, name := range []string{"cat", "dan"} {
		players = append(players, f.play(f.as(name), "join "+strings.ToLower(code)))
		owner.Await(name)
	}
	for side, marker := range []string{"◂ YOU", "YOU ▸", "▲ YOU", "▼ YOU"} {
		players[side].Await(marker)
	}
	for _, leaver := range players[1:] {
		leaver.Type("\x03")
	}
	owner.Await("YOU WIN")
}

func TestDroppedPlayerRegainsTheirSeat(t *testing.T) {
	f := start(t)
	login := f.as("ann")
	ann, bob := f.pair(login, f.as("bob"))
	_ = ann.Client.Close()
	bob.Await("ann dropped out")
	f.play(login, "").Await("Play resumes", "bob")
	bob.AwaitGone("dropped out")
}

// silenceLeft starts a match, and makes the left player's link go silent in its first rally.
func (f *fixture) silenceLeft(login rig.Login) (link *rig.Network, left, right *client) {
	link = f.network.WithLink(20*time.Millisecond, 0)
	login.Network = link
	left, right = f.pair(login, f.as("bob"))
	right.Until("the rally", func() bool { return f.Lobby.Live()[0].Match.Frame().Phase == engine.Rally })
	link.Silent.Store(true)
	return link, left, right
}

func TestSilentLinkHoldsTheMatchWithinASecondAndResumesWithACountdown(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		link, ann, bob := f.silenceLeft(f.as("ann"))
		m := f.Lobby.Live()[0].Match
		time.Sleep(time.Second)
		held := m.Frame().Tick
		time.Sleep(20 * time.Second)
		if m.Frame().Tick != held {
			t.Errorf("the match went on from step %d to %d", held, m.Frame().Tick)
		}
		bob.Await("ann dropped out")
		link.Silent.Store(false)
		ann.Await("Play resumes")
		bob.Until("play", func() bool { return m.Frame().Tick > held })

		link.Silent.Store(true)
		time.Sleep(10 * time.Second) // With the first silence, this is over the 30 s.
		link.Silent.Store(false)
		bob.Await("YOU WIN", "ann forfeited")
		ann.Await("bob WINS")
	})
}

func TestSilentPlayersSeatIsOfferedToTheirKeyAndNotTaken(t *testing.T) {
	simulate(t, func(_ *testing.T, f *fixture) {
		login := f.as("ann")
		f.silenceLeft(login)
		again := f.play(login, "")
		again.Await("IS THIS YOUR MATCH?", "ann v bob")
		again.Type("\r")
		again.Await("Play resumes", "bob")
	})
}

func TestGuestsSeatIsNeverTakenWhileInUseAndOfferedOnceHeld(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		guest := f.as("root")
		guest.Key = nil
		link, first, _ := f.silenceLeft(guest)
		time.Sleep(2 * time.Second)
		newcomer := f.play(guest, "")
		if screen := newcomer.Await("LOBBY"); strings.Contains(screen, "YOUR MATCH") {
			t.Errorf("a seat in use was offered:\n%s", screen)
		}
		link.Silent.Store(false)
		first.Await("Play resumes")

		_ = first.Client.Close()
		newcomer.Await("IS THIS YOUR MATCH?")
		newcomer.Click("No")
		newcomer.Await("LOBBY")
		back := f.play(guest, "quick")
		back.Click("Take the seat")
		back.Await("Play resumes", "guest1")
	})
}

func TestStalledWatcherSlowsNobodyAndResumesOnTheCurrentFrame(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		_, bob := f.pair(f.as("ann"), f.as("bob"))
		slow := f.as("cat")
		slow.Network = f.network.WithLink(0, 0)
		watcher := f.play(slow, "join "+f.Lobby.Live()[0].Code)
		watcher.Await("1 watching")

		slow.Network.Silent.Store(true)
		watcherHad := len(watcher.Screen.Output())
		bobHad := len(bob.Screen.Output())
		time.Sleep(12 * time.Second)
		bob.Type("qy")
		bobGot := len(bob.Screen.Output()) - bobHad
		slow.Network.Silent.Store(false)
		watcher.Await("ann WINS")
		if got := len(watcher.Screen.Output()) - watcherHad; got > bobGot/2 {
			t.Errorf("the stalled watcher was sent %d bytes, and a player %d", got, bobGot)
		}
	})
}

func TestSilentLinkIsClosedInTheEnd(t *testing.T) {
	simulate(t, func(_ *testing.T, f *fixture) {
		_, _, bob := f.silenceLeft(f.as("ann"))
		bob.Until("the link to be closed", func() bool { return f.Lobby.Online() == 1 })
	})
}

func TestShutdownTellsPlayersAndCostsNoRating(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.pair(f.as("ann"), f.as("bob"))
		f.awaitPoints(ann, 2)
		f.stop()
		ann.expectGoodbye(t, "shutting down")
		bob.expectGoodbye(t, "shutting down")
		if standings := f.Players.Board(store.Ladder, ""); standings != nil {
			t.Errorf("rated: %v", standings)
		}
	})
}

func TestMenusLeaveMotionAndReleasesOff(t *testing.T) {
	f := start(t)
	c := f.play(f.as("ann"), "cpu")
	noisy := func() bool { return slices.Contains(c.Modes(), "1003") || slices.Contains(c.Modes(), "kitty") }
	c.Until("reporting in play", func() bool { return slices.Contains(c.Modes(), "1003") && slices.Contains(c.Modes(), "kitty") })
	c.Type("q")
	c.Await("LEAVE")
	c.Type("y")
	c.Await("LOBBY")
	if noisy() {
		t.Errorf("modes in the lobby: %v", c.Modes())
	}
}
