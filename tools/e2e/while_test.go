//go:build unix

package e2e

import (
	"strings"
	"syscall"
	"testing"
)

const (
	// untilGo is shell for a command that runs until the test lets it go on, or has ended.
	// The brackets make dash fork. If Ctrl-Z lands in its usual vfork, it hangs and never stops.
	untilGo = "until [ -e go -o ! -e $HOME ]; do (sleep 0.05); done"
	flip    = "\x1d"
	ctrlC   = "\x03"
	ctrlZ   = "\x1a"
)

// awaitCommand waits until the game has gone, and the screen shows the texts.
func (w *window) awaitCommand(texts ...string) {
	w.t.Helper()
	w.Until("the command's screen", func() bool {
		output := w.Output() // Keys are the command's once the title says how to get back.
		return strings.LastIndex(output, "pong: Ctrl-] goes back") > strings.LastIndex(output, "\x1b[?1049h\x1b[?25l")
	})
	w.Await(texts...)
}

func (h *home) awaitFile(w *window, name, text string) {
	h.Helper()
	w.Until(name+" to hold "+text, func() bool { return h.exists(name) && strings.Contains(h.read(name), text) })
}

func TestRedirectedStreamsGoStraightWhereTheyWereSent(t *testing.T) {
	h := newHome(t, "NO_COLOR=1", "LC_ALL=C")
	h.write("in", "typed\n")
	h.write("job", `head -c 3000000 /dev/urandom | tee want; cat <&4 >&3; printf 'oops \033[31mred %s\n' "$NO_COLOR$LC_ALL" >&2; `+untilGo+"; exit 7")
	w := h.open("pong while -- sh job 4<in >out 2>err 3>third")
	w.Await("RUNNING", "sh job", "YOU")
	h.awaitFile(w, "err", "oops \x1b[31mred 1C\n")
	if h.read("out") != h.read("want") || h.read("third") != "typed\n" {
		t.Errorf("out has %d bytes; third is %q", len(h.read("out")), h.read("third"))
	}
	h.write("go", "")
	w.Await("FAILED", "exit status 7")
	w.Type("p")
	w.Await("P pause")
	w.Type("qx")
	w.expectExit(7)
}

func TestTheCommandOutlivesAKilledPongAndItsLogIsWhole(t *testing.T) {
	h := newHome(t)
	h.write("job", "echo early; echo $PPID >started; "+untilGo+"; echo late")
	w := h.open("pong while -- sh job >log")
	h.awaitFile(w, "log", "early")
	_ = w.cmd.Process.Kill()
	w.awaitExit()
	h.write("go", "")
	h.awaitFile(w, "log", "early\nlate\n")
}

func TestTheEndRingsAndTheTopLineIsPlainText(t *testing.T) {
	h := newHome(t)
	h.write("job", `test -t 0 -a -t 1 -a -t 2 && printf 'one\n10%%\r\033[1;32m\033]0;theirs\aall \302\233good\n\n'`)
	w := h.open("pong while sh job")
	w.Await("PASSED", "sh job  all good")
	w.Until("a bell and a title", func() bool { return strings.Contains(w.Output(), "\x1b]2;PASSED sh job") })
	if strings.Contains(w.Output(), "theirs") {
		t.Error("the command's escapes reached the game's screen")
	}
	w.Type("\r")
	w.expectExit(0)
	w.Await("one")
	if !strings.Contains(w.Output(), "\x1b[1;32m\x1b]0;theirs\a") {
		t.Error("the command's escapes never reached the terminal")
	}
}

func TestOneKeyFlipsBothWays(t *testing.T) {
	h := newHome(t)
	w := h.open("pong while --mode solo -- sh -c 'echo 1; echo 2 >&2; echo early; " + untilGo + "; echo late; kill -TERM $$'")
	w.Await("RUNNING", "  early", "SPEED")
	for range 3 {
		w.Type(flip)
		w.awaitCommand("1\n2\nearly")
		w.Type(flip)
		w.Await("RUNNING", "PAUSED")
	}
	w.Type(flip)
	w.awaitCommand("early")
	h.write("go", "")
	w.Await("1\n2\nearly\nlate")
	w.expectExit(128 + int(syscall.SIGTERM))
}

func TestLeavingASilentCommandSaysThatItStillRuns(t *testing.T) {
	h := newHome(t)
	w := h.open("pong while -c '" + untilGo + "'")
	w.Await("RUNNING")
	w.Type("qx")
	w.awaitCommand("still running", "Ctrl-]")
	h.write("go", "")
	w.expectExit(0)
}

func TestCtrlCInterruptsTheCommandInAndAfterTheGame(t *testing.T) {
	h := newHome(t)
	for _, flipFirst := range []bool{false, true} {
		w := h.open(`pong while -- sh -c 'trap "echo tidied; exit 9" INT; echo up$((1+1)); ` + untilGo + "'")
		w.Await("up2")
		if flipFirst {
			w.Type(flip)
			w.awaitCommand("up2")
		}
		w.Type(ctrlC)
		w.Await("tidied")
		w.expectExit(9)
	}
}

