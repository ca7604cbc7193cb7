package tui

import (
	"fmt"
	"time"

	"pong/tui/canvas"
	"pong/tui/job"
	"pong/tui/terminal"
)

// statusEvery is how often a running command's status line may change, however fast it prints.
const statusEvery = 200 * time.Millisecond

// Command is the command that is being waited for.
type Command interface{ Status() job.Status }

// commandBanner is what the top line last said of the command.
type commandBanner struct {
	status job.Status
	due    time.Time
}

// followCommand keeps the status fresh, and returns when to look again.
func (s *Session) followCommand() time.Time {
	b := &s.banner
	if s.Command == nil || b.status.Ended {
		return time.Time{}
	}
	if s.now.Before(b.due) {
		return b.due
	}
	b.status, b.due = s.Command.Status(), s.now.Add(statusEvery)
	if b.status.WantsTerminal {
		s.quit()
	}
	if b.status.Ended {
		s.announceEnd(b.status)
	}
	return b.due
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
func (s *Session) announceEnd(status job.Status) {
	d := &dialog{lines: []line{{status.Command, strongText}, {fmt.Sprintf("exit status %d after %s", status.Code, clock(status.Elapsed)), mutedText}}}
	d.title, d.ink = verdict(status)
	d.items = []item{{label: "Leave and see its output", do: s.quit}, {label: "Finish the match first", key: "p", do: s.closeDialog}}
	// For a moment the player is still steering, which must not move the selection.
	d.keys = s.isSteering
	s.open(d)
}

func (s *Session) drawCommand(row canvas.Rect) bool {
	if s.Command == nil {
		return false
	}
	c, status := &s.canvas, &s.banner.status
	word, ink := verdict(*status)
	row = c.Text(row, " "+word+" "+clock(status.Elapsed)+" ", canvas.Style{Ink: ink, Bold: true, Reverse: true})
	name := row
	if status.LastLine != "" {
		name.W = row.W / 2
	}
	rest := c.Text(name, " "+status.Command, strongText)
	rest.W = row.Right() - rest.X
	c.Text(rest, "  "+status.LastLine, mutedText)
	return true
}

func (s *Session) quitLabel() string {
	if s.Command != nil {
		return "Back to the command"
	}
	return "Quit"
}

func (s *Session) isSteering(e terminal.Event) bool {
	_, _, bound := s.Settings.Keys.Find(string(e.Key))
	return bound && e.Kind == terminal.KeyDown && !e.Is(terminal.Enter) && s.now.Before(s.banner.due.Add(time.Second))
}
