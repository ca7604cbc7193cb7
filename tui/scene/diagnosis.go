package scene

import (
	"fmt"
	"strings"
	"time"

	"pong/internal/plain"
	"pong/tui/terminal"
)

// findings returns a table of what the terminal can do.
func (d *doctor) findings() (lines []string) {
	add := func(what, finding string) { lines = append(lines, fmt.Sprintf("%-14s%s", what, finding)) }
	t := d.Env.Host.Terminal()
	profile, size := t.Profile(), t.Size()
	add("Terminal", plain.Line(profile.Name, 24))
	add("Size", fmt.Sprintf("%dx%d", size.Cols, size.Rows))
	add("Colours", map[terminal.Depth]string{
		terminal.NoColor: "none", terminal.Colors8: "8", terminal.Colors16: "16", terminal.Colors256: "256", terminal.TrueColor: "24-bit",
	}[profile.Depth])
	add("Characters", map[terminal.Charset]string{
		terminal.ASCII: "ASCII", terminal.HalfBlocks: "UTF-8, half blocks only", terminal.Unicode: "UTF-8",
	}[profile.Charset])
	add("Key releases", map[bool]string{true: "yes", false: "no"}[t.HasReleases()])
	add("Mouse", d.mouse)
	if repeat := d.Env.keyRepeat; repeat.Delay > 0 {
		add("Key repeat", fmt.Sprintf("after %d ms, %d a second", repeat.Delay.Milliseconds(), time.Second/repeat.Interval))
	}
	return lines
}

// advice returns what would improve play here.
func (d *doctor) advice() (lines []string) {
	advise := func(needed bool, text string) {
		if needed {
			lines = append(lines, text)
		}
	}
	t := d.Env.Host.Terminal()
	profile, size := t.Profile(), t.Size()
	multiplexed := strings.HasPrefix(profile.Name, "tmux") || strings.HasPrefix(profile.Name, "screen")
	advise(!t.HasReleases() && multiplexed, "tmux and screen hide key releases: play outside them.")
	advise(!t.HasReleases(), "For exact keys use kitty, foot, Ghostty, Alacritty, iTerm2 or Windows Terminal. Here, try the mouse or --steering glide.")
	advise(profile.Depth < terminal.Colors256, "For the full look, set TERM=xterm-256color and unset NO_COLOR.")
	advise(profile.Charset == terminal.ASCII, "For smooth blocks, use a UTF-8 locale such as LANG=C.UTF-8.")
	advise(size.Cols < 80 || size.Rows < 24, "A window of 80x24 or more looks best.")
	advise(len(lines) == 0, "Nothing to improve: this terminal has it all.")
	return lines
}
