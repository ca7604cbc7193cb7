package court

import (
	"fmt"
	"strconv"
	"strings"

	"pong/engine"
	"pong/tui/canvas"
)

const matchPointText = " MATCH POINT "

var (
	mutedStyle  = canvas.Style{Ink: canvas.Muted}
	accentStyle = canvas.Style{Ink: canvas.Accent, Bold: true}
)

// Speed puts a ball's speed in familiar terms, as if the court were as wide as a tennis court.
func Speed(heightsPerSecond float64) string {
	const metresPerHeight = 10.97
	return fmt.Sprintf("%.0f km/h", heightsPerSecond*metresPerHeight*3.6)
}

func (b *scoreboard) nameStyle(side engine.Side) canvas.Style {
	return canvas.Style{Ink: canvas.Name(b.rules.Captain(side)), Bold: true}
}

// aside returns what to write after the name.
func (p *Player) aside() (string, canvas.Style) {
	if p.Said != "" {
		return `"` + p.Said + `"`, accentStyle
	}
	return p.Note, mutedStyle
}

// scoreboard writes the words around a court: names, the rally, lives and meters.
type scoreboard struct {
	canvas  *canvas.Canvas
	layout  *layout
	rules   *engine.Rules
	players *[engine.Sides]Player
	game    *engine.Snapshot
}

func (b *scoreboard) draw() {
	if b.layout.hasMargins {
		b.drawMargins()
	} else {
		b.drawHeader()
	}
	for _, side := range []engine.Side{engine.Left, engine.Right} {
		if b.rules.Goals[side] {
			b.drawMeters(side)
		}
	}
	if b.rules.IsSolitary() {
		b.drawMeters(b.rules.Seats()[0])
	}
}

// halfRow is one side's part of a row, which is written from the outside in.
type halfRow struct {
	canvas *canvas.Canvas
	side   engine.Side
	free   canvas.Rect
}

func (b *scoreboard) half(row canvas.Rect, gap int, side engine.Side) halfRow {
	free := row
	free.W = (row.W - gap) / 2
	if side != engine.Left {
		free.X = row.Right() - free.W
	}
	return halfRow{b.canvas, side, free}
}

func (h *halfRow) write(text string, style canvas.Style) {
	if h.side == engine.Left {
		h.free = h.canvas.Text(h.free, text, style)
	} else {
		h.free = h.canvas.TextRight(h.free, text, style)
	}
}

// writeWord puts a space on each side, without making a string for every frame.
func (h *halfRow) writeWord(text string, style canvas.Style) {
	for _, part := range [...]string{" ", text, " "} {
		h.write(part, style)
	}
}

func (b *scoreboard) drawHeader() {
	row, rally := b.layout.header, b.game.Rally
	middle := row.Centered(len(matchPointText), 1)
	matchPoint := isMatchPoint(b.game, b.rules)
	switch {
	case b.game.Phase == engine.Over:
	case rally == 0 && matchPoint && b.game.Phase == engine.Rally:
		b.canvas.Center(middle, matchPointText, accentStyle)
	case rally >= longRally || rally > 0 && matchPoint:
		b.drawRally(middle, accentStyle)
	case rally > 0:
		b.drawRally(middle, mutedStyle)
	}
	for _, side := range []engine.Side{engine.Left, engine.Right} {
		player := &b.players[side]
		half := b.half(row, middle.W, side)
		half.writeWord(player.Name, b.nameStyle(side))
		aside, style := player.aside()
		fits := canvas.Width(aside)+2 <= half.free.W
		if player.Said != "" && !fits { // For a moment it matters more than the name.
			half = b.half(row, 0, side)
			fits = true
		}
		if aside != "" && fits {
			half.writeWord(aside, style)
		}
	}
}

func (b *scoreboard) drawRally(row canvas.Rect, style canvas.Style) {
	const word = " RALLY "
	count := strconv.Itoa(b.game.Rally)
	row = row.Centered(len(word)+len(count)+1, 1)
	for _, part := range [...]string{word, count, " "} {
		row = b.canvas.Text(row, part, style)
	}
}

