package canvas

import (
	"slices"
	"unicode/utf8"

	"pong/internal/plain"
	"pong/tui/terminal"
)

// Text writes on the first row of r, cut to fit, and returns the rest of the row.
// Whatever the text holds, no control code reaches a cell.
func (c *Canvas) Text(r Rect, text string, style Style) Rect {
	start, end := r.X, min(r.Right(), c.W)
	if r.Y < 0 || r.Y >= c.H {
		return r
	}
	for text != "" {
		// Most text is ASCII that is followed by more, which needs no looking up.
		if len(text) > 1 && text[0] >= ' ' && text[0] <= '~' && text[1] <= '~' && r.X >= 0 && r.X < end {
			c.set(r.X, r.Y, Cell{glyph(text[0]), style})
			text = text[1:]
			r.X++
			r.W--
			continue
		}
		var g glyph
		var width int
		g, width, text = c.firstGlyph(text)
		if r.X+width > end {
			if r.X > start+3 {
				c.Put(r.X-1, r.Y, '…', style)
			}
			break
		}
		if r.X >= 0 && width > 0 {
			c.set(r.X+width-1, r.Y, Cell{})
			c.set(r.X, r.Y, Cell{g, style})
			if width > 1 {
				c.write(r.X+1, r.Y, Cell{glyph: wideTail})
			}
		}
		r.X += width
		r.W -= width
	}
	c.uncover(Rect{start, r.Y, r.X - start, 1})
	return r
}

// Center writes text in the middle of the first row of r.
func (c *Canvas) Center(r Rect, text string, style Style) {
	c.Text(r.Row(0).Centered(Width(text), 1), text, style)
}

// TextRight writes text at the end of the first row of r, and returns the row before it.
func (c *Canvas) TextRight(r Rect, text string, style Style) Rect {
	width := min(Width(text), r.W)
	c.Text(Rect{r.Right() - width, r.Y, width, 1}, text, style)
	r.W -= width
	return r
}

// Width returns the cells that text takes.
func Width(text string) (width int) {
	for _, char := range text {
		width++
		if !isSimple(char) {
			return plain.Width(text)
		}
	}
	return width
}

// isSimple knows the characters that nearly every frame is made of, to save looking
// them up: ASCII, arrows, lines and shapes. Each is one cell wide and joins no other.
func isSimple(char rune) bool {
	return char >= ' ' && char <= '~' || char >= '←' && char <= '↓' || char >= '─' && char <= '◼'
}

// firstGlyph takes one character off text.
func (c *Canvas) firstGlyph(text string) (g glyph, width int, rest string) {
	char, size := utf8.DecodeRuneInString(text)
	if next, more := utf8.DecodeRuneInString(text[size:]); isSimple(char) && (more == 0 || isSimple(next)) {
		return c.showable(char), 1, text[size:]
	}
	cluster := plain.FirstCharacter(text)
	width = plain.Width(cluster)
	if width > 2 { // It is letters that join, as in Hindi, and each can have a cell of its own.
		cluster = firstPart(cluster)
		width = plain.Width(cluster)
	}
	rest = text[len(cluster):]
	switch {
	case plain.Text(cluster) != cluster:
		return blank, 0, rest
	case width > 2 || width == 2 && c.Charset != terminal.Unicode:
		return '?', 1, rest
	case size == len(cluster) || c.Charset != terminal.Unicode:
		return c.showable(char), width, rest
	}
	if !slices.Contains(c.clusters, cluster) {
		c.clusters = append(c.clusters, cluster)
	}
	return firstCluster - glyph(slices.Index(c.clusters, cluster)), width, rest
}

// firstPart returns a character's first code point, with the marks that go above or below it.
func firstPart(cluster string) string {
	for at, char := range cluster {
		if at > 0 && plain.Width(string(char)) > 0 {
			return cluster[:at]
		}
	}
	return cluster
}
