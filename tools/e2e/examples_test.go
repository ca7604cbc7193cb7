//go:build linux && realterm

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"pong/tools/rig"
)

// withExamples has the bots from the docs: follow.py, predict.py and ./aim.
func withExamples(t *testing.T) *home {
	h := newHome(t)
	h.buildAim()
	h.write("predict.py", string(must(os.ReadFile("../bots/predict.py"))))
	h.write("follow.py", regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(string(must(os.ReadFile("../../docs/bots.md"))))[1])
	return h
}

func TestRealBotThatAimsBeatsOneThatPredictsWhichBeatsOneThatFollows(t *testing.T) {
	h := withExamples(t)
	for _, pair := range []string{"./aim 'python3 predict.py'", "'python3 predict.py' 'python3 follow.py'"} {
		if wins := h.wins(pair + " --games 12"); wins <= 6 {
			t.Errorf("%s: %d wins of 12", pair, wins)
		}
	}
}

func TestOpenSSHCarriesABotToAServer(t *testing.T) {
	h := withExamples(t)
	_, address, _ := h.serve(".")
	h.expect("ssh-keygen -q -t ed25519 -N '' -f ann", 0)
	connect := func(command string) *window {
		return h.open(fmt.Sprintf("pong bot '%s' %s", command, openSSH(address, "ann", "")))
	}
	w := connect("python3 predict.py")
	w.Await("bot:ann is in the lobby")
	bob := h.connect(rig.Login{Address: address, User: "bob", Key: rig.NewKey()}, "")
	bob.Click("bot:ann")
	bob.Click("Challenge")
	bob.Await("RALLY")
	_ = w.cmd.Process.Signal(syscall.SIGINT)
	w.expectExit(130)
	bob.Await("bot:ann forfeited")

	w = connect("echo broken >&2; exit 4")
	w.Await("echo: broken")
	w.expectExit(1)

	w = h.open("pong bot 'cat; echo cut off >&2' " + openSSH(address, "nokey", ""))
	w.Await("needs an account")
	w.expectExit(1)
	if strings.Contains(w.Output(), "cut off") {
		t.Errorf("the bot's complaint follows the refusal:\n%s", w.Text())
	}
}
