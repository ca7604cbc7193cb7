package terminal

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/gdamore/tcell/v2"

	"pong/tui/sprite"
)

// mostUploaded bounds the pixels that the terminal holds for us. Past it, all are freed, and those in use sent again.
const mostUploaded = 16 << 20

// Stage is an Output that can also show sprites.
type Stage interface {
	Output
	// Place says which sprites the next Show has. It follows any Clear.
	Place(sprites []sprite.Placed, cell image.Point)
}

// stage shows sprites by the kitty graphics protocol. A picture is uploaded when it is first
// needed. After that, a frame sends only the placements that differ from the last frame's.
type stage struct {
	driver
	ids            map[sprite.Look]int
	uploadedPixels int
	shown, next    map[placement]sprite.Placed
	out            []byte
}

// placement is one use of a picture.
type placement struct{ image, use int }

func (s *stage) Clear(size Size, background tcell.Color) {
	s.free() // Clearing the screen destroys the pictures in some terminals, and not in others.
	s.driver.Clear(size, background)
}

func (s *stage) free() {
	for id := range len(s.ids) {
		s.Send(fmt.Sprintf("\x1b_Ga=d,d=I,i=%d,q=2\x1b\\", id+1))
	}
	*s = stage{driver: s.driver}
}

func (s *stage) Place(sprites []sprite.Placed, cell image.Point) {
	if len(sprites) == 0 && len(s.shown) == 0 {
		return
	}
	if s.uploadedPixels > mostUploaded && slices.ContainsFunc(sprites, func(p sprite.Placed) bool { return s.ids[p.Look] == 0 }) {
		s.free()
	}
	if s.ids == nil {
		s.ids = map[sprite.Look]int{}
		s.shown = map[placement]sprite.Placed{}
		s.next = map[placement]sprite.Placed{}
	}
	s.out = s.out[:0]
	for _, placed := range sprites {
		use := placement{s.upload(placed.Look), 1}
		for !s.next[use].Shown.Empty() {
			use.use++
		}
		s.next[use] = placed
		if s.shown[use] != placed {
			s.appendPlacement(use, placed, cell)
		}
		delete(s.shown, use)
	}
	for gone := range s.shown {
		s.out = fmt.Appendf(s.out, "\x1b_Ga=d,d=i,i=%d,p=%d,q=2\x1b\\", gone.image, gone.use)
	}
	clear(s.shown)
	s.shown, s.next = s.next, s.shown
	if len(s.out) > 0 {
		s.Send(string(s.out))
	}
}

// upload returns the picture's ID.
func (s *stage) upload(look sprite.Look) int {
	const longestChunk = 4096
	if id, known := s.ids[look]; known {
		return id
	}
	id := len(s.ids) + 1
	s.ids[look] = id
	picture := look.Render()
	s.uploadedPixels += len(picture.Pix)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // A buffer takes anything.
	keys := fmt.Sprintf("f=100,i=%d,", id)
	for rest := base64.StdEncoding.AppendEncode(nil, file.Bytes()); len(rest) > 0; keys = "" {
		chunk := rest[:min(len(rest), longestChunk)]
		rest = rest[len(chunk):]
		s.out = fmt.Appendf(s.out, "\x1b_G%sq=2,m=%d;%s\x1b\\", keys, min(len(rest), 1), chunk)
	}
	return id
}

// appendPlacement puts the picture's corner at a pixel of the cursor's cell. C keeps the screen from scrolling.
// A z below zero would put it under the text, but then kitty 0.26 can garble every background colour.
func (s *stage) appendPlacement(use placement, placed sprite.Placed, cell image.Point) {
	corner := placed.Shown.Min
	s.out = fmt.Appendf(s.out, "\x1b[%d;%dH\x1b_Ga=p,i=%d,p=%d,X=%d,Y=%d,z=%d,C=1,q=2",
		corner.Y/cell.Y+1, corner.X/cell.X+1, use.image, use.use, corner.X%cell.X, corner.Y%cell.Y, placed.Layer)
	if whole := placed.Bounds().Add(placed.Origin); placed.Shown != whole {
		part := placed.Shown.Sub(whole.Min)
		s.out = fmt.Appendf(s.out, ",x=%d,y=%d,w=%d,h=%d", part.Min.X, part.Min.Y, part.Dx(), part.Dy())
	}
	s.out = append(s.out, "\x1b\\"...)
}

// SpriteCell returns a cell's size in pixels if the terminal is known to draw sprites properly, and otherwise zero.
func (t *Terminal) SpriteCell() image.Point {
	// The largest screen bounds the work that a remote player can ask for.
	const smallestCell, widest, tallest = 4, 5120, 2880
	fits := t.cell.X*t.size.Cols <= widest && t.cell.Y*t.size.Rows <= tallest
	if !t.profile.hasSprites || min(t.cell.X, t.cell.Y) < smallestCell || !fits {
		return image.Point{}
	}
	return t.cell
}
