package scene

import (
	"fmt"
	"runtime"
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
	name := plain.Line(profile.Name, 24)
	if profile.Program != "" {
		name = plain.Line(profile.Program, 24) + ", with TERM=" + name
	}
	add("Terminal", name)
	add("Size", fmt.Sprintf("%dx%d", size.Cols, size.Rows))
	add("Colours", map[terminal.Depth]string{
		terminal.NoColor: "none", terminal.Colors8: "8", terminal.Colors16: "16", terminal.Colors256: "256", terminal.TrueColor: "24-bit",
	}[profile.Depth])
	add("Characters", map[terminal.Charset]string{
		terminal.ASCII: "ASCII", terminal.HalfBlocks: "UTF-8, half blocks only", terminal.Unicode: "UTF-8",
	}[profile.Charset])
	add("Key releases", map[terminal.Releases]string{
		terminal.NoReleases:      "no",
		terminal.X11Unproven:     "no, unless the X server sees a key that you hold",
		terminal.X11Releases:     "yes, from the X server",
		terminal.KittyReleases:   "yes, by the kitty protocol",
		terminal.WindowsReleases: "yes, from Windows",
	}[t.Releases()])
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
	guessing := !t.Releases().Work()
	inTmux := profile.IsProgram("tmux") || strings.HasPrefix(profile.Name, "tmux")
	multiplexed := inTmux || profile.IsProgram("zellij") || strings.HasPrefix(profile.Name, "screen")
	// macOS may offer accents for a held letter, where other systems repeat it.
	lettersMayNotRepeat := runtime.GOOS == "darwin" || profile.IsProgram("xterm.js", "iterm2")
	advise(guessing && !d.Settings().X11Keys, "Under X11, x11_keys = true gives exact keys in any terminal.")
	advise(guessing && multiplexed, "tmux, screen and zellij hide key releases: play outside them.")
	advise(guessing, "For exact keys use kitty, foot, Ghostty, Alacritty, iTerm2 or Windows Terminal. Here, try the mouse or --steering glide.")
	advise(guessing && lettersMayNotRepeat, "If a held letter does not repeat, steer with the arrows.")
	advise(inTmux && !d.lostFocus, "For a pause when you switch away, tmux needs: set -g focus-events on")
	advise(profile.Depth < terminal.Colors256, "For the full look, set TERM=xterm-256color and unset NO_COLOR.")
	advise(profile.Charset == terminal.ASCII, "For smooth blocks, use a UTF-8 locale such as LANG=C.UTF-8.")
	advise(size.Cols < 80 || size.Rows < 24, "A window of 80x24 or more looks best.")
	advise(len(lines) == 0, "Nothing to improve: this terminal has it all.")
	return lines
}
