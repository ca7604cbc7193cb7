package scene

import (
	"fmt"
	"slices"
	"strings"

	"pong/internal/plain"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/steer"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// doctor says what the terminal can do, and shows keys and the mouse as the game hears them.
type doctor struct {
	Base
	report *[]string

	held      []terminal.Event
	lastKey   string
	mouse     string
	sawMotion bool
	lostFocus bool
	controls  steer.Controls // It steers nothing, and only learns the keyboard's repeat.
}

// Doctor shows the terminal test, and leaves its findings in report.
func Doctor(report *[]string) Start {
	return func(env *Env) {
		env.Host.Show(&doctor{Env: env, report: report, mouse: "not seen: move it, or click"})
	}
}

func (d *doctor) Handle(e terminal.Event) {
	const mostShown = 10
	sameKey := func(held terminal.Event) bool { return held.Code == e.Code }
	switch {
	case e.Is(terminal.Esc, "q"):
		d.Env.Host.Quit()
	case e.Kind == terminal.KeyUp:
		d.held = slices.DeleteFunc(d.held, sameKey)
		d.lastKey = widget.KeyLabel(e.Key) + " released"
	case e.Kind == terminal.KeyDown:
		d.lastKey = widget.KeyLabel(e.Key) + " pressed"
		d.controls.Press(d.Env.Host.Now(), steer.Forward, 1, &d.Env.keyRepeat)
		if e.Code != 0 && len(d.held) < mostShown && !slices.ContainsFunc(d.held, sameKey) {
			d.held = append(d.held, e)
		}
	case e.Kind == terminal.Motion:
		d.mouse = fmt.Sprintf("yes, with motion (at %d,%d)", e.X+1, e.Y+1)
		d.sawMotion = true
	case e.Kind == terminal.Click && !d.sawMotion:
		d.mouse = "clicks, but no motion seen"
	}
}

func (d *doctor) Interrupt() {
	d.held = nil
	d.lostFocus = true
}

func (d *doctor) Update() tui.Needs { return tui.Needs{Reporting: terminal.Everything} }

func (d *doctor) Hints() []widget.Hint {
	return []widget.Hint{widget.KeyHint(terminal.Esc, "finish, and print the advice")}
}

func (d *doctor) Close() { *d.report = slices.Concat(d.findings(), []string{""}, d.advice()) }

func (d *doctor) Draw(s *widget.Surface, area canvas.Rect) {
	area = area.Centered(72, 21).Inset(1, 0)
	write := func(text string, style canvas.Style) {
		for _, line := range plain.Wrap(text, area.W) {
			if area.H > 0 {
				s.Text(area, line, style)
				area = area.Below(1)
			}
		}
	}
	write("PONG DOCTOR", widget.Heading)
	write(strings.Join(d.findings(), "\n"), widget.Plain)
	write("\nHold a key or two:  "+d.lastKey, widget.Heading)
	row := area.Row(0)
	for _, e := range d.held {
		row = s.Text(row, " "+widget.KeyLabel(e.Key)+" ", widget.Chosen)
		row = s.Text(row, " ", widget.Plain)
	}
	write("\n\n"+strings.Join(d.advice(), "\n"), widget.Muted)
}
