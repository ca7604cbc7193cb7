package server

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// LoadHostKey returns the key in dir, making it the first time. A damaged one is
// never replaced, as every player would then be warned of an impostor.
func LoadHostKey(dir string) (ssh.Signer, error) {
	path := filepath.Join(dir, "host_key")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = createHostKey(path); err == nil || errors.Is(err, fs.ErrExist) {
			data, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("host key: %w", err)
	}
	key, err := ssh.ParsePrivateKey(data)
	if err != nil {
		return nil, fmt.Errorf("the host key %s is damaged (%w): restore it, or delete it to make a new one", path, err)
	}
	return key, nil
}

// createHostKey links a finished file into place, so that the key is never half written or overwritten.
func createHostKey(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(key, "pong")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "new-key-*") // mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(pem.Encode(draft, block), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path)
}

// AuthorizedKeys is the fingerprints of the keys that may log in.
type AuthorizedKeys map[string]bool

// LoadAuthorizedKeys reads a file in OpenSSH's format. It refuses options that
// narrow who may log in, since ignoring them would let in more than was meant.
func LoadAuthorizedKeys(path string) (AuthorizedKeys, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	narrows := func(option string) bool {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		return slices.Contains([]string{"from", "cert-authority", "expiry-time", "principals", "verify-required"}, name)
	}
	keys := AuthorizedKeys{}
	for i, line := range bytes.Split(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n")) {
		if line = bytes.TrimSpace(line); len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, options, _, err := ssh.ParseAuthorizedKey(line)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d is not a public key", path, i+1)
		}
		if at := slices.IndexFunc(options, narrows); at >= 0 {
			return nil, fmt.Errorf("%s: line %d: the option %q is not supported", path, i+1, options[at])
		}
		keys[fingerprint(key)] = true
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s has no keys, so nobody could log in", path)
	}
	return keys, nil
}

// fingerprint identifies a player. A certificate stands for the key inside it, which outlasts it.
func fingerprint(key ssh.PublicKey) string {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return ssh.FingerprintSHA256(key)
}
