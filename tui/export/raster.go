package export

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"pong/tui/canvas"
)

const cellWidth, cellHeight = 8, 16

func fill(picture *image.Paletted, r image.Rectangle, index uint8) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			row[x] = index
		}
	}
}

// drawCell paints one cell as a terminal would, and returns its pixels.
func drawCell(picture *image.Paletted, col, row int, text string, style canvas.Style) image.Rectangle {
	cell := image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(col*cellWidth, row*cellHeight))
	ink, paper := style.Ink, style.Paper
	if style.Reverse {
		ink, paper = paper, ink
	}
	fill(picture, cell, uint8(paper))
	if char, _ := utf8.DecodeRuneInString(text); char != ' ' {
		inked := shape(char, style.Bold)
		for i := range cellWidth * cellHeight {
			if x, y := i%cellWidth, i/cellWidth; inked(x, y) {
				picture.SetColorIndex(cell.Min.X+x, cell.Min.Y+y, uint8(ink))
			}
		}
	}
	return cell
}

// shape says which of a cell's pixels a character covers. Blocks and lines must
// meet their neighbours exactly, so they come from geometry and not from the font.
func shape(char rune, bold bool) func(x, y int) bool {
	const midX, midY = cellWidth / 2, cellHeight / 2
	corners := slices.Index([]rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"), char)
	switch {
	case corners >= 0:
		return func(x, y int) bool { return corners>>(x/midX+2*(y/midY))&1 == 1 }
	case char >= '▁' && char <= '▇':
		return func(_, y int) bool { return y >= cellHeight-2*int(char-'▁'+1) }
	case char >= '▉' && char <= '▏':
		return func(x, _ int) bool { return x < cellWidth-int(char-'█') }
	case char == '░':
		return func(x, y int) bool { return (x+2*y)%4 == 0 }
	case char == '┊':
		return func(x, y int) bool { return x == midX && y%4 < 2 }
	case strings.ContainsRune("─│╭╮╰╯", char):
		has := func(chars string) bool { return strings.ContainsRune(chars, char) }
		return func(x, y int) bool {
			return y == midY && (x < midX && has("─╮╯") || x >= midX && has("─╭╰")) ||
				x == midX && (y < midY && has("│╰╯") || y >= midY && has("│╭╮"))
		}
	}
	// Eight rows of eight dots, the top row first, for the middle of the cell.
	if dots, drawn := map[rune]uint64{
		'♥': 0x6cfefefe7c381000, '■': 0x7e7e7e7e7e7e7e00, '□': 0x7e42424242427e00,
		'◂': 0x00040c1c3c1c0c04, '▸': 0x002030383c383020, '·': 0x0000001818000000,
	}[char]; drawn {
		return func(x, y int) bool { return y >= 4 && y < 12 && dots>>(63-8*(y-4)-x)&1 == 1 }
	}
	face := inconsolata.Regular8x16
	if bold {
		face = inconsolata.Bold8x16
	}
	bounds, mask, origin, _, isInFont := face.Glyph(fixed.P(0, face.Ascent-1), char)
	if !isInFont {
		return shape('?', bold)
	}
	return func(x, y int) bool {
		if !image.Pt(x, y).In(bounds) {
			return false
		}
		_, _, _, alpha := mask.At(origin.X+x-bounds.Min.X, origin.Y+y-bounds.Min.Y).RGBA()
		return alpha > 0x6000
	}
}
