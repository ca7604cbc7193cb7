package store

import (
	"testing"
	"time"

	"pong/engine/daily"
	"pong/engine/match"
)

func TestDailyStreakCountsDaysDoneInARowInAnyOrder(t *testing.T) {
	rs := newRecords()
	for _, date := range []string{"2026-12-28", "2026-12-31", "2027-01-02", "2027-01-01"} {
		rs.add(Result{Daily: date, Seconds: 40, Run: daily.Run{Goal: daily.Survive, Done: true}})
	}
	rs.add(Result{Daily: "2026-12-30", Seconds: 4, Run: daily.Run{Goal: daily.Survive}})
	if rs.Daily.Date != "2027-01-02" {
		t.Errorf("the latest is %+v", rs.Daily)
	}
	rs.add(Result{Daily: "2027-01-02", Seconds: 4, Run: daily.Run{Goal: daily.Survive}})
	for day, want := range map[int]int{1: 2, 2: 3, 3: 3, 4: 0} {
		if got := rs.DailyStreak(time.Date(2027, 1, day, 23, 0, 0, 0, time.UTC)); got != want {
			t.Errorf("January %d: %d, want %d", day, got, want)
		}
	}
}

func TestStarsAddUpOverMatchesAndOnlyOnTheTour(t *testing.T) {
	rs := newRecords()
	puppy := match.Setup{Character: "puppy"}
	rs.add(Result{Setup: puppy, Won: true})
	rs.add(Result{Setup: puppy, OnTour: true})
	first := rs.add(Result{Setup: puppy, OnTour: true, Won: true, Stars: 0b011})
	second := rs.add(Result{Setup: puppy, OnTour: true, Won: true, Stars: 0b101})
	if first.Stars != 0b011 || second.Stars != 0b100 || rs.Tour.Stars != 3 || rs.Tour.Beaten != 1 || rs.Tour.Opponents["puppy"].Tally != (Tally{2, 1}) {
		t.Errorf("%b, %b, %+v", first.Stars, second.Stars, rs.Tour)
	}
}
