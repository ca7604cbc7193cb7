package terminal

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// Depth is how many colours a terminal shows.
type Depth int

// The colour depths.
const (
	NoColor   Depth = 0
	Colors8   Depth = 8
	Colors16  Depth = 16
	Colors256 Depth = 256
	TrueColor Depth = 1 << 24
)

// Charset is which characters a terminal can draw.
type Charset uint8

// The character sets, each holding the one before.
const (
	ASCII      Charset = iota
	HalfBlocks         // UTF-8 in a small font, as on the Linux console
	Unicode            // with quadrants, eighth blocks and emoji
)

// Profile is what a terminal can show.
type Profile struct {
	Name       string // its TERM, as the user gave it
	Program    string // what it says that it is, such as "XTerm(379)", once it has answered
	Depth      Depth
	Charset    Charset
	hasSprites bool
	Console    bool // the Linux console, whose bright colours are for text only
}

// IsProgram reports whether the terminal has given one of the names, in any letter case.
func (p Profile) IsProgram(names ...string) bool {
	name, _, _ := strings.Cut(strings.ReplaceAll(p.Program, "(", " "), " ")
	return slices.Contains(names, strings.ToLower(name))
}

// drawsSprites goes by name, as several terminals claim the kitty graphics protocol and then draw wrongly.
func (p Profile) drawsSprites() bool {
	var major, minor, patch int
	_, _ = fmt.Sscanf(strings.TrimLeftFunc(p.Program, func(r rune) bool { return !unicode.IsDigit(r) }), "%d.%d.%d", &major, &minor, &patch)
	leaksOnEveryMove := slices.Compare([]int{major, minor, patch}, []int{1, 3, 1}) <= 0
	return p.Depth >= Colors256 && (p.IsProgram("kitty", "konsole") || p.IsProgram("ghostty") && !leaksOnEveryMove)
}

// learnProgram takes the terminal's own word over a TERM that is only a default. A wish for few colours or none stands.
func (p *Profile) learnProgram(program string) {
	p.Program = program
	switch {
	case p.Depth != Colors8 && p.Depth != Colors256:
	case p.IsProgram("kitty", "ghostty", "wezterm", "foot", "iterm2", "konsole", "contour", "vte", "xterm.js"):
		p.Depth = TrueColor
	case p.IsProgram("xterm", "tmux", "zellij"):
		p.Depth = Colors256
	}
	p.hasSprites = p.drawsSprites()
}

// Detect works out a profile from the player's environment, which over SSH is not
// this process's. It reads no terminfo: every terminal in use speaks the few ANSI
// sequences that the game needs, so an unknown name only means fewer colours.
func Detect(getenv func(string) string) (Profile, error) {
	p := Profile{Name: getenv("TERM")}
	name := strings.ToLower(p.Name)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	if name == "dumb" {
		return p, errors.New("TERM=dumb cannot move the cursor: use a real terminal, or set TERM=xterm-256color")
	}
	p.Console = has("linux")
	antique := has("vt1", "vt2", "vt3", "vt4", "vt5")
	colorterm := strings.ToLower(getenv("COLORTERM"))
	switch {
	case getenv("NO_COLOR") != "", antique, has("-mono"), strings.HasSuffix(name, "-m"):
		p.Depth = NoColor
	case p.Console, has("16color"):
		p.Depth = Colors16
	// GNU screen passes COLORTERM on from the terminal around it, but not the colours.
	case (colorterm == "truecolor" || colorterm == "24bit") && !strings.HasPrefix(name, "screen"),
		has("direct", "truecolor", "kitty", "ghostty", "wezterm", "alacritty", "foot", "iterm", "contour"),
		name == "" && runtime.GOOS == "windows":
		p.Depth = TrueColor
	case has("256"):
		p.Depth = Colors256
	case slices.Contains([]string{"xterm", "xterm-color", "screen", "tmux", "ansi", "rxvt"}, name):
		p.Depth = Colors8
	default:
		p.Depth = Colors16
	}

	locale := ""
	for _, variable := range []string{"LANG", "LC_CTYPE", "LC_ALL"} {
		if value := getenv(variable); value != "" {
			locale = strings.ToLower(strings.ReplaceAll(value, "-", ""))
		}
	}
	switch {
	// Containers and many SSH clients give no locale, and nearly all are UTF-8.
	// So are the locales that name no charset, such as en_IN.
	case locale == "c", locale == "posix", !strings.Contains(locale, "utf8") && (strings.Contains(locale, ".") || antique):
		p.Charset = ASCII
	case p.Console:
		p.Charset = HalfBlocks
	default:
		p.Charset = Unicode
	}
	return p, nil
}
