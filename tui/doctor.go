package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pong/internal/plain"
	"pong/tui/canvas"
	"pong/tui/steer"
	"pong/tui/terminal"
)

// doctor says what the terminal can do, and shows keys and the mouse as the game hears them.
type doctor struct {
	still
	report  *[]string
	held    []terminal.Event
	last    string
	mouse   string
	moved   bool
	learner steer.Paddle
}

// Doctor starts with the terminal test, and leaves its findings in report.
func Doctor(report *[]string) Start {
	return func(s *Session) {
		s.show(&doctor{still: still{s}, report: report, mouse: "not seen: move it, or click"})
	}
}

func (d *doctor) Handle(e terminal.Event) {
	sameKey := func(held terminal.Event) bool { return held.Code == e.Code }
	switch {
	case e.Is(terminal.Esc, "q"):
		d.quit()
	case e.Kind == terminal.KeyUp:
		d.held, d.last = slices.DeleteFunc(d.held, sameKey), keyLabel(string(e.Key))+" released"
	case e.Kind == terminal.KeyDown:
		d.last = keyLabel(string(e.Key)) + " pressed"
		d.learner.Press(d.now, steer.Forward, 1, &d.repeat)
		if e.Code != 0 && len(d.held) < 10 && !slices.ContainsFunc(d.held, sameKey) {
			d.held = append(d.held, e)
		}
	case e.Kind == terminal.Motion:
		d.mouse, d.moved = fmt.Sprintf("yes, with motion (at %d,%d)", e.X+1, e.Y+1), true
	case e.Kind == terminal.Click && !d.moved:
		d.mouse = "clicks, but no motion seen"
	}
}

func (d *doctor) Interrupt()    { d.held = nil }
func (d *doctor) Update() needs { return needs{Reporting: terminal.Everything} }
func (d *doctor) Hints() []hint { return []hint{{"Esc", "finish, and print the advice", terminal.Esc}} }

func (d *doctor) Close() {
	findings, advice := d.examine()
	*d.report = append(append(findings, ""), advice...)
}

func (d *doctor) examine() (findings, advice []string) {
	t, size := d.term, d.term.Size()
	find := func(what, finding string) { findings = append(findings, fmt.Sprintf("%-14s%s", what, finding)) }
	advise := func(needed bool, text string) {
		if needed {
			advice = append(advice, text)
		}
	}
	find("Terminal", plain.Line(t.Name, 24))
	find("Size", fmt.Sprintf("%dx%d", size.Cols, size.Rows))
	find("Colours", map[terminal.Depth]string{
		terminal.NoColor: "none", terminal.Colors8: "8", terminal.Colors16: "16", terminal.Colors256: "256", terminal.TrueColor: "24-bit",
	}[t.Depth])
	find("Characters", [...]string{"ASCII", "UTF-8, half blocks only", "UTF-8"}[t.Charset])
	find("Key releases", map[bool]string{true: "yes", false: "no"}[t.HasReleases()])
	find("Mouse", d.mouse)
	if r := d.repeat; r.Delay > 0 {
		find("Key repeat", fmt.Sprintf("after %d ms, %d a second", r.Delay.Milliseconds(), time.Second/r.Interval))
	}

	multiplexed := strings.HasPrefix(t.Name, "tmux") || strings.HasPrefix(t.Name, "screen")
	advise(!t.HasReleases() && multiplexed, "tmux and screen hide key releases: play outside them.")
	advise(!t.HasReleases(), "For exact keys use kitty, foot, Ghostty, Alacritty, iTerm2 or Windows Terminal. Here, try the mouse or --steering glide.")
	advise(t.Depth < terminal.Colors256, "For the full look, set TERM=xterm-256color and unset NO_COLOR.")
	advise(t.Charset == terminal.ASCII, "For smooth blocks, use a UTF-8 locale such as LANG=C.UTF-8.")
	advise(size.Cols < 80 || size.Rows < 24, "A window of 80x24 or more looks best.")
	advise(len(advice) == 0, "Nothing to improve: this terminal has it all.")
	return findings, advice
}

func (d *doctor) Draw(area canvas.Rect) {
	c := &d.canvas
	area = area.Centered(72, 21).Inset(1, 0)
	write := func(text string, style canvas.Style) {
		for _, l := range wrap(text, area.W) {
			if area.H > 0 {
				c.Text(area, l, style)
				area = below(area, 1)
			}
		}
	}
	findings, advice := d.examine()
	write("PONG DOCTOR", headingText)
	write(strings.Join(findings, "\n"), plainText)
	write("\nHold a key or two:  "+d.last, headingText)
	keys := area.Row(0)
	for _, e := range d.held {
		keys = c.Text(c.Text(keys, " "+keyLabel(string(e.Key))+" ", chosenText), " ", plainText)
	}
	write("\n\n"+strings.Join(advice, "\n"), mutedText)
}
