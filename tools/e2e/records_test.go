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
	solo, cpu := h.open("pong solo"+quick), h.open("pong cpu --level easy --cpu-speed 0.25 --seed 2"+quick)
	solo.Await("New best time")
	cpu.Await("YOU WIN")
	_ = solo.cmd.Process.Kill() // once shown, a result is safe
	cpu.Click("Keep the replay")
	cpu.Await("Kept")
	if r := h.records(); r.Games != 2 || len(r.Solo) != 1 || r.AgainstCPU["classic"]["easy"].Wins != 1 {
		t.Errorf("%+v", r)
	}
	cpu.Click("Take on normal")
	cpu.Await("normal  CPU")

	w := h.open("pong")
	w.Click("Records")
	w.Await("Games played", "1-0", "custom")
	w.Click("REPLAYS")
	w.Await("★")
	w.Click("classic v easy, won 1-0")
	w.Await("seek")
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
	w.Await("Games played    1")
	w.Type("q")
	w.Click("Records") // by when the title has had its answer from the store
	if w.Await("Games played"); strings.Count(w.Output(), "ontinue") > 1 {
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

func TestDailyIsTheSameForEveryoneAndLeavesALine(t *testing.T) {
	h := newHome(t)
	var lines []string
	windows := []*window{h.open("pong daily --data-dir a"), h.open("pong daily --data-dir b --ball-speed 3")}
	for _, w := range windows {
		w.Await("Play again")
		w.Type("x")
		w.expectExit(0)
		lines = append(lines, strings.TrimSpace(w.Await("pong daily")))
	}
	if lines[0] != lines[1] || !regexp.MustCompile(`^pong daily \d{4}-\d\d-\d\d: [\d.]+ s.*$`).MatchString(lines[0]) {
		t.Errorf("%q", lines)
	}
}

func TestLastMatchCanBeWatchedAndExported(t *testing.T) {
	h := newHome(t)
	h.expect("pong replay", 1, "no replay")
	w := h.open("pong duel --win-score 2 --ball-speed 4")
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
	if screen.Await("PLAYER 2", "██████"); !strings.Contains(header, `"version":2`) || screen.Modes() != nil {
		t.Errorf("header %s, modes %v", header, screen.Modes())
	}

	h.write("cut", h.read("m.pongreplay")[:100])
	h.expect("pong replay cut", 1, "cut: the replay is cut short")
	h.expect("pong replay m.gif", 1, "not a pong replay")
	h.expect("pong replay --export nowhere/m.gif", 1, "not written")
}
