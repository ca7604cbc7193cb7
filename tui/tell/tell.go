// Package tell carries a few words from any tool to this user's running games. Each game listens
// on a socket of its own, in a folder that no other user can enter.
package tell

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"pong/internal/plain"
)

// State is what the tool is doing.
type State string

// The states.
const (
	Working State = "working"
	Waiting State = "waiting" // for the user
	Done    State = "done"
)

// States returns every state.
func States() []State { return []State{Working, Waiting, Done} }

// Message is what a game is told. Its text is safe to show.
type Message struct {
	State State
	Text  string
}

const (
	mostBytes  = 4096
	widestText = 200
	socketEnd  = ".sock"
)

// ErrNotPrivate means that the folder for the sockets is one that another user could use.
var ErrNotPrivate = errors.New("the folder is not yours alone")

func folder() string {
	if dir := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(dir) && isPrivate(dir) {
		return filepath.Join(dir, "pong")
	}
	return filepath.Join(os.TempDir(), fmt.Sprint("pong-", os.Getuid()))
}

// Send tells every running game, and waits for none of them.
func Send(state State, text string) {
	dir := folder()
	if !isPrivate(dir) { // Someone else may have made it, in order to listen.
		return
	}
	message := string(state) + " " + text
	message = message[:min(len(message), mostBytes)]
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), socketEnd) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		conn, err := net.Dial("unix", path)
		if errors.Is(err, syscall.ECONNREFUSED) { // Its game was killed.
			_ = os.Remove(path)
		}
		if err == nil {
			_, _ = io.WriteString(conn, message) // It fits the socket's buffer, so even a stopped game cannot block this.
			_ = conn.Close()
		}
	}
}

// Listen calls heard with each message, from another goroutine, until the listener is closed.
func Listen(heard func(Message)) (io.Closer, error) {
	dir := folder()
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	if !isPrivate(dir) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNotPrivate)
	}
	path := filepath.Join(dir, fmt.Sprint(os.Getpid(), socketEnd))
	_ = os.Remove(path) // A game that was killed may have had our ID.
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			if message, ok := read(conn); ok {
				heard(message)
			}
		}
	}()
	return listener, nil
}

func read(conn net.Conn) (Message, bool) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	data, err := io.ReadAll(io.LimitReader(conn, mostBytes))
	state, text, _ := strings.Cut(string(data), " ")
	message := Message{State(state), plain.Line(ansi.Strip(text), widestText)}
	return message, err == nil && slices.Contains(States(), message.State)
}
