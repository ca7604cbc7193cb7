package store

import (
	"maps"
	"slices"
	"time"

	"pong/engine/daily"
	"pong/engine/tour"
)

// This file sums up the results of the tour and of the daily challenge.

// dailiesOnServer bounds what one account can make a server store.
const dailiesOnServer = 60

// Tour is how far a player has come.
type Tour struct {
	Stars     int             `json:"stars"`
	Beaten    int             `json:"beaten"`
	Opponents map[string]Bout `json:"opponents"` // by ID, for those who have been played
}

// Bout is a player's record against one opponent on the tour.
type Bout struct {
	Tally
	Stars tour.Stars `json:"star_bits"`
}

// Next returns the place of the first opponent who has not been beaten, or of the last.
func (t *Tour) Next() int { return min(t.Beaten, len(tour.Opponents())-1) }

// add returns the stars that are new.
func (t *Tour) add(r Result) (gained tour.Stars) {
	if t.Opponents == nil {
		t.Opponents = map[string]Bout{}
	}
	bout := t.Opponents[r.Character]
	gained = r.Stars &^ bout.Stars
	t.Opponents[r.Character] = Bout{bout.with(r.Won), bout.Stars | r.Stars}
	t.Stars += gained.Count()
	if gained.Has(0) {
		t.Beaten++
	}
	return gained
}

// Daily is how one date's challenge has gone.
type Daily struct {
	Date      string `json:"date"`
	Tries     int    `json:"tries"`
	daily.Run        // the best
	Returns   int    `json:"returns"` // in that run's longest rally
	Streak    int    `json:"streak"`  // the days done in a row, ending on this one
}

func dayAfter(date string, days int) string {
	day, _ := time.Parse(time.DateOnly, date) // A date that is none has no neighbours, which is harmless.
	return day.AddDate(0, 0, days).Format(time.DateOnly)
}

// DailyStreak returns the days in a row whose challenge was done. Today's need not be done yet.
func (rs *Records) DailyStreak(now time.Time) int {
	today := now.Format(time.DateOnly)
	return max(rs.Dailies[today].Streak, rs.Dailies[dayAfter(today, -1)].Streak)
}

// addDaily reports whether the result beat an earlier try.
func (rs *Records) addDaily(r Result) (isBetter bool) {
	if r.Daily == "" {
		return false
	}
	day := rs.Dailies[r.Daily]
	day.Date = r.Daily
	day.Tries++
	run := r.Run
	run.Seconds = r.Seconds // A daily that was plain solo has only this.
	if run.Beats(day.Run) {
		isBetter = day.Goal != ""
		day.Run = run
		day.Returns = r.LongestRally
	}
	rs.setDaily(day)
	for ; day.Done; day = rs.Dailies[dayAfter(day.Date, 1)] {
		day.Streak = rs.Dailies[dayAfter(day.Date, -1)].Streak + 1
		rs.setDaily(day)
	}
	return isBetter
}

// setDaily allows for dates out of order, as after a flight west.
func (rs *Records) setDaily(day Daily) {
	rs.Dailies[day.Date] = day
	if day.Date >= rs.Daily.Date {
		rs.Daily = day
	}
}

func (rs *Records) forgetOldDailies() {
	dates := slices.Sorted(maps.Keys(rs.Dailies))
	for _, date := range dates[:max(0, len(dates)-dailiesOnServer)] {
		delete(rs.Dailies, date)
	}
}
