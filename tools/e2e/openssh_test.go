//go:build linux && realterm

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// openSSH returns the line that logs in with the key of the given name.
func openSSH(address, user, rest string) string {
	const options = "-F none -o IdentitiesOnly=yes -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known"
	return fmt.Sprintf("ssh %s -i %s ssh://%[2]s@%s %s", options, user, address, rest)
}

func (h *home) pairOverOpenSSH(address string) (ann, bob *window) {
	h.Helper()
	h.expect("ssh-keygen -q -t ed25519 -N '' -f ann", 0)
	h.expect("ssh-keygen -q -t ed25519 -N '' -f bob", 0)
	ann = h.open(openSSH(address, "ann", "-t quick"))
	ann.Await("Looking for an opponent")
	bob = h.open(openSSH(address, "bob", "-t quick"))
	ann.Await("bob", " ms")
	bob.Await("ann", " ms")
	return ann, bob
}

// bigScore returns the part of an 80x24 screen that holds the score.
func bigScore(screen string) (digits string) {
	for _, line := range strings.Split(screen, "\n")[3:8] {
		digits += string([]rune(fmt.Sprintf("%-80s", line))[28:52]) + "\n"
	}
	return digits
}

func TestOpenSSHClientFrozenForTenSecondsResumesARatedMatchAtTheSameScore(t *testing.T) {
	h := newHome(t)
	_, address, _ := h.serve(".")
	ann, bob := h.pairOverOpenSSH(address)
	ann.Type(outOfTheWay)
	bob.Type(outOfTheWay)
	bob.AwaitGone("YOU")
	before := bigScore(bob.Await("YOU ▸")) // It is the serve after the first point.

	bob.AwaitGone("YOU")
	_ = ann.cmd.Process.Signal(syscall.SIGSTOP)
	bob.Await("ann dropped out")
	bob.Await("waiting 20 s")
	_ = ann.cmd.Process.Signal(syscall.SIGCONT)
	// The ball and its trail may lie over the digits, which are the only thing drawn in whole cells on both screens.
	after := []rune(bigScore(ann.Await("Play resumes")))
	for i, was := range []rune(before) {
		if was == '█' && after[i] == ' ' {
			t.Fatalf("the score went from\n%s\nto\n%s", before, string(after))
		}
	}

	ann.Await("MATCH POINT")
	for _, w := range []*window{ann, bob} {
		w.Await("Rating 1", "Rematch")
	}
	for _, w := range []*window{ann, bob} {
		w.Type("\x03")
		w.expectExit(0)
	}
	h.expect(openSSH(address, "ann", "leaderboard"), 0, "1216", "1184")
	h.open(openSSH(address, "nokey", "")).Await("guest1")
}

func TestOpenSSHControlMasterSharesOneConnectionWithoutWarnings(t *testing.T) {
	h := newHome(t)
	_, address, _ := h.serve(".")
	line := openSSH(address, "ann", "-o ControlMaster=auto -o ControlPath=master")
	h.expect("ssh-keygen -q -t ed25519 -N '' -f ann", 0)
	h.open(line).Await("LOBBY")
	second := h.open(line)
	second.Await("LOBBY")
	h.expect("pong admin status --json --data-dir server", 0, `"sessions": 2`)
	addresses := regexp.MustCompile(`joined.*address=(\S+)`)
	second.Until("both in the log", func() bool { return len(addresses.FindAllString(h.read("log"), -1)) == 2 })
	joined := addresses.FindAllStringSubmatch(h.read("log"), -1)
	if joined[0][1] != joined[1][1] || strings.Contains(second.Output(), "mux_client") {
		t.Errorf("joined from %s and %s", joined[0][1], joined[1][1])
	}
}
