package court

import (
	"pong/engine"
	"pong/tui/canvas"
)

// Kind is what a Shape shows.
type Kind uint8

// The kinds of shape, with the fields that each uses besides Ink.
const (
	Stars      Kind = iota
	Wall            // Side
	Goal            // Side: the open edge behind a paddle
	Net             //
	Score           // Side, Text, Bright
	Clock           // Text
	Pickup          // Pos, Radius, Text
	Label           // Pos, Text
	Shield          // Side
	Countdown       // Pos, Text, and Bright at match point
	YouAreHere      // Side, Pos: the face of the viewer's own paddle
	Trail           // Pos, Radius
	Spark           // Pos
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
	Pos    engine.Vec
	Radius float64
	Length float64
	Text   string
}
