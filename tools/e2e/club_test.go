//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"

	"pong/store"
	"pong/tools/rig"
)

// ask runs a command on a server, with no terminal.
func ask(login rig.Login, command string) string {
	client := must(login.Dial())
	defer client.Close()
	output, _ := must(client.NewSession()).CombinedOutput(command)
	return string(output)
}

// entrant is one player of a knockout.
type entrant struct {
	*rig.Screen
	login  rig.Login
	remote rig.Remote
}

func (e *entrant) connect(h *home) {
	e.remote = must(e.login.Play(80, 24, ""))
	e.Screen = h.attach(e.remote)
}

func TestKnockoutOfEightReachesItsChampionAndSurvivesKill9(t *testing.T) {
	t.Parallel()
	h := newHomeAlone(t) // It is the longest test, so it does not wait for a turn.
	server, address, _ := h.serve(".", "--walkover-time 12s")
	visitor := rig.Login{Address: address, User: "hall", Key: rig.NewKey()}
	wall := h.connect(visitor, "watch")
	players := make([]entrant, 8)
	for i := range players {
		p := &players[i]
		p.login = rig.Login{Address: address, User: fmt.Sprint("seed", i+1), Key: rig.NewKey()}
		p.connect(h)
		if i == 0 {
			p.Click("Knockout")
			p.Await("‹ 7 ›")
			p.Type("jjhhho")
		} else {
			p.Click("seed1's knockout")
			p.Click("Sign up")
		}
		p.Await(fmt.Sprint(i+1, " signed up"), "first to 1")
	}
	wall.Await("8 signed up")
	players[0].Click("Start it now")

	// The last seed never answers, so the first goes through, and connects again before the semi-final.
	reconnected, wallSawAMatch := false, false
	for _, stage := range []string{"Semi-final", "is the champion"} { // Together they may take longer than one wait.
		wall.Until(stage, func() bool {
			for i := range players[:7] {
				p := &players[i]
				switch screen := p.Text(); {
				case i == 0 && !reconnected && strings.Contains(screen, "Semi-final against"):
					reconnected = true
					_ = p.remote.Client.Close()
					p.connect(h)
				case strings.Contains(screen, "YOUR KNOCKOUT MATCH") && (i > 0 || reconnected || strings.Contains(screen, "Quarter")):
					p.Type("y")
				case strings.Contains(screen, "◂ YOU"), strings.Contains(screen, "YOU ▸"):
					p.Type(outOfTheWay)
				}
			}
			wallSawAMatch = wallSawAMatch || regexp.MustCompile(`\n (Quarter-f|Semi-f|F)inal`).MatchString(wall.Text())
			return strings.Contains(wall.Text(), stage) || strings.Contains(wall.Text(), "is the champion")
		})
	}
	champion := regexp.MustCompile(`(seed\d) is the champion`).FindStringSubmatch(wall.Await("is the champion", "w/o"))[1]
	if !reconnected || !wallSawAMatch {
		t.Errorf("reconnected: %v; the wall showed a match: %v", reconnected, wallSawAMatch)
	}
	_ = server.cmd.Process.Kill()
	server.awaitExit()

	_, visitor.Address, _ = h.serve("/")
	var results []store.Played
	_ = json.Unmarshal([]byte(ask(visitor, "results --json")), &results)
	if len(results) != 6 || results[0].Knockout != 8 || results[0].Winner.Name != champion {
		t.Fatalf("%s won, and the results are %+v", champion, results)
	}
	h.write("final.pongreplay", ask(visitor, fmt.Sprint("replay ", results[0].ID)))
	h.open("pong replay final.pongreplay").Await(champion, "Space pause")
}

func TestOperatorRenamesKicksBansAndBacksUp(t *testing.T) {
	h := newHome(t)
	admin := func(line string, status int, texts ...string) {
		t.Helper()
		h.expect("pong admin --data-dir server "+line, status, texts...)
	}
	admin("status", 1, "no server is running")
	server, address, hostKey := h.serve(".")
	troll := rig.Login{Address: address, User: "troll", Key: rig.NewKey(), From: net.IPv4(127, 0, 0, 1)}
	ann := rig.Login{Address: address, User: "ann", Key: rig.NewKey()}
	screen := h.connect(troll, "")
	screen.Await("LOBBY")
	if mode := must(os.Stat(h.path("server/admin"))).Mode().Perm(); mode != 0o700 {
		t.Errorf("the socket's folder has mode %o", mode)
	}
	admin("who", 0, "troll", "127.0.0.1", "SHA256:")
	admin("status --json", 0, `"sessions": 1`)
	admin("rename TROLL Tom", 0, "troll is now Tom")
	screen.Await("Tom")
	admin("rename nobody x", 1, `"nobody"`)
	admin("kick", 2, "use: pong admin kick NAME")
	admin("kick tom", 0)
	screen.Await("the operator has disconnected you")

	laptop := rig.Login{Address: address, User: "laptop", Key: rig.NewKey()}
	ask(laptop, strings.Split(ask(troll, "link"), "\n")[1])
	screen = h.connect(laptop, "")
	screen.Await("Tom")
	admin("ban tom", 0)
	screen.Await("you are banned")
	playing := h.connect(ann, "cpu")
	playing.Await("P pause")
	admin("backup copy", 0)
	admin("backup copy", 1, "not empty")
	playing.Await("P pause")
	_ = server.cmd.Process.Kill()
	server.awaitExit()

	h.expect("sh -c 'rm -r server; mv copy server'", 0)
	_, address, sameKey := h.serve("/")
	troll.Address, ann.Address = address, address
	if answer := ask(troll, "who"); !strings.Contains(answer, "banned") || sameKey != hostKey {
		t.Errorf("the copy has the host key %s, and told them %q", sameKey, answer)
	}
	admin("unban Tom", 0)
	h.connect(troll, "").Await("LOBBY")
	admin("ban Tom --address", 0, "127.0.0.1/32")
	admin("status", 0, "banned        Tom 127.0.0.1/32")
	if answer := ask(ann, "who"); !strings.Contains(answer, "banned") {
		t.Errorf("another key at that address was told %q", answer)
	}
}
