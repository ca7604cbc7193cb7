package server

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pong/tools/rig"
)

func TestRatedMatchFromQueueToLeaderboard(t *testing.T) {
	f := start(t)
	ann, bob := f.pair(f.as("ann"), f.as("bob"))
	ann.Await("◂ YOU", "ann", "bob")
	bob.Await("YOU ▸")
	cat := f.play(f.as("cat"), "")
	cat.Click("Watch")
	cat.Click("ann v bob")
	cat.Await("Watching")

	ann.Type("?")
	ann.Await(`1  say "good luck"`)
	ann.Type("?1p")
	ann.Await("cannot be paused")
	bob.Await(`"good luck"`)
	bob.Type("qy")
	bob.Await("LOBBY")
	ann.Await("YOU WIN", "Rating 1216 (+16)", "head to head 1-0", "bob forfeited")
	cat.Await("ann WINS")
	ann.Type("b")
	ann.Await("seek")

	board, err := f.run(f.as("dan"), "leaderboard")
	if !regexp.MustCompile(`1 ann +1216 +1-0\n +2 bob +1184 +0-1\n$`).MatchString(board) || err != nil {
		t.Errorf("%v:\n%s", err, board)
	}
	bob.Click("Leaderboard")
	bob.Await("1216", "1184")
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

func TestDroppedAndSilentPlayersRegainTheirSeats(t *testing.T) {
	f := start(t)
	proxy, login := rig.NewProxy(t, f.address, 0, 0), f.as("ann")
	ann, bob := f.pair(login, f.as("bob"))
	_ = ann.Client.Close()
	bob.Await("ann dropped out")

	login.Address = proxy.Address
	f.play(login, "").Await("Play resumes", "bob")
	bob.AwaitGone("dropped out")

	proxy.Silent.Store(true)
	login.Address = f.address
	f.play(login, "").Await("Play resumes", "bob")
}

func TestStalledClientsSlowNobodyAndResumeOnTheCurrentFrame(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.Silence = time.Minute })
	proxy, slow := rig.NewProxy(t, f.address, 0, 0), f.as("ann")
	slow.Address = proxy.Address
	ann, bob := f.pair(slow, f.as("bob"))
	live := f.Lobby.Live()[0]
	slow.Key = nil
	watcher := f.play(slow, "join "+live.Code)
	watcher.Await("Watching")

	proxy.Silent.Store(true)
	annHad, bobHad, from := len(ann.Screen.Output()), len(bob.Screen.Output()), live.Match.Frame().InPlay
	bob.Until("the match to go on", func() bool { return (live.Match.Frame().InPlay - from).Duration() > 5*time.Second })
	bob.Type("qy")
	bobGot := len(bob.Screen.Output()) - bobHad
	proxy.Silent.Store(false)
	ann.Await("YOU WIN")
	watcher.Await("ann WINS")
	if annGot := len(ann.Screen.Output()) - annHad; annGot > bobGot*2/3 {
		t.Errorf("the stalled player was sent %d bytes, and the other %d", annGot, bobGot)
	}
}

func TestSilentLinkIsDropped(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.Silence = 2 * time.Second })
	proxy, slow := rig.NewProxy(t, f.address, 0, 0), f.as("ann")
	slow.Address = proxy.Address
	_, bob := f.pair(slow, f.as("bob"))
	proxy.Silent.Store(true)
	bob.Await("ann dropped out")
}

func TestShutdownTellsPlayersAndCostsNoRating(t *testing.T) {
	f := start(t)
	ann, bob := f.pair(f.as("ann"), f.as("bob"))
	f.stop()
	ann.expectGoodbye(t, "shutting down")
	bob.expectGoodbye(t, "shutting down")
	if standings := must(f.Players.Leaderboard(9)); standings != nil {
		t.Errorf("rated: %v", standings)
	}
}

func TestMenusLeaveMotionAndReleasesOff(t *testing.T) {
	f := start(t)
	c := f.play(f.as("ann"), "cpu")
	noisy := func() bool { return slices.Contains(c.Modes(), "1003") || slices.Contains(c.Modes(), "kitty") }
	c.Until("reporting in play", func() bool { return slices.Contains(c.Modes(), "1003") && slices.Contains(c.Modes(), "kitty") })
	c.Type("q")
	c.Await("LEAVE")
	c.Type("y")
	if c.Await("LOBBY"); noisy() {
		t.Errorf("modes in the lobby: %v", c.Modes())
	}
}
