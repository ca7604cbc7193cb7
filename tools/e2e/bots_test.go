//go:build unix

package e2e

import (
	"encoding/json"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"pong/tools/rig"
)

// still is a bot that never moves, and notes how it was greeted.
const still = `'read greeting; echo "$greeting" | cut -c 1-14 >&2; while read turn; do echo {}; done'`

// buildAim puts the example in Go into the home, as ./aim.
func (h *home) buildAim() {
	h.Helper()
	if output, err := exec.Command("go", "build", "-o", h.path("aim"), "pong/tools/bots/aim").CombinedOutput(); err != nil {
		h.Fatalf("%v: %s", err, output)
	}
}

// wins plays a headless series, and returns the first player's.
func (h *home) wins(arguments string) int {
	h.Helper()
	var report struct {
		Players [2]struct{ Wins, Forfeits int }
	}
	output := h.expect("pong match --headless --json --seed 1 "+arguments, 0)
	if err := json.Unmarshal([]byte(output), &report); err != nil || report.Players[0].Forfeits+report.Players[1].Forfeits > 0 {
		h.Fatalf("%v: %s", err, output)
	}
	return report.Players[0].Wins
}

func TestHeadlessSeriesRepeatsFromItsSeedAndSavesAReplay(t *testing.T) {
	h := newHome(t)
	h.buildAim()
	if wins := h.wins("./aim expert --games 2 --win-score 2 --save first.pongreplay"); wins != 2 {
		t.Errorf("the example won %d of 2", wins)
	}
	h.open("pong replay first.pongreplay").Await("aim", "EXPERT")
	line := "pong match " + still + " puppy --headless --json --games 6 --win-score 2 --seed 5"
	if first := h.expect(line, 0, `{"protocol":1,`, `"interval"`); first != h.expect("env GOMAXPROCS=1 "+line, 0) {
		t.Errorf("one core gave another result than:\n%s", first)
	}
	h.expect("pong match hrad easy", 2, `"hrad" is not`)
	h.expect("pong match you easy --headless", 2, "no screen")
	h.expect("pong match easy easy --games 3", 2, "--headless")
}

func TestBadBotForfeitsWithItsCauseAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		`echo "no such module" >&2; exit 3`:                       "(exit status 3): no such module",
		`printf "hello\033[2J\n"; cat >/dev/null`:                 `it printed "hello\x1b[2J"`,
		`echo {\"mvoe\":1}; cat >/dev/null`:                       "`{\"mvoe\":1}`",
		`echo {\"Move\":\"1\"}; cat >/dev/null`:                   `"move" must be a number`,
		`echo {\"smash\":1}; cat >/dev/null`:                      `"smash" must be true or false`,
		`echo {\"move\":NaN}; cat >/dev/null`:                     "not one JSON value",
		`printf "%s\n" "{\"move\":1,\"move\":0}"; cat >/dev/null`: "given twice",
		`yes {}`:           "more than one line",
		`yes | tr -d "\n"`: "over 1024 bytes",
		`trap "" TERM HUP; yes >&2 & exec sleep 99`: "silent for 5s",
	} {
		t.Run(want, func(t *testing.T) {
			h := newHome(t)
			h.expect("pong match easy 'sleep 99 >/dev/null 2>&1 & echo $! >pid; "+script+"' --headless --games 1", 0, "forfeits game 1: ", want, "1 forfeited")
			pid := must(strconv.Atoi(strings.TrimSpace(h.read("pid"))))
			if !rig.Poll(func() bool {
				state, _, _ := h.run("cat /proc/" + strconv.Itoa(pid) + "/stat") // With no init to reap it, it stays as a zombie.
				return syscall.Kill(pid, 0) != nil || strings.Contains(state, ") Z ")
			}) {
				t.Error("its child is still running")
			}
		})
	}
}

func TestMatchAgainstABotIsDrawnReplayedAndMakesNoRecord(t *testing.T) {
	h := newHome(t)
	w := h.open("pong match " + still + " you --win-score 1 --seed 2")
	w.Await("YOU ▸", "read")
	w.Type(outOfTheWay)
	w.Await("Play again")
	if strings.Contains(w.Output(), "protocol") {
		t.Error("its standard error reached the screen")
	}
	w.Type("x")
	w.expectExit(0)
	w.Await(`read: {"protocol":1,`)
	h.expect("pong replay --list", 0, "   1  ", "read v YOU")
	if records := h.records(); records.Games != 0 || len(records.Form) != 0 {
		t.Errorf("%+v", records)
	}

	w = h.open("pong match you 'echo oops; cat >/dev/null'")
	w.Await("YOU WIN", "echo forfeits")
	w.Type("\x03")
	w.expectExit(0)
	w.Await("pong: echo forfeits: it printed `oops`")
}
