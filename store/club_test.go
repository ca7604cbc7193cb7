package store

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestHistoryKeepsToItsSizeAndSparesTheChampions(t *testing.T) {
	dir := t.TempDir()
	ps := openPlayers(t, dir)
	var history []Played
	if err := ps.update(func(t tx) (err error) {
		for i := range 1100 {
			match := Played{Winner: Entrant{Name: "ann"}}
			if i == 0 {
				match.Knockout = 8
			}
			file := make([]byte, 1<<20*(i/1050))
			history, err = t.addToHistory(history, match, append(file, 1))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	_ = ps.Close()
	history = openPlayers(t, dir).History()
	total := 0
	for _, match := range history[1:] {
		total += match.ReplayBytes
	}
	if len(history) != 1001 || history[0].Knockout != 8 || history[0].ReplayBytes == 0 || history[1000].ID != 1100 || total > keptReplayBytes || total < keptReplayBytes-2<<20 {
		t.Errorf("%d matches from %+v, with %d bytes", len(history), history[0], total)
	}
}

func TestLinksBansAndHistorySurviveARestartAndARepair(t *testing.T) {
	dir := t.TempDir()
	ps := openPlayers(t, dir)
	for _, name := range []string{"ann", "laptop", "bob"} {
		must(ps.Register(name, name, 9))
	}
	final := &Played{Winner: Entrant{"bob", "bob", 7}, Loser: Entrant{"laptop", "laptop", 2}, Knockout: 3}
	must(ps.Record(Match{Entries: []Entry{{"bob", versus(7, 2)}, {"laptop", versus(2, 7)}}, Stakes: Rated, Public: final}))
	if err := errors.Join(ps.Link("laptop", "ann"), ps.Ban("bob", []string{"192.0.2.1/32"})); err != nil {
		t.Fatal(err)
	}
	if err := ps.Link("ann", "bob"); !errors.Is(err, ErrKeyInUse) {
		t.Errorf("an account with a linked key joined another: %v", err)
	}
	_ = ps.Close()
	file := must(os.ReadFile(serverPath(dir)))
	_ = os.WriteFile(serverPath(dir), []byte(strings.ReplaceAll(string(file), "version2", "version?")), 0o600)
	if must(RepairPlayers(dir)) == "" {
		t.Fatal("the damage was not found")
	}

	ps = openPlayers(t, dir)
	shown := ps.AsOfNow(ps.History()[0])
	if shown.Winner.Name != BannedName || shown.Loser != (Entrant{Name: "laptop", Score: 2}) || ps.Board(Ladder, "") != nil || !ps.IsBanned("", "192.0.2.1/32") {
		t.Errorf("%+v, and the ladder is %s", shown, standings(ps.Board(Ladder, "")))
	}
	must(ps.Unban("bob"))
	if ps.IsBanned("bob", "192.0.2.1/32") || standings(ps.Board(Ladder, "")) != "bob 1216 {1 0}; " {
		t.Errorf("the ladder is %s", standings(ps.Board(Ladder, "")))
	}
}
