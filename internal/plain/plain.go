// Package plain turns text from outside, such as a name or a command's output,
// into text that is safe to show on a terminal or write to a log.
package plain

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v3/graphemes"
	"github.com/mattn/go-runewidth"
)

const zeroWidthJoiner = '\u200d' // holds emoji together

// Text returns s without control codes, direction overrides or invalid UTF-8.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == zeroWidthJoiner, unicode.IsGraphic(r) && r != unicode.ReplacementChar:
			return r
		}
		return -1
	}, s)
}

// Line returns Text(s), trimmed and cut to at most width cells.
func Line(s string, width int) string {
	// Marks take no cells, so bound the bytes too.
	s = strings.TrimSpace(Text(s[:min(len(s), 16*max(width, 0))]))
	return cells().Truncate(s, width, "")
}

// Width returns the number of cells that s takes.
func Width(s string) int { return cells().StringWidth(s) }

// WidthOfParts returns the cells that s takes in a terminal which joins no code points together.
func WidthOfParts(s string) (width int) {
	for _, r := range s {
		width += cells().RuneWidth(r)
	}
	return width
}

// FirstCharacter returns the start of s that shows as one character, however many code points that takes.
func FirstCharacter(s string) string { return graphemes.FromString(s).First() }

// cells ignores the locale, as tcell does: in an East Asian one, go-runewidth
// would call a half block two cells wide while tcell places it in one.
func cells() *runewidth.Condition { return &runewidth.Condition{StrictEmojiNeutral: true} }
