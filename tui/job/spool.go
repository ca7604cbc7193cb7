package job

import (
	"io"
	"os"

	"pong/internal/userfile"
)

const (
	chunkSize = 64 << 10
	// memoryLimit is more than most commands print, so most never need the disk.
	memoryLimit = 256 << 10
)

// spool is a queue of bytes. The oldest are in memory, and the rest in a file with no name.
type spool struct {
	dir    string
	memory []byte

	file          *os.File
	read, written int64
}

func (s *spool) isEmpty() bool { return len(s.memory) == 0 && s.read == s.written }

func (s *spool) push(p []byte) error {
	if s.read == s.written && len(s.memory)+len(p) <= memoryLimit {
		s.memory = append(s.memory, p...)
		return nil
	}
	if err := s.openFile(); err != nil {
		return err
	}
	if _, err := s.file.WriteAt(p, s.written); err != nil {
		return err
	}
	s.written += int64(len(p))
	return nil
}

func (s *spool) openFile() (err error) {
	if s.file != nil {
		return nil
	}
	if err := userfile.MakeFolder(s.dir); err != nil {
		return err
	}
	s.file, err = os.CreateTemp(s.dir, "output-*")
	if err == nil {
		_ = os.Remove(s.file.Name()) // Nothing is left if we are killed. Windows refuses until it is closed.
	}
	return err
}

// pop moves the oldest bytes into buf, and returns 0 if there are none.
func (s *spool) pop(buf []byte) (int, error) {
	if len(s.memory) > 0 {
		n := copy(buf, s.memory)
		s.memory = s.memory[n:]
		return n, nil
	}
	if s.read == s.written {
		s.close()
		return 0, nil
	}
	n, err := io.ReadFull(io.NewSectionReader(s.file, s.read, s.written-s.read), buf[:min(int64(len(buf)), s.written-s.read)])
	s.read += int64(n)
	if err != nil {
		s.close()
	}
	return n, err
}

// close drops whatever is left.
func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
	*s = spool{dir: s.dir}
}
