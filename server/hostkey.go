package server

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"pong/internal/userfile"
)

// HostKeyFile is the name of the key in a data folder.
const HostKeyFile = "host_key"

// LoadHostKey returns the key in dir, making it the first time. A damaged one is
// never replaced, as every player would then be warned of an impostor.
func LoadHostKey(dir string) (ssh.Signer, error) {
	path := filepath.Join(dir, HostKeyFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = createHostKey(path)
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

// createHostKey returns the file's contents, which are another pong's if that was quicker.
func createHostKey(path string) ([]byte, error) {
	unlock, err := userfile.Lock(path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if data, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(key, "pong")
	if err != nil {
		return nil, err
	}
	data := pem.EncodeToMemory(block)
	return data, userfile.WriteFile(path, userfile.Private, data)
}

// HostKeyAlias names a key for ssh's list of known hosts. Listed by address, a laptop
// that gets another's DHCP address would be taken for an attacker.
func HostKeyAlias(key ssh.PublicKey) string {
	sum := sha256.Sum256(key.Marshal())
	return fmt.Sprintf("pong-%x", sum[:4])
}
