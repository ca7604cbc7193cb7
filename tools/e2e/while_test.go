//go:build unix

package e2e

import (
	"strings"
	"syscall"
	"testing"
)

// untilGo is shell for a command that runs until the test lets it go on.
const untilGo = "until [ -e go ]; do sleep 0.05; done"

func TestOutputComesOutWholeOnItsOwnStreams(t *testing.T) {
	h := newHome(t, "NO_COLOR=1", "LC_ALL=C")
	h.write("job", `head -c 3000000 /dev/urandom | tee want; printf 'oops \033[31mred\033]0;x\a %s\n' "$NO_COLOR$LC_ALL" >&2; `+untilGo+"; exit 7")
	w := h.open("pong while -- sh job >out 2>err")
	w.Await("RUNNING", "sh job", "YOU")
	h.write("go", "")
	w.Await("FAILED", "exit status 7")
	w.Type("p")
	w.Await("P pause")
	w.Type("qx")
	w.expectExit(7)
	if h.read("out") != h.read("want") || h.read("err") != "oops \x1b[31mred\x1b]0;x\a 1C\n" {
		t.Errorf("out has %d bytes; err is %q", len(h.read("out")), h.read("err"))
	}
}

func TestStatusLineIsPlainTextAndEnterLeaves(t *testing.T) {
	h := newHome(t)
	h.write("job", `printf 'one\n10%%\r\033[1;32m\033]0;title\aall \302\233good\n\n'`)
	w := h.open("pong while sh job")
	w.Await("PASSED", "sh job  all good")
	if strings.Contains(w.Output(), "title") {
		t.Error("the command's escapes reached the game's screen")
	}
	w.Type("\r")
	w.expectExit(0)
	w.Await("one")
}

func TestLeavingEarlyReturnsToLiveOutput(t *testing.T) {
	h := newHome(t)
	w := h.open("pong while -- sh -c 'echo 1; echo 2 >&2; echo early; " + untilGo + "; echo late; kill -TERM $$'")
	w.Await("RUNNING", "  early")
	w.Type("qx")
	w.AwaitGone("RUNNING")
	w.Await("still running", "early")
	h.write("go", "")
	w.Await("1\n2\nearly\nlate")
	w.expectExit(128 + int(syscall.SIGTERM))
}

func TestCtrlCInterruptsTheCommandInAndAfterTheGame(t *testing.T) {
	h := newHome(t)
	for _, leaveFirst := range []bool{false, true} {
		w := h.open(`pong while -- sh -c 'trap "echo tidied; exit 9" INT; echo up$((1+1)); ` + untilGo + "'")
		w.Await("up2")
		if leaveFirst {
			w.Type("qx")
			w.AwaitGone("RUNNING")
			w.Await("up2")
		}
		w.Type("\x03")
		w.Await("tidied")
		w.expectExit(9)
	}
}

func TestCommandThatAsksTheTerminalIsSeen(t *testing.T) {
	h := newHome(t)
	for _, ask := range []string{
		"stty -echo </dev/tty; printf Password: >/dev/tty; read x </dev/tty; stty echo </dev/tty",
		"was=$(stty -g); stty -echo; printf Password: >/dev/tty; read x; stty $was",
		"printf Password: >/dev/tty; read x </dev/tty",
		"printf Password: >&2; read x",
	} {
		h.write("job", ask+`; echo "got $x"`)
		w := h.open("pong while -- sh job")
		w.Until("the prompt, outside the game", func() bool { return w.Modes() == nil && strings.HasPrefix(w.Text(), "Password:") })
		w.Type("secret\r")
		w.Await("got secret")
		w.expectExit(0)
	}
}

func TestCtrlZAfterTheGameStopsBothAndFgResumes(t *testing.T) {
	h := newHome(t)
	h.write("job", "echo early; "+untilGo+"; echo late")
	w := h.open("sh -i")
	w.Type("pong while -- sh job\r")
	w.Await("RUNNING", "early")
	w.Type("qx")
	w.AwaitGone("RUNNING")
	w.Await("early")
	w.Type("\x1a")
	w.Await("Stopped")
	h.write("go", "")
	w.Type("fg\r")
	w.Await("late")
}

func TestWhatTheCommandLeavesRunningLivesOnAndIsHeard(t *testing.T) {
	h := newHome(t)
	h.write("job", "("+untilGo+"; echo late) & echo early")
	w := h.open("sh -i")
	w.Type("pong while -- sh job; echo status$?\r")
	w.Await("PASSED")
	w.Type("\r")
	w.Await("early\nstatus0")
	h.write("go", "")
	w.Await("late")
}

func TestFullDiskHoldsTheCommandUpAndLosesNothing(t *testing.T) {
	h := newHome(t)
	w := h.open("sh -c '(ulimit -f 100; exec pong while -- head -c 5000000 /dev/zero) | wc -c'")
	w.Await("RUNNING")
	w.Type("qx")
	w.Await("5000000")
}

func TestWithoutATerminalItJustRunsTheCommand(t *testing.T) {
	h := newHome(t)
	if stdout, stderr, status := h.run("pong while -- sh -c 'echo a; echo b >&2; exit 3'"); stdout != "a\n" || stderr != "b\n" || status != 3 {
		t.Errorf("%q, %q, %d", stdout, stderr, status)
	}
	h.expect("pong while -- no-such-command", 127, "no-such-command")
	h.open("pong while -- no-such-command").expectExit(127)
}
