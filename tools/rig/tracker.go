package rig

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Tracker follows the ball through the game's output in its default look. It
// keeps no screen, so one machine can run a thousand of them beside the server.
type Tracker struct {
	X, Y float64 // the ball's centre, in cells

	parser   ansi.Parser
	col, row int
	ballInk  bool
	reversed bool

	sumX, sumY, weight float64
	aimedAt            int
}

// NewTracker returns a tracker for an 80-column window or wider.
func NewTracker() *Tracker {
	t := &Tracker{}
	t.parser.SetParamsSize(16)
	t.parser.SetDataSize(1)
	t.parser.SetHandler(ansi.Handler{
		Print: t.print, HandleCsi: t.csi,
		HandleEsc: func(ansi.Cmd) { t.row-- },
		Execute: func(b byte) {
			switch b {
			case '\b':
				t.col--
			case '\v':
				t.row++
			}
		},
	})
	return t
}

// Feed reads some output, and reports whether the ball was drawn in it.
func (t *Tracker) Feed(output []byte) (moved bool) {
	t.sumX = 0
	t.sumY = 0
	t.weight = 0
	for _, b := range output {
		t.parser.Advance(b)
	}
	if t.weight > 0 {
		t.X = t.sumX / t.weight
		t.Y = t.sumY / t.weight
	}
	return t.weight > 0
}

// Chase returns the mouse report that puts the pointer level with the ball, or nothing if it is there.
func (t *Tracker) Chase() []byte {
	if row := int(t.Y) + 1; row != t.aimedAt {
		t.aimedAt = row
		return fmt.Appendf(nil, "\x1b[<35;10;%dM", row)
	}
	return nil
}

func (t *Tracker) print(r rune) {
	t.col++
	if !t.ballInk || t.reversed {
		return
	}
	switch x, y := float64(t.col)-0.5, float64(t.row); {
	case strings.ContainsRune("█▌▐", r):
		t.sumX += 2 * x
		t.sumY += 2 * (y + 0.5)
		t.weight += 2
	case strings.ContainsRune("▀▘▝", r):
		t.sumX += x
		t.sumY += y + 0.25
		t.weight++
	case strings.ContainsRune("▄▖▗", r):
		t.sumX += x
		t.sumY += y + 0.75
		t.weight++
	}
}

func (t *Tracker) csi(cmd ansi.Cmd, params ansi.Params) {
	const ballColor = 231
	param := func(i, otherwise int) int {
		value, _, _ := params.Param(i, otherwise)
		return value
	}
	switch cmd.Final() {
	case 'H':
		t.row = param(0, 1) - 1
		t.col = param(1, 1) - 1
	case 'A':
		t.row -= param(0, 1)
	case 'B':
		t.row += param(0, 1)
	case 'C':
		t.col += param(0, 1)
	case 'D':
		t.col -= param(0, 1)
	case 'm':
		for i := 0; i < len(params); i++ {
			switch code := param(i, 0); code {
			case 7, 27:
				t.reversed = code == 7
			case 38, 48:
				if code == 38 {
					t.ballInk = param(i+2, 0) == ballColor
				}
				i += 2
			}
		}
	}
}
