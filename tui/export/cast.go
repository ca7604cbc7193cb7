package export

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"pong/tui/terminal"
)

// writeCast writes asciicast v2: a JSON header, then a line of [time, "o", bytes] for each frame.
func writeCast(w io.Writer, f Job) error {
	out := json.NewEncoder(w)
	err := out.Encode(map[string]any{
		"version": 2, "width": cols, "height": rows, "timestamp": f.Replay.Played.Unix(),
		"title": "pong", "env": map[string]string{"TERM": "xterm-256color"},
	})
	if err != nil {
		return err
	}

	frame := bytes.NewBufferString("\x1b[?25l\x1b[?7l")
	writer := terminal.NewWriter(frame)
	event := func(at time.Duration, output string) error {
		return out.Encode([]any{float64(at.Milliseconds()) / 1000, "o", output})
	}
	c := f.newCanvas(terminal.Colors256)
	err = f.drawFrames(c, time.Second/60, func(at time.Duration) error {
		defer frame.Reset()
		if err := c.Show(writer, false); err != nil || frame.Len() == 0 {
			return err
		}
		return event(at, frame.String())
	})
	if err != nil {
		return err
	}
	return event(f.length()+time.Second, "\x1b[m\x1b[?7h\x1b[?25h\x1b[24H")
}
