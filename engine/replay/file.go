package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"pong/engine"
	"pong/internal/plain"
)

const (
	magic       = "PONGREPLAY"
	version     = 1
	maxHeader   = 4096
	maxFileSize = maxFrameBytes + maxHeader
	maxLives    = 99
	nameWidth   = 24
)

var errTooLarge = errors.New("the replay is over the limit of two hours or 8 MiB unpacked")

// Header says who played, and gives the shape of the court so that it can be drawn without the rules.
type Header struct {
	Played time.Time            `json:"played"`
	Names  [engine.Sides]string `json:"names"`

	Width           float64            `json:"width"`
	Goals           [engine.Sides]bool `json:"goals"`
	Lives           int                `json:"lives"`
	Scoring         engine.Scoring     `json:"scoring"`
	PaddleThickness float64            `json:"paddle_thickness"`
	PaddleInset     float64            `json:"paddle_inset"`
	BallRadius      float64            `json:"ball_radius"`
	Smash           bool               `json:"smash"`
}

// NewHeader describes a match that starts now.
func NewHeader(r *engine.Rules, names [engine.Sides]string) Header {
	return Header{
		Played: time.Now().Truncate(time.Second), Names: names,
		Width: r.Width, Goals: r.Goals, Lives: r.Lives, Scoring: r.Scoring,
		PaddleThickness: r.PaddleThickness, PaddleInset: r.PaddleInset, BallRadius: r.BallRadius, Smash: r.Smash,
	}
}

// Rules returns as much of the rules as it takes to draw the match.
func (h *Header) Rules() engine.Rules {
	return engine.Rules{
		Width: h.Width, Goals: h.Goals, Lives: h.Lives, Scoring: h.Scoring,
		PaddleThickness: h.PaddleThickness, PaddleInset: h.PaddleInset, BallRadius: h.BallRadius, Smash: h.Smash,
	}
}

func (h *Header) isPlausible() bool {
	small := func(length float64) bool { return length > 0 && length <= 0.2 }
	return h.Width >= 1 && h.Width <= 2 && h.Lives >= 1 && h.Lives <= maxLives && h.Scoring <= engine.Survival &&
		small(h.PaddleThickness) && small(h.PaddleInset) && small(h.BallRadius)
}

// Encode returns the replay as a file's contents.
func (r *Replay) Encode() ([]byte, error) {
	file := bytes.NewBuffer(append([]byte(magic), version))
	packed := gzip.NewWriter(file)
	err := json.NewEncoder(packed).Encode(r.Header)
	if err == nil {
		_, err = packed.Write(r.frames)
	}
	err = errors.Join(err, packed.Close())
	return file.Bytes(), err
}

// Read reads a replay file, in bounded time and memory whatever it holds.
func Read(file io.Reader) (*Replay, error) {
	in := bufio.NewReader(io.LimitReader(file, 2*maxFileSize))
	start, err := in.Peek(len(magic) + 1)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case err != nil || !bytes.HasPrefix(start, []byte(magic)):
		return nil, errors.New("not a pong replay")
	case start[len(magic)] != version:
		return nil, fmt.Errorf("the replay has format %d and this pong reads format %d: upgrade pong", start[len(magic)], version)
	}
	_, _ = in.Discard(len(start)) // cannot fail after Peek

	var body []byte
	packed, err := gzip.NewReader(in)
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(packed, maxFileSize+1))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, errors.New("the replay is cut short")
	case err != nil:
		return nil, errDamaged
	case len(body) > maxFileSize:
		return nil, errTooLarge
	}

	var header Header
	line, frames, _ := bytes.Cut(body, []byte("\n"))
	if len(line) > maxHeader || json.Unmarshal(line, &header) != nil || !header.isPlausible() {
		return nil, errDamaged
	}
	for side, name := range header.Names {
		header.Names[side] = plain.Line(name, nameWidth)
	}
	return index(header, frames)
}
