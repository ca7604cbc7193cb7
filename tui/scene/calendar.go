package scene

import (
	"fmt"
	"time"

	"pong/tui/canvas"
	"pong/tui/widget"
)

// drawCalendar is the records' tab for the daily challenge. It shows as many months as fit, and scrolls back.
func (r *records) drawCalendar(s *widget.Surface, area canvas.Rect) {
	const monthWidth, monthHeight, monthsAcross = 30, 9, 4
	now := r.Env.Host.Now()
	done := 0
	for _, day := range r.summary.Dailies {
		if day.Done {
			done++
		}
	}
	s.Text(area, fmt.Sprintf("Streak %d · %d done", r.summary.DailyStreak(now), done), widget.Heading)
	s.TextRight(area.Row(0), "★ done  · tried", widget.Muted)
	area = area.Below(1 + min(1, area.H/(monthHeight+2)))
	across, down := max(1, min((area.W+2)/monthWidth, monthsAcross)), max(1, min(area.H/monthHeight, 3))
	r.scroll = min(r.scroll, 0)
	for i := range across * down {
		month := time.Date(now.Year(), now.Month()+time.Month(r.scroll+i+1-across*down), 1, 0, 0, 0, 0, time.UTC)
		r.drawMonth(s, canvas.Rect{X: area.X + i%across*(area.W/across), Y: area.Y + i/across*monthHeight, W: monthWidth - 2, H: monthHeight}, month)
	}
}

func (r *records) drawMonth(s *widget.Surface, area canvas.Rect, first time.Time) {
	const dayWidth, week = 4, 7
	today := r.Env.Host.Now().Format(time.DateOnly)
	s.Center(area, first.Format("January 2006"), widget.Strong)
	s.Text(area.Row(1), "Mo  Tu  We  Th  Fr  Sa  Su", widget.Muted)
	place := (int(first.Weekday()) + week - 1) % week
	for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
		date := day.Format(time.DateOnly)
		mark, style := ' ', widget.Muted
		if result := r.summary.Dailies[date]; result.Done {
			mark = '★'
			style = widget.Good
		} else if result.Tries > 0 {
			mark = '·'
			style = widget.Heading
		}
		style.Reverse = date == today
		s.Text(canvas.Rect{X: area.X + place%week*dayWidth, Y: area.Y + 2 + place/week, W: dayWidth}, fmt.Sprintf("%2d%c", day.Day(), mark), style)
		place++
	}
}
