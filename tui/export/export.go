// Package export turns a replay into something to send: a replay file, an asciicast or a GIF.
package export

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/replay"
	"pong/internal/userfile"
	"pong/tui/canvas"
	"pong/tui/court"
	"pong/tui/terminal"
)

// Job is a replay to export, and how it should look.
type Job struct {
	Replay   *replay.Replay
	Settings config.Settings
	Progress func(done float64) error // It goes from 0 to 1. An error ends the export.
}

// Format writes a job in one kind of file.
type Format func(io.Writer, Job) error

// FormatFor returns the format that a file's extension names.
func FormatFor(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".pongreplay", ".replay", ".pong":
		return writeReplay, nil
	case ".cast":
		return writeCast, nil
	case ".gif":
		return writeGIF, nil
	default:
		return nil, fmt.Errorf("cannot export to %q: give a file whose name ends in .pongreplay, .cast or .gif", path)
	}
}

// Save leaves either the whole file or, if it fails or is stopped, whatever was there before.
func (f Job) Save(path string) error {
	format, err := FormatFor(path)
	if err != nil {
		return err
	}
	return userfile.Replace(path, userfile.Shared, func(draft *os.File) error {
		buffered := bufio.NewWriter(draft)
		if err := format(buffered, f); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

func writeReplay(w io.Writer, f Job) error {
	file, err := f.Replay.Encode()
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

const cols, rows = 80, 24

func (f Job) newCanvas(depth terminal.Depth) *canvas.Canvas {
	charset := terminal.Unicode
	if f.Settings.ASCII {
		charset = terminal.ASCII
	}
	c := &canvas.Canvas{}
	c.Reset(terminal.Size{Cols: cols, Rows: rows}, charset, canvas.NewPalette(f.Settings.ChosenTheme(), terminal.Profile{Depth: depth}))
	return c
}

// length is the replay's, with time for the result if the match is decided in it.
func (f Job) length() time.Duration {
	rules, last := f.Replay.Rules(), f.Replay.At(f.Replay.Length())
	if _, decided := last.Winner(&rules); decided {
		return f.Replay.Length().Duration() + court.FinaleTime
	}
	return f.Replay.Length().Duration()
}

// drawFrames draws the replay at even intervals, with the renderer that play uses.
func (f Job) drawFrames(c *canvas.Canvas, every time.Duration, drawn func(at time.Duration) error) error {
	renderer := court.ForReplay(f.Replay)
	renderer.NoDialog = true
	played, length := f.Replay.Length().Duration(), f.length()
	for at := time.Duration(0); at < length+every; at += every {
		snapshot := f.Replay.At(engine.TicksIn(at + time.Millisecond))
		if at > played && length > played {
			snapshot.Phase = engine.Over
			renderer.Finale.Since = at - played
		}
		c.Clear()
		renderer.Draw(c, c.Rect, &snapshot, &f.Settings)
		if err := drawn(at); err != nil {
			return err
		}
		if err := f.Progress(float64(at+every) / float64(length+2*every)); err != nil {
			return err
		}
	}
	return nil
}