func TestCtrlCEndsTheLoopOrScriptThatRanPong(t *testing.T) {
	t.Parallel()
	const loop = "for i in 1 2 3; do echo turn$i; pong while -- sleep 100; done"
	for name, line := range map[string]string{"typed": loop, "in a script": "sh script"} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t, "PS1=[$?]ready$ ")
			h.write("script", loop)
			w := h.open("sh -i")
			w.Type(line + "\r")
			w.Await("RUNNING")
			w.Type(ctrlC)
			if screen := w.Await("[130]ready$"); strings.Contains(screen, "turn2") {
				t.Errorf("the next turn started:\n%s", screen)
			}
		})
	}
}

func TestAPromptIsShownByItself(t *testing.T) {
	t.Parallel()
	for name, ask := range map[string]string{
		"a password":    "stty -echo </dev/tty; printf Password: >/dev/tty; read x </dev/tty; stty echo </dev/tty",
		"the terminal":  "printf Password: >/dev/tty; read x </dev/tty",
		"stdin":         "printf Password: >&2; read x",
		"under timeout": `printf Password:; x=$(timeout --foreground 100 head -n 1)`,
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("job", ask+`; echo "got $x"; `+untilGo)
			w := h.open("pong while -- sh job")
			w.awaitCommand("Password:")
			w.Type("secret\r")
			w.Await("got secret")
			w.Type(flip)
			w.Await("RUNNING", "PAUSED")
			h.write("go", "")
			w.Await("PASSED")
			w.Type("\r")
			w.expectExit(0)
		})
	}
}

func TestAHeldSteeringKeyNeverReachesAPassword(t *testing.T) {
	h := newHomeAlone(t)
	h.write("job", untilGo+`; stty -echo; printf Password:; read x; stty echo; echo "got [$x]"`)
	w := h.open("pong while" + slow + " -- sh job")
	w.Await("RUNNING")
	holdUntil := func(what string, condition func() bool) {
		w.Until(what, func() bool {
			w.Type("w")
			return condition()
		})
	}
	holdUntil("the paddle to move", func() bool { return paddleRow(w.Text(), leftPaddle) == 2 })
	h.write("go", "")
	holdUntil("the prompt", func() bool { return strings.HasPrefix(w.Text(), "Password:") })
	repeats := 0
	holdUntil("more repeats", func() bool {
		repeats++
		return repeats > 80
	})
	w.Type("secret with w\r")
	w.Await("got [secret with w]")
}

func TestAFullScreenProgramKeepsItsModesAndHearsResizes(t *testing.T) {
	h := newHome(t)
	h.write("job", `draw() { printf '\033[2J\033[Hsize %s' "$(stty size)"; }; trap draw WINCH
stty raw -echo; printf '\033[?1049h\033[?1000h'; draw; `+untilGo+`; printf '\033[?1000l\033[?1049l'; stty -raw echo`)
	w := h.open("pong while -- sh job")
	w.awaitCommand("size 24 80")
	w.Type(flip)
	w.Await("WAITING", "PAUSED")
	w.resize(100, 30)
	w.Type(flip)
	w.awaitCommand("size 30 100")
	if modes := strings.Join(w.Modes(), " "); modes != "1000 1049" {
		t.Errorf("its modes are %q", modes)
	}
	w.resize(90, 20)
	w.Await("size 20 90")
	h.write("go", "")
	w.awaitExit()
	w.Until("its modes to be off", func() bool { return w.Modes() == nil })
}

func TestAKilledCommandLeavesTheTerminalAsItWas(t *testing.T) {
	h := newHome(t)
	w := h.open(`pong while -c 'stty raw -echo; echo raw; ` + untilGo + `; kill -KILL $$'`)
	w.awaitCommand("raw")
	h.write("go", "")
	w.expectExit(128 + int(syscall.SIGKILL))
}

func TestAQuestionIsAnsweredAndTheMatchGoesOn(t *testing.T) {
	const ask, raw, read = `printf '\033[6n'; `, "stty raw -echo; ", "dd bs=100 count=1 of=answer 2>/dev/null; "
	for name, script := range map[string]string{
		"at once": ask + raw + read, "slow to finish": ask + raw + read + "sleep 0.5; ", "slow to ask": raw + "sleep 0.5; " + ask + read,
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("job", "was=$(stty -g); "+script+"stty $was; echo asked; "+untilGo)
			w := h.open("pong while -- sh job")
			h.awaitFile(w, "answer", "\x1b[1;1R")
			w.Await("RUNNING", "asked", "P pause")
			h.write("go", "")
			w.Await("PASSED")
		})
	}
}

