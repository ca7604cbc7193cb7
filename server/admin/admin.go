// Package admin carries an operator's commands to a running server, over a socket in its data folder
// that only the server's own user can reach.
package admin

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"

	"pong/internal/userfile"
	"pong/server"
	"pong/store"
)

// A socket's path can be only about 100 bytes, so both ends go into the data folder and use these from there.
const (
	folder = "admin"
	socket = folder + "/socket"
)

// Request is one command.
type Request struct {
	Command       string
	Name, NewName string
	WithAddress   bool
}

// Reply is a line of JSON. For a backup, the store follows it.
type Reply struct {
	Error, Done string
	Status      server.Status
	Connected   []server.Connected
	StoreBytes  int64
}

// Listen answers requests until the listener is closed. It makes the data folder this process's working one.
// Call it with the store open, which shows that no other server has the socket.
func Listen(dataDir string, s *server.Server) (io.Closer, error) {
	if err := errors.Join(os.Chdir(dataDir), os.RemoveAll(folder), os.Mkdir(folder, 0o700)); err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, err
	}
	go func() {
		for conn, err := listener.Accept(); !errors.Is(err, net.ErrClosed); conn, err = listener.Accept() {
			if err == nil {
				go answer(conn, s)
			}
		}
	}()
	return listener, nil
}

func answer(conn net.Conn, s *server.Server) {
	defer conn.Close()
	var request Request
	var reply Reply
	err := json.NewDecoder(conn).Decode(&request)
	switch request.Command {
	case "status":
		reply.Status = s.Status()
	case "who":
		reply.Connected = s.Connected()
	case "kick":
		reply.Done, err = s.Kick(request.Name)
	case "ban":
		reply.Done, err = s.Ban(request.Name, request.WithAddress)
	case "unban":
		reply.Done, err = s.Unban(request.Name)
	case "rename":
		reply.Done, err = s.Rename(request.Name, request.NewName)
	case "backup":
		err = sendStore(conn, s.Players)
		if err == nil {
			return
		}
	default:
		err = errors.Join(err, errors.New("the server does not know that command: restart it with this pong"))
	}
	if err != nil {
		reply = Reply{Error: err.Error()}
	}
	_ = json.NewEncoder(conn).Encode(reply)
}

// sendStore copies to the disk first, so that a slow reader holds up no result.
func sendStore(conn net.Conn, players *store.Players) error {
	file, err := os.CreateTemp(folder, "backup")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := players.CopyTo(file); err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	_ = json.NewEncoder(conn).Encode(Reply{StoreBytes: size})
	_, _ = io.Copy(conn, io.NewSectionReader(file, 0, size)) // The other end counts what arrives.
	return nil
}

// Ask sends a request to the server that has a data folder, which becomes this process's working one.
// The rest of what the server sends can be read until the connection is closed.
func Ask(dataDir string, request Request) (reply Reply, rest io.ReadCloser, err error) {
	var conn net.Conn
	err = os.Chdir(dataDir)
	if err == nil {
		conn, err = net.Dial("unix", socket)
	}
	if errors.Is(err, os.ErrPermission) {
		return reply, nil, fmt.Errorf("only the server's own user can use %s: try sudo", dataDir)
	}
	if err != nil {
		return reply, nil, fmt.Errorf("no server is running with the data in %s: name its folder with --data-dir", dataDir)
	}
	in := bufio.NewReader(conn)
	_ = json.NewEncoder(conn).Encode(request)
	line, err := in.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &reply)
	}
	if err == nil && reply.Error != "" {
		err = errors.New(reply.Error)
	}
	if err != nil {
		return reply, nil, errors.Join(err, conn.Close())
	}
	return reply, struct {
		io.Reader
		io.Closer
	}{in, conn}, nil
}

// Backup fills a new or empty folder with all that a server needs to start.
func Backup(dataDir, to string) error {
	to, err := filepath.Abs(to)
	if err != nil {
		return err
	}
	if entries, _ := os.ReadDir(to); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", to)
	}
	reply, contents, err := Ask(dataDir, Request{Command: "backup"})
	if err != nil {
		return err
	}
	defer contents.Close()
	hostKey, err := os.ReadFile(server.HostKeyFile)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	err = userfile.Replace(filepath.Join(to, store.ServerFile), userfile.Private, func(draft *os.File) error {
		_, err := io.CopyN(draft, contents, reply.StoreBytes)
		return err
	})
	if err != nil {
		return err
	}
	return userfile.WriteFile(filepath.Join(to, server.HostKeyFile), userfile.Private, hostKey)
}
