package tui

import (
	"fmt"
	"slices"
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/replay"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/terminal"
)

const (
	slowMotion         = 0.25
	slowest, quickest  = 0.125, 8
	seekStep           = 5 * time.Second
	viewerFrame        = time.Second / 60
	longestViewerFrame = time.Second / 4 // after a stall, go on from where it was
)

// viewer plays a replay.
type viewer struct {
	still
	replay *replay.Replay
	court  *court.Renderer
	look   config.Settings
	leave  func()

	at      time.Duration
	speed   float64
	paused  bool
	updated time.Time
	due     time.Time
}

// Watch starts with a replay, and ends when it is closed.
func Watch(r *replay.Replay) Start {
	return func(s *Session) { s.show(newViewer(s, r, s.quit)) }
}

func newViewer(s *Session, r *replay.Replay, leave func()) *viewer {
	return &viewer{still: still{s}, replay: r, court: court.ForReplay(r), look: s.Settings, leave: leave, speed: 1, updated: s.now}
}

func (v *viewer) Settings() *config.Settings { return &v.look }
func (v *viewer) length() time.Duration      { return v.replay.Length().Duration() }
func (v *viewer) seek(to time.Duration)      { v.at = max(0, min(to, v.length())) }

func (v *viewer) Handle(e terminal.Event) {
	switch {
	case e.Is(terminal.Esc, "q"):
		v.leave()
	case e.Is(terminal.Space, terminal.Enter, "p") && v.at == v.length():
		v.at, v.paused, v.updated = 0, false, v.now
	case e.Is(terminal.Space, terminal.Enter, "p"):
		v.paused, v.updated = !v.paused, v.now
	case e.Is(terminal.Left, "h"):
		v.seek(v.at - seekStep)
	case e.Is(terminal.Right, "l"):
		v.seek(v.at + seekStep)
	case e.Is(terminal.Home):
		v.seek(0)
	case e.Is(terminal.End):
		v.seek(v.length())
	case e.Is(terminal.Up, "k", "+"):
		v.speed = min(v.speed*2, quickest)
	case e.Is(terminal.Down, "j", "-"):
		v.speed = max(v.speed/2, slowest)
	case e.Is("n", "]"):
		v.jump(0)
	case e.Is("b", "["):
		v.jump(-1)
	case e.Is("?"):
		v.paused = true
		v.openKeys([]keyHelp{
			{"Space", "pause"}, {"←/→ or a click", "seek"}, {"↑/↓", "faster, slower"}, {"B/N", "last, next point"}, {"T", "another theme"}, {"Esc or Q", "back"},
		}, "")
	case e.Is("t"):
		v.look.Theme = config.Neighbour(v.look.ThemeNames(), v.look.Theme, 1)
	}
}

// jump goes to the start of the next point (0), or of this one (-1), or if that has only just begun, the one before.
func (v *viewer) jump(offset int) {
	from := v.at + time.Duration(offset)*time.Second
	next := slices.IndexFunc(v.replay.Rallies, func(r replay.Rally) bool { return r.From.Duration() > from })
	if next < 0 {
		next = len(v.replay.Rallies)
	}
	switch next += offset; {
	case next < 0:
		v.seek(0)
	case next < len(v.replay.Rallies):
		v.seek(v.replay.Rallies[next].From.Duration())
	}
}

func (v *viewer) Update() needs {
	n := v.still.Update()
	if !v.paused && !v.tooSmall() && v.at < v.length() {
		v.seek(v.at + time.Duration(float64(min(v.now.Sub(v.updated), longestViewerFrame))*v.speed))
		if !v.now.Before(v.due) { // counting from the last deadline, not from now, keeps the rate at 60
			if v.due = v.due.Add(viewerFrame); v.due.Before(v.now) {
				v.due = v.now.Add(viewerFrame)
			}
		}
		n.Wake = v.due
	}
	v.updated = v.now
	return n
}

func (v *viewer) Draw(area canvas.Rect) {
	c, row := &v.canvas, area.Row(area.H-1).Inset(1, 0)
	area.H--
	snapshot := v.replay.At(engine.TicksIn(v.at + time.Millisecond))
	v.court.Draw(c, area, &snapshot, &v.look)

	state := fmt.Sprintf("%gx", v.speed)
	if v.at == v.length() {
		state = "end"
	} else if v.paused {
		state = "paused"
	}
	bar := c.TextRight(c.Text(row, fmt.Sprintf("%-7s", state), headingText), fmt.Sprintf(" %s/%s", clock(v.at), clock(v.length())), mutedText)
	length := max(v.length(), 1)
	column := func(at time.Duration) canvas.Rect {
		return canvas.Rect{X: bar.X + int(at*time.Duration(bar.W-1)/length), Y: bar.Y, W: 1, H: 1}
	}
	played := bar
	played.W = column(v.at).Right() - bar.X
	c.Fill(bar, '─', canvas.Style{Ink: canvas.Line})
	for _, rally := range v.replay.Rallies {
		c.Fill(column(rally.To.Duration()), '•', mutedText)
	}
	c.Fill(played, '━', canvas.Style{Ink: canvas.Accent})
	for x := range bar.W {
		v.clickable(canvas.Rect{X: bar.X + x, Y: bar.Y, W: 1, H: 1}, func() { v.seek(length * time.Duration(x) / time.Duration(bar.W-1)) })
	}
}

func (v *viewer) Hints() []hint {
	return []hint{
		{"Space", "pause", terminal.Space}, {"Esc", "back", terminal.Esc}, {"←→", "seek", terminal.Right},
		{"↑", "faster", terminal.Up}, {"↓", "slower", terminal.Down}, {"B/N", "point", "n"}, {"T", "theme", "t"},
	}
}

func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
