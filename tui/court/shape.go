package court

import (
	"pong/engine"
	"pong/tui/canvas"
)

// Kind is what a Shape shows.
type Kind uint8

// The kinds of shape, with the fields that each uses besides Ink and Fade.
const (
	Stars      Kind = iota
	Wall            // Side
	Goal            // Side: the open edge behind a paddle
	Net             //
	Words           // Pos, Text, Length: their height, Bright; and Side, if they lie to the left or right of Pos
	Label           // Pos, Text: words in the terminal's own letters
	Pickup          // Pos, Radius, Text, Icon
	Shield          // Side
	Bumper          // Pos, Half, Bright; and the same for the next four
	Brick           //
	Gate            //
	Portal          //
	Target          //
	Wind            // Pos, Back: one mark of a field
	YouAreHere      // Side, Pos: the face of the viewer's own paddle
	Trail           // Pos, Radius: a place where a ball has been
	Streak          // Pos, Back, Length: the same trail as a straight line, which the last bounce may cut short
	Ripple          // Pos, Radius
	WallFlash       // Side, Pos, Length
	Spark           // Pos, Radius
	Paddle          // Side, Pos: the middle of its face, Length, Bright
	Ball            // Pos, Radius
)

// Shape is one thing to see on the court. It is in the engine's units and knows
// nothing of cells, so any painter can draw the same list.
type Shape struct {
	Kind   Kind
	Side   engine.Side
	Ink    canvas.Ink
	Bright bool
	Icon   rune
	Fade   float64 // from 0, which is solid, to 1, which is gone
	Pos    engine.Vec
	Back   engine.Vec
	Half   engine.Vec
	Radius float64
	Length float64
	Text   string
}
