// Package font has the game's large letters, digits and icons, each five dots high.
// Half blocks draw the dots as squares, and sprites join them with round strokes.
package font

import (
	"strings"
	"sync"
	"unicode"
)

// Height is the rows of dots in every glyph.
const Height = 5

// Glyph is a character's rows, with # for a dot.
type Glyph [Height]string

// The icons.
const (
	Grow   = '↕'
	Shrink = '⇳'
	Multi  = '⁘'
	Shield = '⛉'
	Slow   = '⧖'
	Heart  = '♥'
)

var sheets = map[string]Glyph{
	"0123456789": {
		"### .#. ### ### #.# ### ### ### ### ###",
		"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
		"#.# .#. ### ### ### ### ### ..# ### ###",
		"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
		"### ### ### ### ..# ### ### ..# ### ###",
	},
	"ABCDEFGHIJKLM": {
		".#. ##. ### ##. ### ### #### #.# ### ..# #.# #.. #...#",
		"#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##",
		"### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#",
		"#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#",
		"#.# ##. ### ##. ### #.. #### #.# ### ### #.# ### #...#",
	},
	"NOPQRSTUVWXYZ": {
		"#..# ### ### ###. ### ### ### #.# #.# #...# #.# #.# ###",
		"##.# #.# #.# #.#. #.# #.. .#. #.# #.# #...# #.# #.# ..#",
		"#.## #.# ### #.#. ##. ### .#. #.# #.# #.#.# .#. ### .#.",
		"#..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..",
		"#..# ### #.. #### #.# ### .#. ### .#. #...# #.# .#. ###",
	},
	".: !-_%": {
		". . .. # ... ... #.#",
		". # .. # ... ... ..#",
		". . .. # ### ... .#.",
		". # .. . ... ... #..",
		"# . .. # ... ### #.#",
	},
	string([]rune{Grow, Shrink, Multi, Shield, Slow, Heart}): {
		"..#.. #...# ##... ##### ##### .#.#.",
		".#.#. .#.#. ##... #...# .#.#. #####",
		"..... ..... ..... #...# ..#.. #####",
		".#.#. .#.#. ...## .#.#. .#.#. .###.",
		"..#.. #...# ...## ..#.. ##### ..#..",
	},
}

var glyphs = sync.OnceValue(func() map[rune]Glyph {
	all := map[rune]Glyph{}
	for chars, sheet := range sheets {
		var rows [Height][]string
		for row := range rows {
			rows[row] = strings.Fields(sheet[row])
		}
		for i, char := range []rune(chars) {
			var glyph Glyph
			for row := range glyph {
				glyph[row] = rows[row][i]
			}
			all[char] = glyph
		}
	}
	return all
})

// Of returns a character's glyph, in upper case. It is empty if the font has none.
func Of(char rune) Glyph { return glyphs()[unicode.ToUpper(char)] }

// Width returns the glyph's columns of dots.
func (g Glyph) Width() int { return len(g[0]) }

// Has reports whether there is a dot at a place, which may be outside the glyph.
func (g Glyph) Has(col, row int) bool {
	return row >= 0 && row < Height && col >= 0 && col < g.Width() && g[row][col] == '#'
}

// Width returns the dots across a text, with one between letters, or 0 if the font lacks any of them.
func Width(text string) (dots int) {
	for _, char := range text {
		width := Of(char).Width()
		if width == 0 {
			return 0
		}
		dots += width + 1
	}
	return max(0, dots-1)
}