func TestNoAnswerLandsInTheShell(t *testing.T) {
	t.Parallel()
	const ask = `printf '\033[6n\033[c'`
	for name, script := range map[string]string{"in the game": ask + "; echo early; " + untilGo, "once shown": "echo early; " + untilGo + "; " + ask} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("job", script)
			w := h.open(`sh -c 'pong while sh job; echo type; read x; echo "got [$x]"'`)
			w.Await("RUNNING", "early")
			w.Type(flip)
			w.awaitCommand("early")
			h.write("go", "")
			w.Await("type")
			w.Type("\r")
			w.Await("got []")
		})
	}
}

func TestCtrlZStopsBothAndFgResumes(t *testing.T) {
	t.Parallel()
	for name, first := range map[string]string{"in the game": "", "once shown": flip} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("job", "echo $$ >pid; echo early; "+untilGo+"; echo late")
			w := h.open("sh -i")
			w.Type("pong while -- sh job\r")
			w.Await("RUNNING", "early")
			if first != "" {
				w.Type(first)
				w.awaitCommand("early")
			}
			w.Type(ctrlZ)
			w.Await("Stopped")
			h.expect("ps -o stat= -p $(cat pid)", 0, "T")
			h.write("go", "")
			w.Type("fg\r")
			w.Await("late")
		})
	}
}

// stopInBash plays while a script runs, and presses Ctrl-Z once that has printed "early".
func (h *home) stopInBash(script string) *window {
	h.Helper()
	h.write("job", script)
	w := h.open("bash --norc -b -i")
	w.Type("pong while -- sh job\r")
	w.Await("RUNNING", "early")
	w.Type(ctrlZ)
	w.Await("Stopped")
	return w
}

func TestKillEndsAStoppedGameAndItsCommand(t *testing.T) {
	h := newHome(t)
	w := h.stopInBash("echo $$ >pid; echo early; " + untilGo)
	w.Type("kill %1\r")
	w.Await("Terminated")
	h.expect("ps -p $(cat pid)", 1)
}

func TestBgLetsTheCommandFinish(t *testing.T) {
	h := newHome(t)
	w := h.stopInBash("echo early; " + untilGo + "; echo late; exit 4")
	w.Type("bg\r")
	h.write("go", "")
	w.Await("late", "Exit 4")
}

func TestACommandThatWantsTheTerminalAfterBgStopsUntilFg(t *testing.T) {
	h := newHome(t)
	w := h.stopInBash("echo early; " + untilGo + "; stty -echo; echo Password:; read x; stty echo; echo got $x")
	w.Type("clear; bg\r")
	w.AwaitGone("Stopped")
	h.write("go", "")
	if strings.Contains(w.Await("Stopped"), "Password:") {
		t.Error("it prompted from the background")
	}
	w.Type("fg\r")
	w.Await("Password:")
	w.Type("it\r")
	w.Await("got it")
}

func TestCtrlBackslashReachesTheCommand(t *testing.T) {
	w := newHome(t).open(`pong while -- sh -c 'trap "exit 8" QUIT; echo up$((1+1)); ` + untilGo + "'")
	w.Await("up2")
	w.Type("\x1c")
	w.expectExit(8)
}

func TestAPipeToAFileGetsTheOutputAtOnce(t *testing.T) {
	h := newHome(t)
	h.write("job", "echo early; "+untilGo)
	w := h.open("sh -c 'pong while -- sh job | cat >log'")
	h.awaitFile(w, "log", "early")
	w.Await("RUNNING")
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

func TestWithNowhereToKeepOutputItSaysWhyAndLosesNothing(t *testing.T) {
	h := newHome(t)
	h.write("cache", "a file, where a folder should be")
	w := h.open("pong while -- seq 60000")
	w.Await("HELD UP", "not a directory")
	w.Type(flip)
	w.expectExit(0)
	w.Await("60000")
	if _, output, _ := strings.Cut(w.Output(), "1\r\n2\r\n"); strings.Count(output, "\r\n") != 60000-2 {
		t.Errorf("%d lines came out", strings.Count(output, "\r\n")+2)
	}
}

func TestItRunsWhatEnvWould(t *testing.T) {
	h := newHome(t)
	h.write("bin/bare", "echo ran $1")
	h.expect("chmod +x bin/bare", 0)
	for _, line := range []string{"pong while bin/bare it", "env PATH=bin:$PATH pong while bare it"} {
		h.expect(line, 0, "ran it")
		h.open(line).Await("PASSED", "ran it")
	}
}

func TestWithoutATerminalItJustRunsTheCommand(t *testing.T) {
	h := newHome(t)
	if stdout, stderr, status := h.run("pong while -c 'echo a && echo b >&2; exit 3'"); stdout != "a\n" || stderr != "b\n" || status != 3 {
		t.Errorf("%q, %q, %d", stdout, stderr, status)
	}
	h.expect("pong while -- no-such-command", 127, "no-such-command")
	h.open("pong while -- no-such-command").expectExit(127)
	h.expect("pong while 'make && make test'", 127, "pong while -c 'make && make test'")
	h.expect("pong while -c make test", 2, "in quotes")
}
