// Package rig drives the game from outside, as a terminal or an SSH client would,
// for tests and benchmarks.
package rig

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"
)

// patience is long enough for a loaded machine. Nothing waits this long unless it is failing.
const patience = 60 * time.Second

// Screen is a terminal emulator that tests can read and type on.
type Screen struct {
	tb       testing.TB
	keyboard io.Writer

	mu       sync.Mutex
	emulator *cvt.Emulator
	output   []byte
	text     string // It is empty if the screen may have changed since it was last read.
	modes    map[int]bool
	kitty    []int // the stack of keyboard flags
}

// NewScreen returns a terminal that sends its keys and replies to keyboard.
// With releases, it speaks the kitty keyboard protocol.
func NewScreen(tb testing.TB, cols, rows int, keyboard io.Writer, releases bool) *Screen {
	s := &Screen{tb: tb, keyboard: keyboard, emulator: cvt.NewEmulator(cols, rows), modes: map[int]bool{}, kitty: []int{0}}
	s.emulator.SetCallbacks(cvt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { s.modes[mode.Mode()] = true },
		DisableMode: func(mode ansi.Mode) { s.modes[mode.Mode()] = false },
	})
	if releases {
		s.speakKitty()
	}
	replies := make(chan []byte, 1024) // so that a program that is not reading cannot block its own output
	go func() {
		defer close(replies)
		for buf := make([]byte, 256); ; {
			n, err := s.emulator.Read(buf)
			if err != nil {
				return
			}
			replies <- slices.Clone(buf[:n])
		}
	}()
	go func() {
		for reply := range replies {
			_, _ = keyboard.Write(reply)
		}
	}()
	tb.Cleanup(func() { _ = s.emulator.InputPipe().(io.Closer).Close() })
	return s
}

func (s *Screen) speakKitty() {
	on := func(prefix byte, do func(flags int)) {
		s.emulator.RegisterCsiHandler(ansi.Command(prefix, 0, 'u'), func(params ansi.Params) bool {
			flags, _, _ := params.Param(0, 0)
			do(flags)
			return true
		})
	}
	on('>', func(flags int) { s.kitty = append(s.kitty, flags) })
	on('<', func(int) { s.kitty = s.kitty[:max(1, len(s.kitty)-1)] })
	on('?', func(int) { fmt.Fprintf(s.emulator.InputPipe(), "\x1b[?%du", s.kitty[len(s.kitty)-1]) })
}

// Write takes the program's output.
func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.output = append(s.output, p...)
	s.text = ""
	return s.emulator.Write(p)
}

// Lag keeps the screen from hearing the program for a while, as a slow link would, calling meanwhile all the time.
func (s *Screen) Lag(delay time.Duration, meanwhile func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for end := time.Now().Add(delay); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		meanwhile()
	}
}

// Output returns all that the program has written.
func (s *Screen) Output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.output)
}

// Resize changes the emulator's size, and tells nobody.
func (s *Screen) Resize(cols, rows int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(cols, rows)
	s.text = ""
}

// Text returns what is on the screen. A cell painted solid reads as █.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text == "" {
		s.text = s.readCells()
	}
	return s.text
}

func (s *Screen) readCells() string {
	const reversed = 1 << 5
	lines := make([]string, s.emulator.Height())
	for y := range lines {
		var line strings.Builder
		line.Grow(s.emulator.Width())
		for x := range s.emulator.Width() {
			if cell := s.emulator.CellAt(x, y); cell.Content == " " && cell.Style.Attrs == reversed {
				line.WriteString("█")
			} else {
				line.WriteString(cell.Content)
			}
		}
		lines[y] = strings.TrimRight(line.String(), " ")
	}
	return strings.Join(lines, "\n")
}

// Styled returns what is on the screen with its colours, as escape sequences.
func (s *Screen) Styled() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.Render()
}

// Modes lists how the terminal differs from a fresh one.
func (s *Screen) Modes() (changed []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for mode, on := range s.modes {
		if onAtFirst := mode == 7 || mode == 25; on != onAtFirst {
			changed = append(changed, fmt.Sprint(mode))
		}
	}
	if len(s.kitty) > 1 {
		changed = append(changed, "kitty")
	}
	slices.Sort(changed)
	return changed
}

// Type sends bytes as the keyboard would.
func (s *Screen) Type(keys string) {
	s.tb.Helper()
	if _, err := io.WriteString(s.keyboard, keys); err != nil {
		s.tb.Fatalf("cannot type %.20q: %v\n%s", keys, err, s.Text())
	}
}

// Click waits for some text and clicks on it.
func (s *Screen) Click(text string) {
	s.tb.Helper()
	before, _, _ := strings.Cut(s.Await(text), text)
	col := ansi.StringWidth(before[strings.LastIndex(before, "\n")+1:]) + 1
	row := strings.Count(before, "\n") + 1
	s.Type(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", col, row))
}

// Await waits until the screen shows all the texts, and returns it.
func (s *Screen) Await(texts ...string) (screen string) {
	s.tb.Helper()
	s.Until(fmt.Sprintf("%q", texts), func() bool {
		screen = s.Text()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
	return screen
}

// AwaitGone waits until the screen does not show the text.
func (s *Screen) AwaitGone(text string) {
	s.tb.Helper()
	s.Until(text+" to go", func() bool { return !strings.Contains(s.Text(), text) })
}

// Until polls for a condition, and fails the test with a view of the screen if it never comes.
func (s *Screen) Until(what string, condition func() bool) {
	s.tb.Helper()
	if !Poll(condition) {
		s.tb.Fatalf("gave up waiting for %s:\n%s", what, s.Text())
	}
}

// Poll reports whether the condition came true before patience ran out.
func Poll(condition func() bool) bool {
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
