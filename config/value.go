package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pong/internal/plain"
)

// value is how one field of Settings is read, checked and changed.
type value struct {
	Kind    string // what stands for a value in a usage line
	Allowed func(*Settings) string
	// Step moves to the next value (by is 1) or the previous (-1). Bindings have none.
	Step  func(s *Settings, by int)
	get   func(*Settings) any
	parse func(s *Settings, text string) bool
}

func number[T int | float64](field func(*Settings) *T, low, high, step T) value {
	kind := "a number"
	if _, whole := any(low).(int); whole {
		kind = "a whole number"
	}
	return value{
		Kind:    "N",
		Allowed: func(*Settings) string { return fmt.Sprintf("%s from %v to %v", kind, low, high) },
		Step: func(s *Settings, by int) {
			*field(s) = max(low, min(high, T(int(*field(s)/step)+by)*step))
		},
		get: func(s *Settings) any { return *field(s) },
		parse: func(s *Settings, text string) bool {
			n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			ok := err == nil && n >= float64(low) && n <= float64(high) && float64(T(n)) == n
			if ok {
				*field(s) = T(n)
			}
			return ok
		},
	}
}

func choice[T ~string](field func(*Settings) *T, options func(*Settings) []T) value {
	return value{
		Kind:    "NAME",
		Allowed: func(s *Settings) string { return List(options(s), "or") },
		Step:    func(s *Settings, by int) { *field(s) = Neighbour(options(s), *field(s), by) },
		get:     func(s *Settings) any { return *field(s) },
		parse: func(s *Settings, text string) bool {
			chosen := T(fold(text))
			ok := slices.Contains(options(s), chosen)
			if ok {
				*field(s) = chosen
			}
			return ok
		},
	}
}

func fixed[T any](options ...T) func(*Settings) []T {
	return func(*Settings) []T { return options }
}

// ParseSwitch reads the words that people use for true and false.
func ParseSwitch(text string) (on, ok bool) {
	on = slices.Contains([]string{"true", "on", "yes"}, fold(text))
	return on, on || slices.Contains([]string{"false", "off", "no"}, fold(text))
}

func toggle(field func(*Settings) *bool) value {
	return value{
		Allowed: func(*Settings) string { return "true or false" },
		Step:    func(s *Settings, _ int) { *field(s) = !*field(s) },
		get:     func(s *Settings) any { return *field(s) },
		parse: func(s *Settings, text string) bool {
			on, ok := ParseSwitch(text)
			if ok {
				*field(s) = on
			}
			return ok
		},
	}
}

func ball(field func(*Settings) *string) value {
	return value{
		Kind:    "LOOK",
		Allowed: func(*Settings) string { return "pixel, or one character or emoji" },
		Step: func(s *Settings, by int) {
			*field(s) = Neighbour([]string{PixelBall, "●", "O", "@", "◆", "🏐", "🎾", "⚽", "🍕"}, *field(s), by)
		},
		get: func(s *Settings) any { return *field(s) },
		parse: func(s *Settings, text string) bool {
			text = strings.Trim(text, " ")
			switch {
			case fold(text) == PixelBall:
				*field(s) = PixelBall
			case isCharacter(text):
				*field(s) = text
			default:
				return false
			}
			return true
		},
	}
}

// isCharacter reports whether text is one visible character, however many code points it takes.
func isCharacter(text string) bool {
	width := plain.Width(text)
	return len(text) <= 64 && plain.FirstCharacter(text) == text &&
		strings.TrimSpace(plain.Text(text)) == text && (width == 1 || width == 2)
}

// Neighbour returns the option after (by is 1) or before (-1) another, going round.
func Neighbour[T comparable](options []T, of T, by int) T {
	return options[(max(0, slices.Index(options, of))+by+len(options))%len(options)]
}

func fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// quote shows the user's text in a message: escaped, and cut if it is long.
func quote(text string) string { return fmt.Sprintf("%.40q", text) }

// List writes items as in "a, b or c".
func List[T ~string](items []T, conjunction string) string {
	var b strings.Builder
	for i, item := range items {
		switch i {
		case 0:
		case len(items) - 1:
			b.WriteString(" " + conjunction + " ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(string(item))
	}
	return b.String()
}
