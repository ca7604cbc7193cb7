package config

import (
	"fmt"
	"strings"
)

// TOML returns the settings as a commented file that reads back the same.
func (s Settings) TOML() string {
	var b strings.Builder
	b.WriteString("# Settings for pong. Flags beat this file, and this file beats the defaults.\n")
	inBindings := false
	for _, setting := range All() {
		switch {
		case !setting.Binding:
			fmt.Fprintf(&b, "\n# %s.\n# Use %s.\n", setting.Help, setting.Allowed(&s))
		case !inBindings:
			inBindings = true
			fmt.Fprintf(&b, "\n# Keys. One person playing alone has both players' keys.\n# Use %s.\n", setting.Allowed(&s))
		}
		fmt.Fprintln(&b, setting.Line(&s))
	}
	for _, theme := range s.ownThemes {
		fmt.Fprintf(&b, "\n[themes.%q]\nstars = %t\n", theme.Name, theme.Stars)
		for role, name := range roleNames() {
			fmt.Fprintf(&b, "%s = %q\n", name, formatColor(theme.Colors[role]))
		}
	}
	return b.String()
}
