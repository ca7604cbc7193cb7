package server

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/crypto/ssh"
)

const noTouchRequired = "no-touch-required"

// AuthorizedKeys is a file, in OpenSSH's format, of the only keys that may log in.
type AuthorizedKeys struct {
	path string
	keys atomic.Pointer[map[string]grant] // by fingerprint
}

// grant is how one key may log in.
type grant struct{ withoutTouch bool }

// LoadAuthorizedKeys reads the file at path.
func LoadAuthorizedKeys(path string) (*AuthorizedKeys, error) {
	a := &AuthorizedKeys{path: path}
	_, err := a.Reload()
	if err == nil {
		a.path, err = filepath.Abs(path) // The server changes its working folder.
	}
	return a, err
}

// Reload reads the file again, and returns how many keys it has. If that fails, the keys stay as they were.
func (a *AuthorizedKeys) Reload() (count int, err error) {
	data, err := os.ReadFile(a.path)
	if err != nil {
		return 0, err
	}
	keys := map[string]grant{}
	for i, line := range bytes.Split(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n")) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, options, _, err := ssh.ParseAuthorizedKey(line)
		if err != nil {
			return 0, fmt.Errorf("%s: line %d is not a public key", a.path, i+1)
		}
		keys[fingerprint(key)], err = grantFor(options)
		if err != nil {
			return 0, fmt.Errorf("%s: line %d: %w", a.path, i+1, err)
		}
	}
	if len(keys) == 0 {
		return 0, fmt.Errorf("%s has no keys, so nobody could log in", a.path)
	}
	a.keys.Store(&keys)
	return len(keys), nil
}

// grantFor refuses every option that it does not know, since ignoring one could let in more than was meant.
func grantFor(options []string) (g grant, err error) {
	// These are about things that the server never offers, or always does.
	harmless := strings.Fields(`agent-forwarding no-agent-forwarding port-forwarding no-port-forwarding permitlisten permitopen
		x11-forwarding no-x11-forwarding user-rc no-user-rc environment tunnel pty`)
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if name == noTouchRequired {
			g.withoutTouch = true
		} else if !slices.Contains(harmless, name) {
			return g, fmt.Errorf("the option %q is not supported", option)
		}
	}
	return g, nil
}

func (a *AuthorizedKeys) find(key ssh.PublicKey) (grant, bool) {
	g, found := (*a.keys.Load())[fingerprint(key)]
	return g, found
}

// fingerprint identifies a player. A certificate stands for the key inside it, which outlasts it.
func fingerprint(key ssh.PublicKey) string {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return ssh.FingerprintSHA256(key)
}
