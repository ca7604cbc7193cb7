package job

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"

	"github.com/charmbracelet/x/ansi"

	"pong/internal/plain"
)

const (
	chunkSize  = 64 << 10
	headerSize = 4 // a chunk's length, times two, plus its stream
	tailSize   = 2048
)

// spool keeps both streams in one file, so that they come out in the order they came in.
type spool struct {
	released chan struct{}

	mu   sync.Mutex
	file *os.File // nil if there is nowhere to put one
	size int64
	out  [2]io.Writer // set by release
	err  error

	tailMu sync.Mutex // apart from mu, so that the game never waits for the disk
	tail   []byte
}

func newSpool(dir string) *spool {
	s := &spool{released: make(chan struct{})}
	if os.MkdirAll(dir, 0o700) == nil {
		s.file, _ = os.CreateTemp(dir, "output-*")
	}
	if s.file != nil {
		_ = os.Remove(s.file.Name()) // so that nothing is left if we are killed; Windows refuses until it is closed
	}
	return s
}

// write keeps a chunk, or passes it on once released. With no room on the disk it
// waits for the release: the command is held up, and nothing is lost.
func (s *spool) write(stream int, chunk []byte) error {
	s.tailMu.Lock()
	s.tail = append(s.tail, chunk[max(0, len(chunk)-tailSize):]...)
	s.tail = s.tail[:copy(s.tail, s.tail[max(0, len(s.tail)-tailSize):])]
	s.tailMu.Unlock()

	if s.keep(stream, chunk) {
		return nil
	}
	<-s.released
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pass(stream, chunk)
}

func (s *spool) keep(stream int, chunk []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		return false
	}
	_, err := s.file.WriteAt(binary.BigEndian.AppendUint32(nil, uint32(len(chunk)*2+stream)), s.size)
	if err == nil {
		_, err = s.file.WriteAt(chunk, s.size+headerSize)
	}
	if err == nil {
		s.size += int64(headerSize + len(chunk))
	}
	return err == nil
}

func (s *spool) pass(stream int, chunk []byte) error {
	_, err := s.out[stream].Write(chunk)
	if s.err == nil && !errors.Is(err, syscall.EPIPE) {
		s.err = err
	}
	return err
}

// release writes out what was kept, and lets later writes straight through.
func (s *spool) release(out [2]io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer close(s.released)
	s.out = out
	if s.file == nil {
		return
	}
	kept := bufio.NewReader(io.NewSectionReader(s.file, 0, s.size))
	buf := make([]byte, chunkSize)
	var header uint32
	var err error
	for err == nil {
		err = binary.Read(kept, binary.BigEndian, &header)
		if err == nil {
			_, err = io.ReadFull(kept, buf[:header/2])
			if err == nil {
				_ = s.pass(int(header%2), buf[:header/2]) // one stream's failure must not cost the other
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		s.err = err
	}
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
	s.file = nil
}

func (s *spool) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// lastLine returns the last line with anything on it, without its colours. A progress bar's \r starts a line too.
func (s *spool) lastLine() string {
	s.tailMu.Lock()
	tail := string(s.tail)
	s.tailMu.Unlock()
	tail = strings.TrimSpace(ansi.Strip(strings.ToValidUTF8(tail, "")))
	return plain.Line(tail[strings.LastIndexAny(tail, "\r\n")+1:], 400)
}
