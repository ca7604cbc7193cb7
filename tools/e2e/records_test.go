//go:build unix

package e2e

import (
	"encoding/json"
	"image/gif"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"pong/store"
	"pong/tools/rig"
)

func (h *home) records() (records store.Records) {
	h.Helper()
	if err := json.Unmarshal([]byte(h.expect("pong stats --json", 0)), &records); err != nil {
		h.Fatal(err)
	}
	return records
}

func TestGamesRunningAtOnceAreAllRecorded(t *testing.T) {
	h := newHome(t)
	h.expect("pong stats", 0, "none yet")
	solo := h.open("pong solo --seed 2")
	cpu := h.open("pong cpu --level easy --cpu-speed 0.25 --seed 2" + quick)
	solo.Await("New best time")
	cpu.Await("YOU WIN")
	_ = solo.cmd.Process.Kill() // Once shown, a result is safe.
	cpu.Click("Keep the replay")
	cpu.Await("Kept")
	if r := h.records(); r.Games != 2 || len(r.Solo) != 1 || len(r.AgainstCPU) != 0 || r.Streak != 0 {
		t.Errorf("a win over a slowed CPU should be counted, and make no record: %+v", r)
	}

	w := h.open("pong")
	w.Click("Records")
	w.Click("TABLES")
	w.Await("Games played    2")
	w.Click("REPLAYS")
	w.Await("★")
	w.Click("classic v easy, won 1-0")
	w.Await("seek")

	cpu.Click("Take on normal")
	cpu.Await("normal  CPU")
}

func TestUnfinishedMatchContinuesAtTheSameScore(t *testing.T) {
	h := newHome(t)
	w := h.open("pong cpu --win-score 2 --ball-speed 5 --paddle-size 0.5")
	w.Await("MATCH POINT")
	w.Type("\x03")
	w.expectExit(0)

	w = h.open("pong")
	w.Click("Continue")
	w.Await("MATCH POINT")
	w.Click("Menu")
	w.Click("Records")
	w.Click("TABLES")
	w.Await("Games played    1")
	w.Type("q")
	w.Click("Records") // by when the title has had its answer from the store
	w.Await("best rally")
	if strings.Count(w.Output(), "ontinue") > 1 {
		t.Error("a finished match was offered again")
	}
}

func TestLeavingAnotherMatchKeepsTheFirstToContinue(t *testing.T) {
	h := newHome(t)
	for _, game := range []string{"duel", "cpu --level hard"} {
		w := h.open("pong " + game + " --win-score 2 --ball-speed 5 --paddle-size 0.5")
		w.Await("MATCH POINT")
		w.Type("\x03")
		w.expectExit(0)
	}
	w := h.open("pong")
	w.Await("v hard")
	w.Type("jl")
	w.Await("‹ duel", "2 of 2")
	w.Type("\r")
	w.Await("PLAYER 2", "MATCH POINT")
}

func TestDiskTroubleNeverStopsPlay(t *testing.T) {
	h := newHome(t)
	h.write("file", "")
	for _, line := range []string{"pong solo --data-dir file/data" + quick, "sh -c 'ulimit -f 4; exec pong solo" + quick + "'"} {
		w := h.open(line)
		w.Await("Play again", "not saved")
		w.Type("\x03")
		w.expectExit(0)
		w.Await("pong: this game was not saved")
	}
	h.expect("pong stats", 0, "Games played    0")

	h.write("data/pong/records.db", "damaged")
	h.expect("pong stats", 0, "set aside")
}

func TestEmptiedRecordsAreNoticed(t *testing.T) {
	h := newHome(t)
	h.write("data/pong/records.db", "")
	h.expect("pong stats", 0, "damaged (the file is empty)")
}

