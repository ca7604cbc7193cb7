package plain

import "strings"

// Wrap breaks text into lines of at most width cells: at its own line ends, at spaces, and
// inside a word only if that is too long for a line. Spaces within a line are kept.
func Wrap(text string, width int) (lines []string) {
	for rest := range strings.SplitSeq(text, "\n") {
		for Width(rest) > width {
			var line string
			line, rest = breakLine(rest, width)
			lines = append(lines, line)
		}
		lines = append(lines, rest)
	}
	return lines
}

func breakLine(text string, width int) (line, rest string) {
	end := len(cells().Truncate(text, width, ""))
	if space := strings.LastIndexByte(text[:min(end+1, len(text))], ' '); space > 0 {
		end = space
	}
	if end == 0 { // Not even one character fits, but every line must take some of the text.
		end = len(FirstCharacter(text))
	}
	return strings.TrimRight(text[:end], " "), strings.TrimLeft(text[end:], " ")
}
