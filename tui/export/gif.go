package export

import (
	"bytes"
	"image"
	"image/gif"
	"io"
	"time"

	"pong/config"
	"pong/tui/terminal"
)

const gifFrame = 30 * time.Millisecond // A GIF counts in hundredths of a second.

// writeGIF draws with sprites, and stores in each frame only the pixels that changed.
func writeGIF(w io.Writer, f Job) error {
	if len(f.Settings.Ball) > 1 { // The font has no emoji.
		f.Settings.Ball = config.PixelBall
	}
	c := f.newCanvas(terminal.TrueColor)
	if !f.Settings.ASCII {
		c.SpriteCell = image.Pt(cellWidth, cellHeight)
	}
	picture := newPicture(c)
	stream := gifStream{to: w, config: image.Config{ColorModel: picture.shown.Palette, Width: cols * cellWidth, Height: rows * cellHeight}}
	err := f.drawFrames(c, gifFrame, func(time.Duration) error { return stream.add(picture.next()) })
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
