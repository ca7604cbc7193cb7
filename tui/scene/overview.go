package scene

import (
	"fmt"
	"strconv"

	"pong/engine"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/widget"
)

// This file is the first tab of the records: a few large figures, and charts.

func formChart(margins []int) widget.Chart {
	chart := widget.Chart{Title: "Form: points won or lost by", Empty: "Finish a match to start this chart."}
	chart.Scale = func(margin float64) string { return fmt.Sprintf("%.0f", margin) }
	for i, margin := range margins {
		bar := widget.Bar{Value: float64(margin), Ink: canvas.Good, Label: widget.MatchesAgo(len(margins) - 1 - i)}
		if margin < 0 {
			bar.Ink = canvas.Bad
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return chart
}

// progressCharts has a chart for each measure that the results have anything for.
func progressCharts(results []store.Result) (charts []widget.Chart) {
	rally := bestByDay(results, func(r store.Result) float64 { return float64(r.LongestRally) })
	solo := bestByDay(results, func(r store.Result) float64 {
		if r.Mode.HasOpponent() {
			return 0
		}
		return r.Seconds
	})
	charts = append(charts, widget.Chart{
		Title: "Progress: each day's longest rally", Bars: rally, Empty: "Games on this machine make this chart.",
		Scale: func(returns float64) string { return fmt.Sprintf("%.0f", returns) },
	})
	if len(solo) > 0 {
		charts = append(charts, widget.Chart{Title: "Progress: each day's best solo", Bars: solo, Scale: clock})
	}
	return charts
}

func clock(seconds float64) string {
	return court.Clock(engine.Ticks(seconds * float64(engine.Second)))
}

// bestByDay leaves out games that set no record. A day that beat all those before it stands out.
func bestByDay(results []store.Result, measure func(store.Result) float64) (bars []widget.Bar) {
	best := 0.0
	for _, r := range results {
		value, day := measure(r), r.Played.Format("Jan 2")
		if r.Unranked || value == 0 {
			continue
		}
		if len(bars) == 0 || bars[len(bars)-1].Label != day {
			bars = append(bars, widget.Bar{Ink: canvas.Paddle(engine.Left), Label: day})
		}
		bar := &bars[len(bars)-1]
		bar.Value = max(bar.Value, value)
		if value > best {
			best = value
			bar.Ink = canvas.Accent
		}
	}
	return bars
}

// drawOverview stacks as many charts as fit. Scrolling brings the others round.
func (r *records) drawOverview(s *widget.Surface, area canvas.Rect) {
	const shortestChart = 7
	area = r.drawFigures(s, area)
	shown := max(1, min(area.H/shortestChart, len(r.charts)))
	r.scroll = max(0, min(r.scroll, len(r.charts)-shown))
	for i := range shown {
		part := area.Below(i * area.H / shown)
		part.H = area.H / shown
		if part.H > shortestChart+2 {
			part.H--
		}
		r.charts[r.scroll+i].Draw(s, part)
	}
	if hidden := len(r.charts) - shown; hidden > 0 && area.W > 50 {
		s.TextRight(area.Row(0), fmt.Sprintf("↑↓ %d more", hidden), widget.Muted)
	}
}

// drawFigures returns the area below them.
func (r *records) drawFigures(s *widget.Surface, area canvas.Rect) canvas.Rect {
	bestSolo := "-"
	if len(r.summary.Solo) > 0 {
		bestSolo = clock(r.summary.Solo[0].Seconds)
	}
	figures := [engine.Sides]struct{ name, value string }{
		{"games", strconv.Itoa(r.summary.Games)}, {"streak", strconv.Itoa(r.summary.Streak)},
		{"rally", strconv.Itoa(r.summary.LongestRally)}, {"solo", bestSolo},
	}
	width := area.W / len(figures)
	scale := s.BigScale("00:0", width-2, area.H/3)
	_, rows := canvas.BigSize("0", scale)
	for side, figure := range figures {
		tile := canvas.Rect{X: area.X + side*width, Y: area.Y, W: width}
		ink := canvas.Name(engine.Side(side))
		if cols, _ := canvas.BigSize(figure.value, scale); cols > 0 && cols < width {
			s.Big(tile.X+(width-cols)/2, tile.Y, figure.value, scale, ink, false)
		} else {
			s.Center(tile.Row(rows/2), figure.value, canvas.Style{Ink: ink, Bold: true})
		}
		if side >= len(figures)/2 && width > 11 {
			figure.name = "best " + figure.name
		}
		s.Center(tile.Row(max(1, rows)), figure.name, widget.Muted)
	}
	return area.Below(max(1, rows) + 1 + min(1, scale))
}
