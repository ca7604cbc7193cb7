package scene

import (
	"fmt"
	"time"

	"pong/tui/canvas"
	"pong/tui/job"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// statusEvery is how often a running command's status line may change, however fast it prints.
const statusEvery = 200 * time.Millisecond

// commandMonitor shows a running command on the top line, and says when it ends.
type commandMonitor struct {
	env     *Env
	command *job.Job
	status  job.Status
	due     time.Time
}

// While starts with the given scene, and follows a command above it.
func While(command *job.Job, first Start) Start {
	return func(env *Env) {
		env.Place.QuitLabel = "Back to the command"
		env.Host.AddMonitor(&commandMonitor{env: env, command: command})
		first(env)
	}
}

func (m *commandMonitor) Update() time.Time {
	host := m.env.Host
	if m.status.Ended {
		return time.Time{}
	}
	if host.Now().Before(m.due) {
		return m.due
	}
	m.status = m.command.Status()
	m.due = host.Now().Add(statusEvery)
	if m.status.WantsTerminal {
		host.Quit()
	}
	if m.status.Ended {
		m.announceEnd()
	}
	return m.due
}

func verdict(status job.Status) (string, canvas.Ink) {
	switch {
	case !status.Ended:
		return "RUNNING", canvas.Accent
	case status.Code == 0:
		return "PASSED", canvas.Good
	}
	return "FAILED", canvas.Bad
}

// announceEnd covers whatever is going on, which pauses a match.
func (m *commandMonitor) announceEnd() {
	host := m.env.Host
	d := &widget.Dialog{}
	d.Title, d.Ink = verdict(m.status)
	d.AddLine(m.status.Command, widget.Strong)
	d.AddLine(fmt.Sprintf("exit status %d after %s", m.status.Code, widget.Minutes(m.status.Elapsed)), widget.Muted)
	d.AddItem("Leave and see its output", "", host.Quit)
	d.AddItem("Finish the match first", "p", d.Close)
	d.Keys = m.env.ignoreSteeringBriefly()
	host.OpenDialog(d)
}

// ignoreSteeringBriefly returns the Keys of a dialog that opens by itself. For a moment the
// player is still steering, which must not move the selection.
func (env *Env) ignoreSteeringBriefly() func(terminal.Event) bool {
	until := env.Host.Now().Add(time.Second)
	return func(e terminal.Event) bool {
		_, _, steers := env.Player.Settings.Keys.ForKey(string(e.Key), string(e.Base))
		return steers && e.Kind == terminal.KeyDown && !e.Is(terminal.Enter) && env.Host.Now().Before(until)
	}
}

func (m *commandMonitor) DrawTopLine(s *widget.Surface, row canvas.Rect) bool {
	word, ink := verdict(m.status)
	row = s.Text(row, " "+word+" "+widget.Minutes(m.status.Elapsed)+" ", canvas.Style{Ink: ink, Bold: true, Reverse: true})
	name := row
	if m.status.LastLine != "" {
		name.W = row.W / 2
	}
	rest := s.Text(name, " "+m.status.Command, widget.Strong)
	rest.W = row.Right() - rest.X
	s.Text(rest, "  "+m.status.LastLine, widget.Muted)
	return true
}
