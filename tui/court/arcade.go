package court

import (
	"fmt"
	"strings"

	"pong/engine"
	"pong/tui/canvas"
)

const announceTime = 3 * engine.Second / 2

// Power-ups are known by a word, which needs neither colour nor a legend.
func powerName(power engine.Power) string {
	return [engine.Powers]string{"GROW", "SHRINK", "MULTI", "SHIELD", "SLOW"}[power]
}

func powerInk(power engine.Power) canvas.Ink {
	return [engine.Powers]canvas.Ink{canvas.Good, canvas.Bad, canvas.Accent, canvas.Text, canvas.Name(engine.Left)}[power]
}

func (p *picture) arcade() {
	if !p.Rules.Smash { // power-ups come only with the meter
		return
	}
	p.pickup()
	for _, side := range []engine.Side{engine.Left, engine.Right} {
		p.status(side)
		if p.Paddles[side].Powers[engine.Shield] > 0 {
			x, _ := p.layout.pixel(side.Join(0, p.Rules.Face(side)+0.5/p.layout.scale.X))
			p.c.Fill(canvas.Rect{X: int(x), Y: p.layout.field.Y, W: 1, H: p.layout.field.H}, '│', canvas.Style{Ink: canvas.Paddle(side)})
		}
	}
}

func (p *picture) pickup() {
	pickup := &p.Pickup
	name, ink := powerName(pickup.Power), powerInk(pickup.Power)
	switch {
	case pickup.Waiting:
		// As large as the patch that the ball must cross, less the ball itself.
		reach := engine.PickupRadius - p.Rules.BallRadius
		box := p.layout.label(pickup.Pos, max(len(name)+2, round(reach*p.layout.scale.X)*2+len(name)%2))
		if rows := round(reach*p.layout.scale.Y) / 2; rows > 0 {
			p.c.Border(box.Inset(0, -rows), ink)
			p.c.Fill(box.Inset(rows, -rows/3), ' ', canvas.Style{Ink: ink, Reverse: rows > 1})
			p.c.Center(box, name, canvas.Style{Ink: ink, Bold: true, Reverse: rows > 1})
		} else {
			p.c.Center(box, " "+name+" ", canvas.Style{Ink: ink, Reverse: true})
		}
	case pickup.Taken && p.Tick-pickup.Since < announceTime:
		text := "◂ " + name + "!"
		if pickup.Taker == engine.Right {
			text = name + "! ▸"
		}
		p.c.Text(p.layout.label(pickup.Pos, canvas.Width(text)), text, nameStyle(pickup.Taker))
	}
}

// status writes a side's smash meter and powers on the bottom wall.
func (p *picture) status(side engine.Side) {
	paddle, field := &p.Paddles[side], p.layout.field
	room, write := p.half(field.Row(field.H).Inset(1, 0), 0, side)
	style := canvas.Style{Ink: canvas.Name(side)}
	label := " smash "
	if room.W < 30 {
		label = " "
	}
	meter := label + strings.Repeat("■", paddle.Charge) + strings.Repeat("□", engine.FullCharge-paddle.Charge) + " "
	switch {
	case paddle.Armed:
		meter, style = " ARMED ", canvas.Style{Ink: canvas.Accent, Bold: true, Reverse: true}
	case paddle.Charge == engine.FullCharge:
		meter, style = " SMASH! ", canvas.Style{Ink: canvas.Accent, Bold: true}
	}
	room = write(room, meter, style)
	for power := range engine.Powers {
		if left := paddle.Powers[power]; left > 0 {
			room = write(room, fmt.Sprintf(" %s %ds ", powerName(power), (left-1)/engine.Second+1), canvas.Style{Ink: powerInk(power)})
		}
	}
}
