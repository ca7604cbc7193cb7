package store

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
)

func openPlayers(t *testing.T, dir string) *Players {
	t.Helper()
	ps := must(OpenPlayers(dir))
	t.Cleanup(func() { check(t, ps.Close()) })
	return ps
}

func TestNobodyElseCanTakeANameOrItsLookalike(t *testing.T) {
	ps := openPlayers(t, t.TempDir())
	if first, second := must(ps.Register("a", "Alice", 3)), must(ps.Register("b", "alice", 3)); first != "Alice" || second != "player2" {
		t.Errorf("registered as %q and %q", first, second)
	}
	must(ps.Register("c", "pop", 3))
	for wish, want := range map[string]error{
		"ALICE": ErrNameTaken, "A lice": ErrNameTaken, "Ａｌｉｃｅ": ErrNameTaken, "AIice": ErrNameTaken, "A1ice": ErrNameTaken,
		"Alice\u200d": ErrNameTaken, "рор": ErrNameTaken, "guest-1": ErrNameTaken, "CPU": ErrNameTaken, "Y0U": ErrNameTaken,
		"\u0430lice": ErrNameMixed, "alice\u2800": ErrNameInvisible, "Alice\u3164": ErrNameInvisible,
		"": ErrNameBlank, "...": ErrNameBlank, "\u2800": ErrNameBlank, "\u3164": ErrNameBlank, "\u0301": ErrNameBlank,
	} {
		if _, err := ps.Rename("b", wish); !errors.Is(err, want) {
			t.Errorf("%+q: got %v, want %v", wish, err, want)
		}
	}
	must(ps.Rename("a", "Anna"))
	must(ps.Rename("b", "Alice"))
	if _, err := ps.Register("d", "fourth", 3); !errors.Is(err, ErrFull) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestDistinctNamesStayDistinctInEveryScript(t *testing.T) {
	ps := openPlayers(t, t.TempDir())
	for _, name := range []string{
		"राम", "रमा", "Jose", "José", "Ian", "Lan", "Мая", "Майя", "かき", "がき", "ปู", "ป่า", "李明", "李朋", "민수", "민서", "سارة", "ساره x", "🏓", "🎾",
	} {
		if got := must(ps.Register(name, name, 99)); got != name {
			t.Errorf("%+q was registered as %+q", name, got)
		}
	}
}

func TestRatedMatchesMoveEloAndHeadToHead(t *testing.T) {
	ps := openPlayers(t, t.TempDir())
	must(ps.Register("a", "ann", 9))
	must(ps.Register("b", "bob", 9))
	entries := []Entry{{"a", versus(3, 7)}, {"b", versus(7, 3)}}
	must(ps.Record(Match{Entries: entries, Stakes: Rated}))
	must(ps.Record(Match{Entries: entries, Stakes: Unrated}))
	if got, want := must(ps.Record(Match{Entries: entries, Stakes: Rated})), []Rating{{1169, -15, Tally{0, 2}, false}, {1231, 15, Tally{2, 0}, false}}; !reflect.DeepEqual(got, want) {
		t.Errorf("ratings %+v", got)
	}
	if got := standings(ps.Board(Ladder, "")); got != "bob 1231 {2 0}; ann 1169 {0 2}; " {
		t.Errorf("leaderboard %+v", got)
	}
}

func TestOnlyWinsOverProvenPlayersLiftPast1300(t *testing.T) {
	ps := openPlayers(t, t.TempDir())
	beat := func(winner, loser string, stakes Stakes) Rating {
		must(ps.Register(winner, winner, 99))
		must(ps.Register(loser, loser, 99))
		return must(ps.Record(Match{Entries: []Entry{{winner, versus(7, 0)}, {loser, versus(0, 7)}}, Stakes: stakes}))[0]
	}
	for _, loser := range "bcdefghijk" {
		beat("ann", string(loser), Contested)
	}
	beat("b", "c", Rated)
	if got := beat("ann", "b", Contested); got.Rating != 1300 || !got.Capped {
		t.Errorf("after a win over someone who has only won a forfeit: %+v", got)
	}
	beat("b", "c", Contested)
	if got := beat("ann", "b", Rated); got.Rating <= 1300 {
		t.Errorf("after a win over a proven player: %+v", got)
	}
}

func standings(cards []*Card) (text string) {
	for _, card := range cards {
		text += fmt.Sprintf("%s %d %v; ", card.Name, card.Rating, card.Tally)
	}
	return text
}
