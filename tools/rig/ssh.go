package rig

import (
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// NewKey returns a new player's key.
func NewKey() ssh.Signer {
	_, private, _ := ed25519.GenerateKey(nil) // crypto/rand does not fail
	key, _ := ssh.NewSignerFromKey(private)
	return key
}

// Login says how to connect to a server on this machine.
type Login struct {
	Address string
	From    net.IP // a loopback address to come from, if it matters
	User    string
	Key     ssh.Signer // nil for a guest

	Network *Network      // nil for a real connection
	Pause   time.Duration // over the host key, as a person who checks it
}

// Dial logs in as OpenSSH would: with the key, then by keyboard-interactive.
func (l Login) Dial() (*ssh.Client, error) {
	if host, _, _ := net.SplitHostPort(l.Address); !net.ParseIP(host).IsLoopback() {
		return nil, errors.New("the rig connects only to loopback addresses")
	}
	config := &ssh.ClientConfig{User: l.User, HostKeyCallback: func(string, net.Addr, ssh.PublicKey) error {
		time.Sleep(l.Pause)
		return nil
	}}
	if l.Key != nil {
		config.Auth = append(config.Auth, ssh.PublicKeys(l.Key))
	}
	config.Auth = append(config.Auth, ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("a guest was asked a question")
		}
		return nil, nil
	}))
	tcp, err := l.connect()
	if err != nil {
		return nil, err
	}
	conn, channels, requests, err := ssh.NewClientConn(tcp, l.Address, config)
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

func (l Login) connect() (net.Conn, error) {
	if l.Network != nil {
		return l.Network.dial(), nil
	}
	return (&net.Dialer{LocalAddr: &net.TCPAddr{IP: l.From}}).Dial("tcp", l.Address)
}

// Remote is a session with a PTY.
type Remote struct {
	*ssh.Session
	Client *ssh.Client
	Keys   io.Writer
	Frames io.Reader
}

// Play logs in and runs a command, or with none the shell. Env is pairs of names and values.
func (l Login) Play(cols, rows int, command string, env ...string) (Remote, error) {
	client, err := l.Dial()
	if err != nil {
		return Remote{}, err
	}
	r, err := PlayOn(client, cols, rows, command, env...)
	if err != nil {
		_ = client.Close()
	}
	return r, err
}

// PlayOn is Play on a connection that is already open.
func PlayOn(client *ssh.Client, cols, rows int, command string, env ...string) (r Remote, err error) {
	r.Client = client
	r.Session, err = client.NewSession()
	if err != nil {
		return r, err
	}
	r.Keys, _ = r.StdinPipe() // these fail only once the command has started
	r.Frames, _ = r.StdoutPipe()
	for ; len(env) > 1; env = env[2:] {
		if err := r.Setenv(env[0], env[1]); err != nil {
			return r, err
		}
	}
	if err := r.RequestPty("xterm-256color", rows, cols, nil); err != nil {
		return r, err
	}
	if command == "" {
		return r, r.Shell()
	}
	return r, r.Start(command)
}
