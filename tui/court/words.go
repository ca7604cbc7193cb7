package court

import (
	"fmt"
	"strconv"
	"strings"

	"pong/engine"
	"pong/tui/canvas"
)

// Speed puts a ball's speed in familiar terms, as if the court were as wide as a tennis court.
func Speed(heightsPerSecond float64) string {
	const metresPerHeight = 10.97
	return fmt.Sprintf("%.0f km/h", heightsPerSecond*metresPerHeight*3.6)
}

func nameStyle(side engine.Side) canvas.Style {
	return canvas.Style{Ink: canvas.Name(side), Bold: true}
}

func (p *picture) header() {
	if isSquare(&p.Rules) {
		p.margins()
		return
	}
	row := p.layout.header
	middle := row.Centered(len(" MATCH POINT "), 1)
	switch {
	case p.Phase == engine.Rally && p.matchPoint() && p.Rally == 0:
		p.c.Center(middle, " MATCH POINT ", canvas.Style{Ink: canvas.Accent, Bold: true})
	case p.Rally > 0:
		style := canvas.Style{Ink: canvas.Muted}
		if p.Rally >= 10 || p.matchPoint() {
			style = canvas.Style{Ink: canvas.Accent, Bold: true}
		}
		p.c.Center(middle, " RALLY "+strconv.Itoa(p.Rally)+" ", style)
	}
	for _, side := range []engine.Side{engine.Left, engine.Right} {
		room, write := p.half(row, middle.W, side)
		player := &p.Players[side]
		room = write(room, " "+player.Name+" ", nameStyle(side))
		aside, style := player.aside()
		if fits := canvas.Width(aside)+2 <= room.W; player.Said != "" && !fits { // it matters more than the name, for a moment
			room, _ = p.half(row, 0, side)
			write(room, " "+aside+" ", style)
		} else if aside != "" && fits {
			write(room, " "+aside+" ", style)
		}
	}
}

// half returns a side's part of a row, and how to write in it from the outside in.
func (p *picture) half(row canvas.Rect, gap int, side engine.Side) (canvas.Rect, func(canvas.Rect, string, canvas.Style) canvas.Rect) {
	width := (row.W - gap) / 2
	if side == engine.Left {
		return canvas.Rect{X: row.X, Y: row.Y, W: width, H: 1}, p.c.Text
	}
	return canvas.Rect{X: row.Right() - width, Y: row.Y, W: width, H: 1}, p.c.TextRight
}

// margins writes around a square court.
func (p *picture) margins() {
	field := p.layout.field
	width := min(field.X-p.layout.area.X-1, 18)
	panels := [2]canvas.Rect{{X: field.X - 1 - width, Y: field.Y, W: width}, {X: field.Right() + 1, Y: field.Y, W: width}}
	figure := func(panel canvas.Rect, title, value string) {
		p.c.Center(panel, title, canvas.Style{Ink: canvas.Muted})
		p.c.Center(panel.Row(1), value, canvas.Style{Ink: canvas.Text, Bold: true})
	}
	figure(panels[engine.Left], "RALLY", strconv.Itoa(p.Rally))
	if p.Rules.Scoring == engine.Survival {
		figure(panels[engine.Right], "SPEED", Speed(p.TopSpeed))
		return
	}
	for side := range engine.Sides {
		player, lives := &p.Players[side], max(0, p.Rules.Lives-p.Paddles[side].Conceded)
		aside, asideStyle := player.aside()
		hearts := strings.Repeat("♥ ", lives)
		if lives == 0 {
			hearts = "out "
		}
		if side.Upright() {
			panel := panels[side].Row(field.H/2 - 1)
			p.c.Center(panel, player.Name, nameStyle(side))
			p.c.Center(panel.Row(1), " "+hearts, nameStyle(side))
			p.c.Center(panel.Row(2), aside, asideStyle)
			continue
		}
		row := field.Row(-1).Inset(-margin, 0)
		if side == engine.Bottom {
			row.Y = field.Bottom()
		}
		p.c.Center(row, " "+strings.TrimSpace(player.Name+"  "+hearts+" "+aside)+" ", nameStyle(side))
	}
}

// matchPoint reports whether the next miss could end a match that is under way.
func (p *picture) matchPoint() bool {
	standing, onTheBrink := 0, false
	for side := range engine.Sides {
		if p.Standing(&p.Rules, side) {
			standing++
			onTheBrink = onTheBrink || p.Paddles[side].Conceded == p.Rules.Lives-1
		}
	}
	return standing == 2 && onTheBrink
}

// callouts is what is shown before a serve: where the ball will go, when, and whose paddle is whose.
func (p *picture) callouts() {
	if p.Phase != engine.Serve {
		return
	}
	ball := &p.Balls[0]
	heading := ball.Vel.Scale(1 / max(ball.Vel.Len(), 1e-6))
	for i := range 4 {
		p.speck(ball.Pos.Add(heading.Scale(0.09+0.055*float64(i))), max(1, p.ballSize()/3), canvas.Accent)
	}

	// The count goes where neither the score nor the ball's line can be.
	count := strconv.Itoa(int(3 - 3*max(0, min(p.age(), engine.ServeTime-1))/engine.ServeTime))
	place := engine.Vec{Y: 0.24}
	if isSquare(&p.Rules) && heading.Y > 0.7 {
		place.Y = -0.24
	} else if p.Rules.Scoring == engine.Survival {
		place.Y = 0
	}
	scale := max(1, p.digitScale()/4*2)
	width, height := canvas.BigSize(count, scale)
	box := p.layout.label(place, width)
	box.Y, box.H = box.Y-height/2, height
	p.c.Erase(box)
	p.c.Big(box.X, box.Y, count, scale, canvas.Accent, false)
	if p.matchPoint() {
		row := p.layout.field.Row(min(box.Bottom()+scale/2, p.layout.field.Bottom()-1) - p.layout.field.Y)
		p.c.Center(row, " MATCH POINT ", canvas.Style{Ink: canvas.Accent, Bold: true, Reverse: true})
	}

	for side := range engine.Sides {
		if p.Players[side].Mine && p.Standing(&p.Rules, side) {
			text := [engine.Sides]string{"◂ YOU", "YOU ▸", "▲ YOU", "▼ YOU"}[side]
			gap := 5 / p.layout.scale.X
			p.c.Text(p.layout.label(side.Join(p.Paddles[side].Pos, p.Rules.Face(side)-gap), 5), text, nameStyle(side))
		}
	}
}
