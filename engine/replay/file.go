package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"pong/internal/plain"
)

const (
	magic       = "PONGREPLAY"
	version     = 2
	maxHeader   = 64 << 10
	maxFileSize = maxFrameBytes + maxHeader
	maxLives    = 99
	nameWidth   = 24
)

var errTooLarge = errors.New("the replay is over the limit of two hours or 8 MiB unpacked")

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
	case start[len(magic)] > version:
		return nil, fmt.Errorf("the replay has format %d and this pong reads up to format %d: upgrade pong", start[len(magic)], version)
	}
	// Format 1 is format 2 with fewer keys and fields, so it needs nothing of its own.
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
