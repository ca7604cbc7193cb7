package scene

import (
	"fmt"
	"slices"
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/engine/replay"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/terminal"
	"pong/tui/widget"
)

const (
	slowMotion         = 0.25
	slowest, quickest  = 0.125, 8
	seekStep           = 5 * time.Second
	longestViewerFrame = time.Second / 4 // After a stall, it goes on from where it was.
)

// viewer plays a replay.
type viewer struct {
	Base
	replay *replay.Replay
	court  *court.Renderer
	look   config.Settings // Its theme can change without touching the player's.
	leave  func()

	position  time.Duration
	speed     float64
	paused    bool
	updatedAt time.Time
	frameDue  time.Time
}

// Watch shows a replay, and ends the session when it is closed.
func Watch(r *replay.Replay) Start {
	return func(env *Env) { env.Host.Show(newViewer(env, r, env.Host.Quit)) }
}

// OpenReplay reads a stored replay, and shows it over the current scene unless the player has left that meanwhile.
func (env *Env) OpenReplay(read func(id uint64) (*replay.Replay, error), id uint64, caption string) {
	asker := env.Host.Top()
	env.Host.Async(func() func() {
		recorded, err := read(id)
		if env.Mailbox.WarnIf("cannot open the replay", err) {
			return nil
		}
		return func() {
			if env.Host.Top() != asker {
				return
			}
			env.Host.Push(newViewer(env, recorded, env.Host.Pop))
			if caption != "" {
				env.Host.Say(caption)
			}
		}
	})
}

func newViewer(env *Env, r *replay.Replay, leave func()) *viewer {
	return &viewer{Env: env, replay: r, court: court.ForReplay(r), look: env.Player.Settings, leave: leave, speed: 1, updatedAt: env.Host.Now()}
}

func (v *viewer) Settings() *config.Settings { return &v.look }
func (v *viewer) length() time.Duration      { return v.replay.Length().Duration() }
func (v *viewer) seek(to time.Duration)      { v.position = max(0, min(to, v.length())) }

func (v *viewer) Handle(e terminal.Event) {
	switch {
	case e.Is(terminal.Esc, "q"):
		v.leave()
	case e.Is(terminal.Space, terminal.Enter, "p"):
		v.playOrPause()
	case e.Is(terminal.Left, "h"):
		v.seek(v.position - seekStep)
	case e.Is(terminal.Right, "l"):
		v.seek(v.position + seekStep)
	case e.Is(terminal.Home):
		v.seek(0)
	case e.Is(terminal.End):
		v.seek(v.length())
	case e.Is(terminal.Up, "k", "+"):
		v.speed = min(v.speed*2, quickest)
	case e.Is(terminal.Down, "j", "-"):
		v.speed = max(v.speed/2, slowest)
	case e.Is("n", "]"):
		v.nextPoint()
	case e.Is("b", "["):
		v.previousPoint()
	case e.Is("g"):
		v.Env.HandleSwitch(e)
		v.look.Graphics = v.Env.Player.Settings.Graphics
	case e.Is("t"):
		v.look.Theme = config.Neighbour(v.look.ThemeNames(), v.look.Theme, 1)
	case e.Is("?"):
		v.paused = true
		v.Env.OpenKeyTable([]KeyHelp{
			{"Space", "pause"}, {"←/→ or a click", "seek"}, {"↑/↓", "faster, slower"},
			{"B/N", "last, next point"}, {"T, G", "theme, graphics"}, {"Esc or Q", "back"},
		}, "")
	}
}

func (v *viewer) playOrPause() {
	v.updatedAt = v.Env.Host.Now()
	v.paused = !v.paused
	if v.position == v.length() {
		v.position = 0
		v.paused = false
	}
}

func (v *viewer) nextPoint() {
	for _, rally := range v.replay.Rallies {
		if rally.From.Duration() > v.position {
			v.seek(rally.From.Duration())
			return
		}
	}
}

// previousPoint goes to the start of this point, or if that has only just begun, of the one before.
func (v *viewer) previousPoint() {
	for _, rally := range slices.Backward(v.replay.Rallies) {
		if rally.From.Duration() <= v.position-time.Second {
			v.seek(rally.From.Duration())
			return
		}
	}
	v.seek(0)
}

func (v *viewer) Update() tui.Needs {
	now := v.Env.Host.Now()
	elapsed := min(now.Sub(v.updatedAt), longestViewerFrame)
	v.updatedAt = now
	needs := v.Base.Update()
	if v.paused || v.Env.Host.TooSmall() || v.position == v.length() {
		return needs
	}
	v.seek(v.position + time.Duration(float64(elapsed)*v.speed))
	if !now.Before(v.frameDue) { // Counting from the last deadline, and not from now, keeps the rate at 60.
		v.frameDue = v.frameDue.Add(match.FrameTime)
	}
	if v.frameDue.Before(now) {
		v.frameDue = now.Add(match.FrameTime)
	}
	needs.Wake = v.frameDue
	return needs
}

func (v *viewer) Draw(s *widget.Surface, area canvas.Rect) {
	row := area.Row(area.H-1).Inset(1, 0)
	area.H--
	snapshot := v.replay.At(engine.TicksIn(v.position + time.Millisecond))
	v.court.NoDialog = snapshot.Phase == engine.Over
	v.court.Draw(&s.Canvas, area, &snapshot, &v.look)

	state := fmt.Sprintf("%gx", v.speed)
	if v.position == v.length() {
		state = "end"
	} else if v.paused {
		state = "paused"
	}
	row = s.Text(row, fmt.Sprintf("%-7s", state), widget.Heading)
	row = s.TextRight(row, fmt.Sprintf(" %s/%s", widget.Minutes(v.position), widget.Minutes(v.length())), widget.Muted)
	v.drawBar(s, row)
}

func (v *viewer) drawBar(s *widget.Surface, bar canvas.Rect) {
	length, lastColumn := max(v.length(), 1), time.Duration(bar.W-1)
	columnOf := func(at time.Duration) int { return int(at * lastColumn / length) }
	s.Fill(bar, '─', canvas.Style{Ink: canvas.Line})
	for _, rally := range v.replay.Rallies {
		s.Put(bar.X+columnOf(rally.To.Duration()), bar.Y, '•', widget.Muted)
	}
	played := bar
	played.W = columnOf(v.position) + 1
	s.Fill(played, '━', canvas.Style{Ink: canvas.Accent})
	for column := range bar.W {
		s.OnClick(canvas.Rect{X: bar.X + column, Y: bar.Y, W: 1, H: 1}, func() { v.seek(length * time.Duration(column) / lastColumn) })
	}
}

func (v *viewer) Hints() []widget.Hint {
	space := "pause"
	if v.paused || v.position == v.length() {
		space = "play"
	}
	return []widget.Hint{
		widget.KeyHint(terminal.Space, space), widget.KeyHint(terminal.Esc, "back"), {Label: "←→", Text: "seek", Key: terminal.Right},
		widget.KeyHint(terminal.Up, "faster"), widget.KeyHint(terminal.Down, "slower"), {Label: "B/N", Text: "point", Key: "n"}, widget.KeyHint("t", "theme"),
	}
}
