//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPlayUntilAnotherProcessEnds(t *testing.T) {
	h := newHome(t)
	other := h.shell("sh -c '" + untilGo + "; exit 3'")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	line := fmt.Sprint("pong while --pid ", other.Process.Pid)
	interrupted := h.open(line)
	interrupted.Await("RUNNING")
	interrupted.Type(ctrlC)
	interrupted.expectExit(128 + int(syscall.SIGINT))

	w := h.open(line)
	w.Await("RUNNING", fmt.Sprint("process ", other.Process.Pid))
	h.write("go", "")
	if _ = other.Wait(); other.ProcessState.ExitCode() != 3 {
		t.Errorf("the process was disturbed: %v", other.ProcessState)
	}
	w.Await("ENDED", "ended after")
	w.Type("\r")
	w.expectExit(0)
	h.expect(line, 1, "no such process")
}

func TestPlayUntilAPipeClosesAndPassItOn(t *testing.T) {
	h := newHome(t)
	h.write("job", "head -c 3000000 /dev/urandom | tee want; "+untilGo)
	w := h.open("sh -c 'sh job | pong while >out'")
	w.Await("RUNNING", "the pipe")
	h.write("go", "")
	w.Await("ENDED")
	w.Type("\r")
	w.expectExit(0)
	if h.read("out") != h.read("want") {
		t.Errorf("out has %d bytes", len(h.read("out")))
	}

	w = h.open("sh -c 'seq 3 | pong while'")
	w.Await("ENDED")
	w.Type("\r")
	w.Await("1\n2\n3")
}

// tellUntil repeats itself because a game starts to listen just after its first frame.
func (h *home) tellUntil(w *window, args, text string) {
	h.Helper()
	w.Until(text, func() bool {
		if stdout, stderr, status := h.run("pong tell " + args); stdout+stderr != "" || status != 0 {
			h.Fatalf("status %d: %s%s", status, stdout, stderr)
		}
		return strings.Contains(w.Text(), text)
	})
}

func TestTellReachesEveryGameOfThisUserAsText(t *testing.T) {
	h := newHome(t)
	if output := h.expect("pong tell done", 0); output != "" {
		t.Errorf("with no game it printed %q", output)
	}
	match := h.open("pong cpu" + slow)
	menu := h.open("pong")
	for _, w := range []*window{match, menu} {
		h.tellUntil(w, `working -n "$(printf 'Running\033]0;theirs\a\nthe tests')"`, "WORKING  -n Running the tests")
	}
	match.Await("P pause")

	h.expect("pong tell waiting Needs approval", 0)
	match.Await("WAITING", "Needs approval", "Keep playing")
	match.Until("a title", func() bool { return strings.Contains(match.Output(), "\x1b]2;WAITING Needs approval") })
	h.expect("pong tell working", 0)
	match.Await("WORKING", "PAUSED")
	h.expect("pong tell done", 0)
	match.Await("DONE", "Back to work")
	match.Type("\r")
	match.expectExit(0)
	if strings.Contains(match.Output(), "theirs") {
		t.Error("the text reached the terminal as control codes")
	}
	h.expect("pong tell finished", 2, "working, waiting or done")
}

func TestTellUsesNoFolderThatOthersCanEnter(t *testing.T) {
	temporary := must(os.MkdirTemp("", "pong"))
	t.Cleanup(func() { _ = os.RemoveAll(temporary) })
	h := newHome(t, "XDG_RUNTIME_DIR=", "TMPDIR="+temporary)
	w := h.open("pong")
	h.tellUntil(w, "working first", "first")
	folder := filepath.Join(temporary, fmt.Sprint("pong-", os.Getuid()))
	if mode := must(os.Stat(folder)).Mode().Perm(); mode != 0o700 {
		t.Errorf("the folder's mode is %v", mode)
	}

	h.expect("chmod 777 "+folder, 0)
	h.expect("pong tell waiting secret", 0)
	h.open("pong").Await("cannot hear pong tell")
	h.expect("chmod 700 "+folder, 0)
	h.tellUntil(w, "working last", "last")
	if strings.Contains(w.Output(), "secret") {
		t.Error("it spoke into a folder that anyone could listen in")
	}
}

func TestContinueGoesBackToTheLastMatchOrStartsOne(t *testing.T) {
	h := newHome(t)
	w := h.open("pong continue")
	w.Await("YOU", "CPU")
	w.Type(ctrlC)
	w.expectExit(0)

	w = h.open("pong duel --win-score 2 --ball-speed 5 --paddle-size 0.5")
	w.Await("MATCH POINT")
	w.Type(ctrlC)
	w.expectExit(0)
	h.open("pong continue").Await("PLAYER 2", "MATCH POINT")
}
