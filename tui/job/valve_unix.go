//go:build unix

package job

import (
	"io"
	"sync"
)

// What pong tells the supervisor, one byte at a time.
const closeValve, openValve = 0, 1

// valve stands in a pipe whose far end prints on the terminal, as in "pong while -- make | tee log".
// It keeps the command's output back while the game is showing, or that would be lost with the game's screen.
type valve struct {
	mu      sync.Mutex
	changed sync.Cond
	spool   spool
	isOpen  bool
	ended   bool
}

func newValve(spoolDir string) *valve {
	v := &valve{spool: spool{dir: spoolDir}}
	v.changed.L = &v.mu
	return v
}

func (v *valve) change(do func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	do()
	v.changed.Broadcast()
}

func (v *valve) setOpen(isOpen bool) { v.change(func() { v.isOpen = isOpen }) }

// Write keeps pace with the reader while the valve is open, and waits for it if there is nowhere to keep p.
func (v *valve) Write(p []byte) (int, error) {
	v.change(func() {
		for v.isOpen && !v.spool.isEmpty() || v.spool.push(p) != nil {
			v.changed.Wait()
		}
	})
	return len(p), nil
}

func (v *valve) Read(p []byte) (n int, err error) {
	v.change(func() {
		for !v.isOpen || v.spool.isEmpty() && !v.ended {
			v.changed.Wait()
		}
		n, err = v.spool.pop(p)
	})
	if n == 0 && err == nil {
		err = io.EOF
	}
	return n, err
}

// pass returns when either end has closed, and closes the other, as a plain pipe would.
func (v *valve) pass(from io.ReadCloser, to io.WriteCloser) {
	go func() {
		_, _ = io.Copy(v, struct{ io.Reader }{from})
		v.change(func() { v.ended = true })
	}()
	_, _ = io.Copy(struct{ io.Writer }{to}, v)
	_ = from.Close()
	_ = to.Close()
}
