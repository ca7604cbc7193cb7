// Package report puts records and standings into lines of text, the same for a screen and for a pipe.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/daily"
	"pong/engine/tour"
	"pong/internal/plain"
	"pong/store"
)

// Section is a heading and its lines, none over 38 cells wide.
type Section struct {
	Title string
	Lines []string
}

// Records describes a player's records.
func Records(r store.Records) []Section {
	levels := Section{Title: "Against the CPU (won-lost)", Lines: againstCPU(r)}
	bests := Section{Title: "Bests", Lines: []string{
		fmt.Sprintf("%-16s%d", "Games played", r.Games),
		fmt.Sprintf("%-16s%d (best %d)", "Winning streak", r.Streak, r.BestStreak),
		fmt.Sprintf("%-16s%d", "Longest rally", r.LongestRally),
		fmt.Sprintf("%-16s%d/%d beaten, %d stars", "Tour", r.Tour.Beaten, len(tour.Opponents()), r.Tour.Stars),
		fmt.Sprintf("%-16s%d", "Daily streak", r.DailyStreak(time.Now())),
	}}
	solo := Section{Title: "Solo top ten"}
	for i, result := range r.Solo {
		line := fmt.Sprintf("%2d. %6.1f s  %s", i+1, result.Seconds, result.Played.Format("2006-01-02"))
		if result.Tuning.ChangesPlay() {
			line += "  custom"
		} else if result.Daily != "" {
			line += "  daily"
		}
		solo.Lines = append(solo.Lines, line)
	}
	sections := []Section{levels, bests, {Title: "Recent form (latest on the right)", Lines: form(r.Form)}, solo}
	for i := range sections {
		if len(sections[i].Lines) == 0 {
			sections[i].Lines = []string{"none yet"}
		}
	}
	return sections
}

// againstCPU is a table with a row for each level and a column for each mode, three modes at a time.
func againstCPU(r store.Records) (lines []string) {
	for modes := range slices.Chunk(engine.VersusModes(), 3) {
		if lines != nil {
			lines = append(lines, "")
		}
		heading := fmt.Sprintf("%-8s", "")
		for _, mode := range modes {
			heading += fmt.Sprintf("%9s", mode)
		}
		lines = append(lines, heading)
		for _, level := range cpu.Levels() {
			line := fmt.Sprintf("%-8s", level)
			for _, mode := range modes {
				line += fmt.Sprintf("%9s", Tally(r.AgainstCPU[mode][level]))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// Tally returns wins and losses, as in "3-1".
func Tally(t store.Tally) string {
	if t == (store.Tally{}) {
		return "-"
	}
	return fmt.Sprintf("%d-%d", t.Wins, t.Losses)
}

// form has a letter for each match.
func form(margins []int) []string {
	letters := ""
	for _, margin := range margins {
		if margin > 0 {
			letters += "W"
		} else {
			letters += "L"
		}
	}
	return strings.Fields(letters)
}

// Result describes one game in a few words.
func Result(r store.Result) string {
	verdict, opponent := "lost", plain.Line(r.Opponent, store.NameWidth)
	if r.Won {
		verdict = "won"
	}
	switch {
	case r.Daily != "":
		r.Run.Seconds = r.Seconds
		return "daily, " + r.Run.Figure()
	case r.Exhibition != "":
		return fmt.Sprintf("%s, %d-%d", plain.Text(r.Exhibition), r.For, r.Against)
	case r.OnTour:
		return fmt.Sprintf("tour v %s, %s %d-%d", r.Character, verdict, r.For, r.Against)
	case !r.Mode.HasOpponent():
		return fmt.Sprintf("%s, %.1f s", r.Mode, r.Seconds)
	case opponent == "" && r.People > 1:
		return fmt.Sprintf("%s for two, %d-%d", r.Mode, r.For, r.Against)
	case opponent == "":
		opponent = cmp.Or(r.Character, string(r.Level))
	}
	return fmt.Sprintf("%s v %s, %s %d-%d", r.Mode, opponent, verdict, r.For, r.Against)
}

// Daily returns the line to paste to colleagues.
func Daily(d store.Daily) string {
	what := map[daily.Goal]string{daily.Survive: "lasted", daily.Bricks: "bricks", daily.Targets: "targets", daily.Opponent: "match"}[d.Goal]
	line := fmt.Sprintf("pong daily %s %s %s %s", d.Date, Squares(d.Picture), what, d.Figure())
	if d.Done {
		line += " ✅"
	}
	if d.Streak > 1 {
		line += fmt.Sprintf(" 🔥%d", d.Streak)
	}
	return line
}

// Squares returns the picture of a run in emoji.
func Squares(picture string) string {
	return strings.NewReplacer(string(daily.Gain), "🟩", string(daily.Loss), "🟥", string(daily.Quiet), "🟨").Replace(picture)
}
