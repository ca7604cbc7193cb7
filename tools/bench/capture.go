//go:build linux

package main

import (
	"bytes"
	"hash/maphash"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"charm.land/cvt"
	"github.com/creack/pty"
)

type size struct{ cols, rows int }

// capture is a program under a PTY. Its output is only timed and kept while it
// runs, and emulated afterwards, so that measuring takes nothing from it.
type capture struct {
	size
	cmd     *exec.Cmd
	pty     *os.File
	started time.Time
	done    chan struct{}

	mu     sync.Mutex
	chunks []chunk
}

type chunk struct {
	at   time.Time
	data []byte
}

func (b *bench) start(command string, s size) (*capture, error) {
	c := &capture{size: s, cmd: b.shell(command), started: time.Now(), done: make(chan struct{})}
	var err error
	c.pty, err = pty.StartWithSize(c.cmd, &pty.Winsize{Cols: uint16(s.cols), Rows: uint16(s.rows)})
	if err != nil {
		return nil, err
	}
	go func() {
		defer close(c.done)
		for buf := make([]byte, 1<<16); ; {
			n, err := c.pty.Read(buf)
			if err != nil {
				return
			}
			now := time.Now()
			c.mu.Lock()
			c.chunks = append(c.chunks, chunk{now, slices.Clone(buf[:n])})
			c.mu.Unlock()
		}
	}()
	return c, nil
}

// press types keys, and returns when.
func (c *capture) press(keys string) time.Time {
	now := time.Now()
	_, _ = c.pty.WriteString(keys)
	return now
}

// await returns how long after since the text was first written, or 0 if it never is.
func (c *capture) await(since time.Time, text string) time.Duration {
	for ; time.Since(since) < time.Minute; time.Sleep(2 * time.Millisecond) {
		c.mu.Lock()
		chunks := c.chunks
		c.mu.Unlock()
		for _, chunk := range chunks {
			if chunk.at.After(since) && bytes.Contains(chunk.data, []byte(text)) {
				return chunk.at.Sub(since)
			}
		}
	}
	return 0
}

func (c *capture) stop() {
	_ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL) // its own group, as the leader of a new session
	_ = c.cmd.Wait()
	<-c.done
	_ = c.pty.Close()
}

// pictures returns the writes that changed a part of the screen. Call it after stop.
func (c *capture) pictures(part image.Rectangle) (changed []chunk) {
	screen := cvt.NewEmulator(c.cols, c.rows)
	go func() { _, _ = io.Copy(io.Discard, screen) }()
	defer screen.InputPipe().(io.Closer).Close()
	var hash maphash.Hash
	var last uint64
	for i := 0; i < len(c.chunks); {
		// A PTY hands over a large write in pieces.
		picture := c.chunks[i]
		for i++; i < len(c.chunks) && c.chunks[i].at.Sub(c.chunks[i-1].at) < time.Millisecond; i++ {
			picture.data = append(slices.Clip(picture.data), c.chunks[i].data...)
		}
		_, _ = screen.Write(picture.data)
		hash.Reset()
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				cell := screen.CellAt(x, y)
				hash.WriteString(cell.Content)
				maphash.WriteComparable(&hash, cell.Style.Bg)
				if cell.Content != " " || cell.Style.Attrs != 0 {
					maphash.WriteComparable(&hash, cell.Style)
				}
			}
		}
		if hash.Sum64() != last {
			last = hash.Sum64()
			changed = append(changed, picture)
		}
	}
	return changed
}

func (s size) all() image.Rectangle { return image.Rect(0, 0, s.cols, s.rows) }
