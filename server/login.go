package server

import (
	"crypto/subtle"
	"errors"

	"golang.org/x/crypto/ssh"
)

const (
	serverVersion = "SSH-2.0-pong"
	provenKey     = "key" // the extension that carries a fingerprint out of the handshake
)

// loginConfig returns the rules for one connection's login.
func (s *Server) loginConfig(p pass) *ssh.ServerConfig {
	var lastUser *string
	var verdict error
	// A client tries one name with several keys, which is one guess and not several.
	invited := func(conn ssh.ConnMetadata) error {
		if user := conn.User(); s.Invitation != "" && (lastUser == nil || user != *lastUser) {
			lastUser, verdict = &user, nil
			if p.guesses.Tokens() < 1 || subtle.ConstantTimeCompare([]byte(user), []byte(s.Invitation)) != 1 {
				p.guesses.Allow()
				verdict = errors.New("that invitation is wrong or out of date")
			}
		}
		return verdict
	}

	config := &ssh.ServerConfig{
		ServerVersion: serverVersion,
		BannerCallback: func(conn ssh.ConnMetadata) string {
			if err := invited(conn); err != nil {
				return "pong: " + err.Error() + "\n"
			}
			return ""
		},
		// This is also asked about keys that are only offered, so it says nothing of identity.
		PublicKeyCallback: func(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			if s.Authorized != nil && !s.Authorized[fingerprint(key)] {
				return nil, errors.New("not an authorized key")
			}
			return nil, invited(conn)
		},
		VerifiedPublicKeyCallback: func(conn ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
			return &ssh.Permissions{Extensions: map[string]string{provenKey: fingerprint(key)}}, invited(conn)
		},
	}
	// Guests answer no questions. NoClientAuth would be simpler, but clients would then never show their keys.
	if s.Authorized == nil {
		config.KeyboardInteractiveCallback = func(conn ssh.ConnMetadata, _ ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			return &ssh.Permissions{}, invited(conn)
		}
	}
	config.AddHostKey(s.HostKey)
	return config
}
