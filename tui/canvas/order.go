package canvas

// mostReordered is more changes than a rally makes in an ordinary window. The search takes
// their number squared, and where there are more of them, row order is nearly as short.
const mostReordered = 64

// pen is where a terminal's cursor is, and the style that it would write in.
type pen struct {
	place
	Style
}

// order saves on cursor moves and colours, which are most of a frame's bytes. It takes changes
// in row order, and each time puts next the one that is cheapest to reach, from where the last frame ended.
func (c *Canvas) order(changes []change) {
	if len(changes) > mostReordered {
		return
	}
	for rest := changes; len(rest) > 0; rest = rest[1:] {
		best := c.pen.cheapest(rest)
		next := rest[best]
		copy(rest[1:], rest[:best])
		rest[0] = next
		c.pen = pen{place{next.x + 1, next.y}, c.pen.styleFor(next.now)}
	}
}

func (p pen) cheapest(changes []change) (best int) {
	const stepBack = 4 // It is what starting in the middle of a run costs later.
	least := 0
	for i := range changes {
		ch := &changes[i]
		bytes := p.bytesToReach(ch.place) + p.bytesToRestyle(p.styleFor(ch.now))
		if bytes == 0 {
			return i
		}
		if i > 0 && changes[i-1].place == (place{ch.x - 1, ch.y}) {
			bytes += stepBack
		}
		if i == 0 || bytes < least {
			best = i
			least = bytes
		}
	}
	return best
}

// styleFor returns the style that a cell leaves the pen in. A blank shows only its paper, so any ink will do.
func (p pen) styleFor(cell Cell) Style {
	style := cell.Style
	if cell.glyph == blank && !cell.Reverse {
		style.Ink = p.Ink
	}
	return style
}

// bytesToReach is an estimate, as is bytesToRestyle, of what terminal.Writer sends.
func (p pen) bytesToReach(to place) int {
	const counted, jump = len("\x1b[9A"), len("\x1b[12;34H")
	right, down := int(to.x-p.x), int(to.y-p.y)
	across := max(right*len("\x1b[C"), -right*len("\b"))
	upOrDown := max(down*len("\v"), -down*len("\x1bM"))
	return min(jump, min(across, counted)+min(upOrDown, counted))
}

func (p pen) bytesToRestyle(to Style) (bytes int) {
	if to.Ink != p.Ink {
		bytes += len("\x1b[38;5;123m")
	}
	if to.Paper != p.Paper {
		bytes += len("\x1b[48;5;123m")
	}
	if to.Reverse != p.Reverse {
		bytes += len("\x1b[7m")
	}
	return bytes
}
