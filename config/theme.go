package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// Role is a job that a colour does in a theme.
type Role uint8

// The roles. The four players' colours are in the order of engine's sides.
const (
	Background Role = iota
	Text
	Muted
	Line
	Ball
	Trail
	Accent
	Player1
	Player2
	Player3
	Player4

	Roles // the number of roles
)

func roleNames() []string {
	return []string{"background", "text", "muted", "line", "ball", "trail", "accent", "player1", "player2", "player3", "player4"}
}

// Theme is a set of colours. Each is RGB, one of the terminal's sixteen, or the terminal's default.
type Theme struct {
	Name   string
	Colors [Roles]tcell.Color
	Stars  bool
}

func builtinThemes() []Theme {
	theme := func(name, colors string) Theme {
		t := Theme{Name: name, Stars: name == "space"}
		for role, text := range strings.Fields(colors) {
			t.Colors[role], _ = parseColor(text)
		}
		return t
	}
	// What moves is coloured from xterm's 256, which take half the bytes of other colours.
	return []Theme{
		//                 back    text    muted   line    ball    trail   accent  player1 player2 player3 player4
		theme("neon", "    #0b0b1e #e4e4f4 #8c8cb4 #3a3470 #ffffff #875fd7 #ffd75f #00d7ff #ff5faf #ffaf00 #5fff5f"),
		theme("classic", " #000000 #ffffff #9e9e9e #626262 #ffffff #6c6c6c #ffffff #e4e4e4 #e4e4e4 #e4e4e4 #e4e4e4"),
		theme("space", "   #040816 #d8e2f8 #8494bc #243460 #ffffd7 #d75f00 #ffaf5f #5fafff #ff875f #af87ff #5fd7af"),
		theme("phosphor", "#021206 #66ff80 #34a846 #14521e #d7ffd7 #008700 #87ff5f #00d700 #afff5f #00d7af #5faf5f"),
		theme("light", "   #faf6ec #262626 #66625a #c8c0ac #080808 #a8a8a8 #af5f00 #005fd7 #d7005f #8700af #00875f"),
		// Blue against orange, and steps of lightness, survive every common kind of colour blindness.
		theme("colorblind", "#101418 #f2f2f2 #9ca4ac #444c56 #ffffff #767676 #ffff5f #5fafff #ffaf00 #ffff87 #d787af"),
		// Blue, red and magenta are the terminal colours that show on both black and white.
		theme("terminal", "default default default default default default default brightblue brightred magenta default"),
	}
}

// Themes returns the themes to choose from. One of the user's own replaces a built-in one of its name.
func (s *Settings) Themes() []Theme {
	builtin := slices.DeleteFunc(builtinThemes(), func(t Theme) bool {
		_, replaced := findTheme(s.ownThemes, t.Name)
		return replaced
	})
	return append(builtin, s.ownThemes...)
}

// ChosenTheme returns the theme that the settings name.
func (s *Settings) ChosenTheme() Theme {
	theme, _ := findTheme(s.Themes(), s.Theme)
	return theme
}

// ThemeNames returns the names of the themes to choose from.
func (s *Settings) ThemeNames() []string { return themeNames(s.Themes()) }

func themeNames(themes []Theme) (names []string) {
	for _, theme := range themes {
		names = append(names, theme.Name)
	}
	return names
}

func findTheme(themes []Theme, name string) (Theme, bool) {
	if i := slices.IndexFunc(themes, func(t Theme) bool { return t.Name == name }); i >= 0 {
		return themes[i], true
	}
	return Theme{}, false
}

// parseTheme reads one [themes.NAME] table.
func parseTheme(name string, table map[string]string) (Theme, error) {
	if !regexp.MustCompile(`^[\pL\pN_-]{1,20}$`).MatchString(name) {
		return Theme{}, fmt.Errorf("theme %s: a name is 1 to 20 letters, digits, - or _", quote(name))
	}
	var found bool
	theme := builtinThemes()[0]
	if base, given := table["base"]; given {
		theme, found = findTheme(builtinThemes(), fold(base))
		if !found {
			return theme, fmt.Errorf("themes.%s.base: %s is not allowed: use %s", name, quote(base), List(themeNames(builtinThemes()), "or"))
		}
	}
	theme.Name = name
	for _, key := range slices.Sorted(maps.Keys(table)) {
		text, role := table[key], slices.Index(roleNames(), key)
		switch {
		case key == "base":
		case key == "stars":
			if !toggle(func(*Settings) *bool { return &theme.Stars }).parse(nil, text) {
				return theme, fmt.Errorf("themes.%s.stars: %s is not allowed: use true or false", name, quote(text))
			}
		case role < 0:
			return theme, fmt.Errorf("themes.%s: unknown key %s: the keys are base, stars, %s", name, quote(key), List(roleNames(), "and"))
		default:
			theme.Colors[role], found = parseColor(text)
			if !found {
				return theme, fmt.Errorf(`themes.%s.%s: %s is not allowed: use "#rrggbb", default, %s`, name, key, quote(text), List(terminalColors(), "or"))
			}
		}
	}
	return theme, nil
}

func terminalColors() []string {
	return strings.Fields(`black red green yellow blue magenta cyan white
		brightblack brightred brightgreen brightyellow brightblue brightmagenta brightcyan brightwhite`)
}

func parseColor(text string) (tcell.Color, bool) {
	text = fold(text)
	if strings.HasPrefix(text, "#") {
		color := tcell.GetColor(text)
		return color, color.IsRGB()
	}
	if i := slices.Index(terminalColors(), text); i >= 0 {
		return tcell.PaletteColor(i), true
	}
	return tcell.ColorDefault, text == "default"
}

func formatColor(color tcell.Color) string {
	switch {
	case color.IsRGB():
		return strings.ToLower(color.CSS())
	case color.Valid():
		return terminalColors()[color-tcell.ColorValid]
	}
	return "default"
}
