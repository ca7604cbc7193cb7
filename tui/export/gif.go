package export

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"

	"pong/config"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

const (
	gifFrame  = 30 * time.Millisecond // a GIF counts in hundredths of a second
	unchanged = uint8(canvas.Inks)    // the transparent colour
)

// writeGIF stores in each frame only the cells that changed. An ink's number is its place in the palette.
func writeGIF(w io.Writer, f Job) error {
	if len(f.Settings.Ball) > 1 { // The font has no emoji.
		f.Settings.Ball = config.PixelBall
	}
	c := f.newCanvas(terminal.TrueColor)
	var colors color.Palette
	for ink := range canvas.Inks {
		colors = append(colors, c.Palette.RGB(ink))
	}
	picture := image.NewPaletted(image.Rect(0, 0, cols*cellWidth, rows*cellHeight), append(colors, color.Transparent))
	stream := gifStream{to: w, config: image.Config{ColorModel: picture.Palette, Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}}

	var cells []image.Rectangle
	err := f.drawFrames(c, gifFrame, func(at time.Duration) error {
		for _, cell := range cells {
			fill(picture, cell, unchanged)
		}
		cells = cells[:0]
		var changed image.Rectangle
		c.Changes(func(x, y int, text string, style canvas.Style) {
			cell := drawCell(picture, x, y, text, style)
			cells = append(cells, cell)
			changed = changed.Union(cell)
		})
		if at == 0 { // The first frame has the background too.
			cells = append(cells, picture.Rect)
			changed = picture.Rect
		} else if changed.Empty() {
			changed = image.Rect(0, 0, 1, 1)
		}
		return stream.add(picture.SubImage(changed).(*image.Paletted))
	})
	if err != nil {
		return err
	}
	_, err = w.Write([]byte{gifTrailer})
	return err
}

const gifTrailer = ';'

// gifStream writes frames as they come. image/gif wants them all in memory at once,
// so each is encoded as a file of its own, and the files are spliced.
type gifStream struct {
	to      io.Writer
	config  image.Config
	file    bytes.Buffer
	started bool
}

func (g *gifStream) add(frame *image.Paletted) error {
	g.file.Reset()
	err := gif.EncodeAll(&g.file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{int(gifFrame / (10 * time.Millisecond))},
		Disposal: []byte{gif.DisposalNone}, Config: g.config,
	})
	if err != nil {
		return err
	}
	const screenSize, flagsAt = 13, 10
	const loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	file := g.file.Bytes()
	headerSize := screenSize + 3*(2<<(file[flagsAt]&7)) // with the palette
	body := file[headerSize : len(file)-1]
	if !g.started {
		g.started = true
		body = bytes.Join([][]byte{file[:headerSize], []byte(loopForever), body}, nil)
	}
	_, err = g.to.Write(body)
	return err
}