func TestGameWithoutATouchOrWithAChangedBallIsNoBest(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"--seed 4", "--seed 2 --ball-speed 2"} {
		t.Run(flags, func(t *testing.T) {
			h := newHome(t)
			screen := h.open("pong solo "+flags).Await("Play again", "Quit")
			untouched := strings.Contains(screen, "Longest rally 0")
			if untouched != (flags == "--seed 4") || strings.Contains(screen, "New best") || strings.Contains(screen, "Best rally") == untouched {
				t.Errorf("the result is:\n%s", screen)
			}
			if r := h.records(); r.Games != 1 || len(r.Solo) != 0 {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestResultWaitsForALockHeldByAnotherGame(t *testing.T) {
	h := newHome(t)
	first := h.open("pong solo" + quick)
	first.Await("Play again")
	other := must(bolt.Open(h.path("data/pong/records.db"), 0o600, nil))
	w := h.open("pong solo" + quick)
	w.Await("Play again")
	_ = other.Close()
	w.Type("\x03")
	w.expectExit(0)
	if games := h.records().Games; games != 2 {
		t.Errorf("%d games", games)
	}
}

func TestMatchContinuedInTwoWindowsIsCountedOnce(t *testing.T) {
	h := newHome(t)
	w := h.open("pong cpu --win-score 2 --ball-speed 5 --paddle-size 0.5")
	w.Await("MATCH POINT")
	w.Type("\x03")
	w.expectExit(0)
	windows := []*window{h.open("pong"), h.open("pong")}
	for _, w := range windows {
		w.Await("Continue")
	}
	for _, w := range windows {
		w.Click("Continue")
		w.Await("Play again")
	}
	if games := h.records().Games; games != 1 {
		t.Errorf("%d games", games)
	}
}

func TestDailyIsTheSameForEveryoneAndLeavesALine(t *testing.T) {
	h := newHome(t)
	var tasks, lines []string
	windows := []*window{h.open("pong daily --data-dir a"), h.open("pong daily --data-dir b --ball-speed 3")}
	for _, w := range windows {
		tasks = append(tasks, regexp.MustCompile(`DAILY.*`).FindString(w.Await("DAILY", "pause")))
		w.Type("\x1b[<35;1;1M") // A paddle in the corner soon loses.
	}
	for _, w := range windows {
		rig.Poll(func() bool { return strings.Contains(w.Text(), "Play again") }) // On a few days it takes more than one wait.
		w.Await("Play again")
		w.Type("x")
		w.expectExit(0)
		lines = append(lines, strings.TrimSpace(w.Await("pong daily")))
	}
	if tasks[0] != tasks[1] || !regexp.MustCompile(`^pong daily \d{4}-\d\d-\d\d [🟩🟨🟥]+ \w+ \d`).MatchString(lines[0]) {
		t.Errorf("%q, %q", tasks, lines)
	}
	h.expect("pong stats --json --data-dir a", 0, `"tries": 1`, `"streak"`, `"tour"`, `"solo_top_ten": []`)
	h.open("pong daily --data-dir a").Await("DAILY", " best ")
}

func TestLastMatchCanBeWatchedAndExported(t *testing.T) {
	h := newHome(t)
	h.expect("pong replay", 1, "no replay")
	w := h.open("pong duel --win-score 2 --ball-speed 4 --paddle-size 2 --seed 2")
	w.Click("Best rally")
	w.Await("0.25x")

	h.expect("pong replay --export m.pongreplay", 0)
	w = h.open("pong replay m.pongreplay --theme light")
	for _, step := range [][2]string{{"", "PLAYER 1"}, {" ", "paused"}, {"n", "0:01/"}, {"\x1b[F", "end"}, {" k", "2x"}} {
		w.Type(step[0])
		w.Await(step[1])
	}
	w.Type("q")
	w.expectExit(0)

	h.expect("pong replay m.pongreplay --export m.gif", 0)
	h.expect("pong replay m.pongreplay --export best.GIF --best", 0)
	frames := func(name string) int { return len(must(gif.DecodeAll(must(os.Open(h.path(name))))).Image) }
	if all, best := frames("m.gif"), frames("best.GIF"); best < 30 || best >= all {
		t.Errorf("%d frames in all and %d in the best rally", all, best)
	}

	h.expect("pong replay --export m.cast", 0)
	header, events, _ := strings.Cut(h.read("m.cast"), "\n")
	screen := rig.NewScreen(t, 80, 24, io.Discard, false)
	for line := range strings.Lines(events) {
		var event []any
		if err := json.Unmarshal([]byte(line), &event); err != nil || event[1] != "o" {
			t.Fatalf("%q: %v", line, err)
		}
		_, _ = io.WriteString(screen, event[2].(string))
	}
	screen.Await("PLAYER 2", "█   █ ▀█▀ █▄ █ █▀▀") // the top of WINS
	if !strings.Contains(header, `"version":2`) || screen.Modes() != nil {
		t.Errorf("header %s, modes %v", header, screen.Modes())
	}

	whole := h.read("m.pongreplay")
	h.expect("pong replay m.pongreplay --best --export ./m.pongreplay", 2, "choose another name")
	if h.read("m.pongreplay") != whole {
		t.Error("the match was replaced")
	}

	h.write("cut", h.read("m.pongreplay")[:100])
	h.expect("pong replay cut", 1, "cut: the replay is cut short")
	h.expect("pong replay m.gif", 1, "not a pong replay")
	h.expect("pong replay --export nowhere/m.gif", 1, "not written")
}

func TestAnyReplayIsExportedFromTheListOrByItsNumber(t *testing.T) {
	h := newHome(t)
	for _, game := range []string{"solo", "cpu"} {
		w := h.open("pong " + game + quick)
		w.Await("Play again")
		w.Type(ctrlC)
		w.expectExit(0)
	}
	if list := h.expect("pong replay --list", 0, "solo, "); !strings.HasPrefix(list, "   2  ") || !strings.Contains(list, "\n   1  ") {
		t.Errorf("the list is\n%s", list)
	}
	h.expect("pong replay 1 --export solo.pongreplay", 0)
	h.expect("pong replay 3", 1, "no replay has the number 3")

	h.write("pong-1.pongreplay", "not to be lost")
	w := h.open("pong records")
	w.Await("Form:", "latest", "Progress:")
	w.Type("\t")
	w.Await("solo, ")
	w.Type("jer")
	w.Await("Wrote")
	if h.read("pong-1-2.pongreplay") != h.read("solo.pongreplay") || h.read("pong-1.pongreplay") != "not to be lost" {
		t.Error("the files differ, or one was lost")
	}
}
