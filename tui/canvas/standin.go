package canvas

import "pong/tui/terminal"

// standIn is what shows in place of a character on a terminal that lacks it.
type standIn struct{ console, ascii rune }

// standIns has every character beyond ASCII that the game itself uses.
var standIns = map[rune]standIn{
	'╭': {'┌', '+'}, '╮': {'┐', '+'}, '╰': {'└', '+'}, '╯': {'┘', '+'}, '─': {'─', '-'}, '│': {'│', '|'},
	'┊': {'│', ':'}, '░': {'░', ':'}, '▒': {'▒', '%'}, '·': {'·', '.'}, '•': {'•', '*'}, '●': {'•', 'O'},
	'◆': {'♦', '#'}, '♥': {'♥', '*'}, '■': {'■', '#'}, '□': {'·', '.'}, '★': {'*', '*'}, '▸': {'>', '>'},
	'◂': {'<', '<'}, '‹': {'<', '<'}, '›': {'>', '>'}, '▲': {'▲', '^'}, '▼': {'▼', 'v'}, '◀': {'<', '<'},
	'▶': {'>', '>'}, '↑': {'↑', '^'}, '↓': {'↓', 'v'}, '←': {'←', '<'}, '→': {'→', '>'}, '━': {'─', '='},
	'█': {'█', '#'}, '▀': {'▀', '"'}, '▄': {'▄', ','}, '…': {'…', '.'}, '☆': {'·', '.'}, '○': {'o', 'o'}, '◇': {'o', 'o'},
}

// showable returns the character, or its stand-in if the terminal lacks it.
func (c *Canvas) showable(char rune) glyph {
	if char <= '~' || c.Charset == terminal.Unicode {
		return glyph(char)
	}
	replacement, known := standIns[char]
	if !known {
		replacement = standIn{console: char, ascii: '?'}
	}
	if c.Charset == terminal.HalfBlocks {
		return glyph(replacement.console)
	}
	return glyph(replacement.ascii)
}