func (b *scoreboard) drawMargins() {
	field := b.layout.field
	width := min(field.X-b.layout.area.X-1, max(18, field.H*2/3))
	panels := [2]canvas.Rect{
		engine.Left:  {X: field.X - 1 - width, Y: field.Y, W: width},
		engine.Right: {X: field.Right() + 1, Y: field.Y, W: width},
	}
	isOver := b.game.Phase == engine.Over // The headline needs the margins too.
	if !isOver {
		b.drawFigure(panels[engine.Left], "RALLY", strconv.Itoa(b.game.Rally), "")
	}
	if b.rules.IsSolitary() && isOver {
		return
	}
	if b.rules.Scoring == engine.Clearing {
		lives := b.rules.Lives - b.game.Paddles[b.rules.Seats()[0]].Conceded
		b.drawFigure(panels[engine.Right], "TIME", Clock(b.rules.TimeLimit-b.game.InPlay+engine.Second-1), strings.Repeat("♥", max(0, lives)))
		return
	}
	if b.rules.Scoring == engine.Survival {
		number, unit, _ := strings.Cut(Speed(b.game.TopSpeed), " ")
		b.drawFigure(panels[engine.Right], "SPEED", number, unit)
		return
	}
	for _, side := range b.rules.Seats() {
		player := &b.players[side]
		aside, asideStyle := player.aside()
		hearts := "out "
		if lives := b.rules.Lives - b.game.Paddles[side].Conceded; lives > 0 {
			hearts = strings.Repeat("♥ ", lives)
		}
		if side.Upright() {
			panel := panels[side].Row(field.H/2 - 1)
			panel = b.writeLarge(panel, player.Name, b.nameStyle(side))
			panel = b.writeLarge(panel, strings.TrimSpace(hearts), b.nameStyle(side))
			b.canvas.Center(panel, aside, asideStyle)
			continue
		}
		row := b.layout.edge(side).Inset(1-margin, 0)
		b.canvas.Center(row, " "+strings.TrimSpace(player.Name+"  "+hearts+" "+aside)+" ", b.nameStyle(side))
	}
}

func (b *scoreboard) drawFigure(panel canvas.Rect, title, value, unit string) {
	b.canvas.Center(panel, title, mutedStyle)
	panel = b.writeLarge(panel.Row(1), value, canvas.Style{Ink: canvas.Text, Bold: true})
	b.canvas.Center(panel, unit, mutedStyle)
}

// writeLarge centres text in a margin, in large letters if the court is large. It returns the next free row.
func (b *scoreboard) writeLarge(row canvas.Rect, text string, style canvas.Style) canvas.Rect {
	scale := b.canvas.BigScale(text, row.W-2, b.layout.field.H/6)
	if scale == 0 {
		b.canvas.Center(row, text, style)
		return row.Row(1)
	}
	cols, rows := canvas.BigSize(text, scale)
	b.canvas.Big(row.X+(row.W-cols)/2, row.Y, text, scale, style.Ink, false)
	return row.Row(rows + scale/2)
}

// drawMeters writes a side's smash meter, and the powers that affect it, on the bottom wall.
func (b *scoreboard) drawMeters(side engine.Side) {
	const roomForWord = 30
	paddle, field := &b.game.Paddles[side], b.layout.field
	half := b.half(field.Row(field.H).Inset(1, 0), 0, side)
	switch {
	case !b.rules.Smash:
	case paddle.Armed:
		half.write(" ARMED ", canvas.Style{Ink: canvas.Accent, Bold: true, Reverse: true})
	case paddle.Charge == engine.FullCharge:
		half.write(" SMASH! ", accentStyle)
	default:
		meter := " " + strings.Repeat("■", paddle.Charge) + strings.Repeat("□", engine.FullCharge-paddle.Charge) + " "
		if half.free.W >= roomForWord {
			meter = " smash" + meter
		}
		half.write(meter, canvas.Style{Ink: canvas.Name(side)})
	}
	for power := range engine.Powers {
		if left := b.game.Paddles[otherEnd(power, side)].Powers[power]; left > 0 {
			half.write(fmt.Sprintf(" %s %ds ", lookOf(power).name, secondsLeft(left)), canvas.Style{Ink: lookOf(power).ink})
		}
	}
}
