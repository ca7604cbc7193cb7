package scene

import (
	"fmt"
	"time"

	"pong/tui/canvas"
	"pong/tui/job"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// statusEvery is how often the job is looked at, and so how often its line can change, however fast it prints.
const statusEvery = 100 * time.Millisecond

// jobMonitor shows a running job on the top line, gives it the terminal when that is wanted, and says when it ends.
type jobMonitor struct {
	env      *Env
	job      *job.Job
	stopSelf func()

	status    job.Status
	due       time.Time
	dismissed bool // The player has come back to the game although the job wants the terminal.

	lastSteeringKey terminal.Key
	lastSteeredAt   time.Time
}

// While starts with the given scene, and follows a job above it. When the session
// ends, the job may still have to be shown. stopSelf does what Ctrl-Z does to our own process.
func While(running *job.Job, stopSelf func(), first Start) Start {
	return func(env *Env) {
		m := &jobMonitor{env: env, job: running, stopSelf: stopSelf}
		env.Place.QuitLabel = "Back to the command"
		env.Place.Quit = func(*Env) { m.show(job.ForKey) }
		env.Host.AddMonitor(m)
		first(env)
	}
}

func (m *jobMonitor) Handle(e terminal.Event) (taken bool) {
	switch {
	case e.Is(terminal.FlipKey):
		m.show(job.ForKey)
	case e.Is(terminal.CtrlC):
		m.show(job.ForInterrupt)
	case e.Is(terminal.CtrlBackslash):
		m.show(job.ForQuit)
	case e.Is(terminal.CtrlZ) && !m.job.HasEnded():
		m.show(job.ForSuspend)
	default:
		if m.env.isSteering(e) {
			m.lastSteeringKey = e.Key
			m.lastSteeredAt = m.env.Host.Now()
		}
		return false
	}
	return true
}

func (m *jobMonitor) Update() time.Time {
	now := m.env.Host.Now()
	if m.status.Ended {
		return time.Time{}
	}
	if now.Before(m.due) && !m.job.TakeUrgent() {
		return m.due
	}
	wasHeldUp := m.status.HeldUp != nil
	m.status = m.job.Status()
	m.due = now.Add(statusEvery)
	m.dismissed = m.dismissed && m.status.WantsTerminal
	switch {
	case m.status.Ended:
		m.announceEnd()
	case m.status.AwaitsAnswer:
		m.show(job.ForQuestion)
	case m.status.WantsTerminal && !m.dismissed:
		m.show(job.ForPrompt)
	case m.status.HeldUp != nil && !wasHeldUp:
		m.env.Host.Say("the command is held up until you look at it, as its output cannot be kept: " + m.status.HeldUp.Error())
	}
	return m.due
}

// show gives the terminal to the job, and returns when the game has it again or the session is over.
func (m *jobMonitor) show(reason job.Reason) {
	host := m.env.Host
	if m.job.HasEnded() {
		host.Quit()
		return
	}
	showing := job.Showing{Reason: reason, StopSelf: m.stopSelf}
	wasPlaying := host.Dialog() == nil
	var outcome job.Outcome
	host.Suspend(func() (comeBack bool) {
		showing.Steering = job.NewSteeringGuard(m.env.isSteering, m.lastSteeringKey, m.lastSteeredAt)
		outcome = m.job.Show(showing)
		return outcome != job.Ended
	})
	m.status.WantsTerminal = m.job.Status().WantsTerminal
	m.dismissed = m.status.WantsTerminal
	if pause := host.Dialog(); outcome == job.Answered && wasPlaying && pause != nil {
		pause.Close() // The player never left, so they need not resume.
	}
}

func verdict(status job.Status) (string, canvas.Ink) {
	switch {
	case status.Ended && !status.Exit.Known:
		return "ENDED", canvas.Accent
	case status.Ended && status.Exit.Code == 0:
		return "PASSED", canvas.Good
	case status.Ended:
		return "FAILED", canvas.Bad
	case status.HeldUp != nil:
		return "HELD UP", canvas.Bad
	case status.WantsTerminal:
		return "WAITING", canvas.Accent
	}
	return "RUNNING", canvas.Accent
}

func (m *jobMonitor) announceEnd() {
	d := &widget.Dialog{}
	d.Title, d.Ink = verdict(m.status)
	how := "ended"
	if m.status.Exit.Known {
		how = fmt.Sprint("exit status ", m.status.Exit.Code)
	}
	d.AddLine(m.status.Name, widget.Strong)
	d.AddLine(how+" after "+widget.Minutes(m.status.Elapsed), widget.Muted)
	leave := "Leave"
	if m.status.LastLine != "" {
		leave = "Leave and see its output"
	}
	d.AddItem(leave, "", m.env.Host.Quit)
	d.AddItem("Finish the match first", "p", d.Close)
	m.env.alert(d, m.status.Name)
}

func (m *jobMonitor) DrawTopLine(s *widget.Surface, row canvas.Rect) bool {
	const roomForHint = 60
	word, ink := verdict(m.status)
	row = s.Badge(row, word+" "+widget.Minutes(m.status.Elapsed), ink)
	if row.W >= roomForHint {
		whole := row
		row = s.TextRight(row, " show ", widget.Muted)
		row = s.TextRight(row, " Ctrl-]", widget.Strong)
		s.OnClick(canvas.Rect{X: row.Right(), Y: row.Y, W: whole.W - row.W, H: 1}, func() { m.show(job.ForKey) })
	}
	detail := m.status.LastLine
	if m.status.HeldUp != nil {
		detail = "nowhere to keep its output"
	}
	name := row
	if detail != "" {
		name.W = row.W / 2
	}
	rest := s.Text(name, " "+m.status.Name, widget.Strong)
	rest.W = row.Right() - rest.X
	s.Text(rest, "  "+detail, widget.Muted)
	return true
}
