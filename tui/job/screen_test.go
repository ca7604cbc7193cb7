package job

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"pong/tui/terminal"
)

// FuzzScreen checks that output reaches the terminal unchanged, wherever its reads end.
func FuzzScreen(f *testing.F) {
	f.Add([]byte("a\x1b[1;31mred\x1b[?1049h\x1b]0;title\a\x1b[6n\x1b[>1u\x1b[<u\x1bP+q544e\x1b\\\x1b["), uint8(3))
	f.Fuzz(func(t *testing.T, written []byte, readSize uint8) {
		var got bytes.Buffer
		s := screen{to: &got}
		for rest := written; len(rest) > 0; {
			size := min(len(rest), int(readSize)+1)
			s.write(rest[:size])
			rest = rest[size:]
		}
		s.flush()
		if !bytes.Equal(got.Bytes(), written) {
			t.Errorf("got %q", got.Bytes())
		}
	})
}

func TestModesAreTakenOffInReverseAndPutBack(t *testing.T) {
	s := screen{to: io.Discard}
	s.write([]byte("\x1b[?1049h\x1b[?1000;1006h\x1b[?25l\x1b[>1u\x1b[>5u\x1b[<u\x1b[?1000l"))
	if off := s.modes.off(); off != "\x1b[<u\x1b[?25h\x1b[?1006l\x1b[?1049l" {
		t.Errorf("off is %q", off)
	}
	if on := s.modes.on(); on != "\x1b[?1049h\x1b[?1006h\x1b[?25l\x1b[>1u" {
		t.Errorf("on is %q", on)
	}
}

func TestSpoolKeepsOrderAcrossMemoryAndDisk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	source := rand.NewChaCha8([32]byte{})
	s := spool{dir: t.TempDir()}
	var pushed, popped []byte
	pop := func() bool {
		buf := make([]byte, 1+random.IntN(chunkSize))
		n, err := s.pop(buf)
		if err != nil {
			t.Fatal(err)
		}
		popped = append(popped, buf[:n]...)
		return n > 0
	}
	for range 10 {
		for range random.IntN(40) {
			chunk := make([]byte, random.IntN(chunkSize))
			_, _ = source.Read(chunk)
			pushed = append(pushed, chunk...)
			if err := s.push(chunk); err != nil || len(s.memory) > memoryLimit {
				t.Fatalf("%v, with %d bytes in memory", err, len(s.memory))
			}
		}
		for range random.IntN(40) {
			pop()
		}
	}
	for pop() {
		continue
	}
	if !bytes.Equal(pushed, popped) {
		t.Errorf("pushed %d bytes, and popped %d others", len(pushed), len(popped))
	}
}

func TestGuardDropsSteeringAndKeepsTyping(t *testing.T) {
	type read struct {
		after time.Duration
		keys  string
	}
	const ms = time.Millisecond
	for want, reads := range map[string][]read{
		"x":      {{0, "w"}, {500 * ms, "w"}, {530 * ms, "ww"}, {600 * ms, "x"}},
		"y":      {{100 * ms, "s"}, {700 * ms, "s"}, {730 * ms, "y"}},
		"was":    {{0, "w"}, {2000 * ms, "w"}, {2100 * ms, "a"}, {2200 * ms, "s"}},
		"secret": {{100 * ms, "secret"}},
	} {
		steers := func(e terminal.Event) bool { return e.Key == "w" || e.Key == "s" }
		start := time.Now()
		guard := SteeringGuard{steers: steers, held: "w", heldUntil: start.Add(terminal.LongestRepeatDelay), reactUntil: start.Add(reactionTime)}
		got := ""
		for _, r := range reads {
			for _, key := range guard.filter(splitKeys([]byte(r.keys)), start.Add(r.after)) {
				got += string(key.bytes)
			}
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
