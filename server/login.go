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

var errWrongInvitation = errors.New("that invitation is wrong or out of date")

// login is one connection's attempt to get in.
type login struct {
	server *Server
	from   *address

	// A client tries one user name with several keys, which is one guess and not several.
	lastUser    *string
	lastVerdict error
}

func (l *login) config() *ssh.ServerConfig {
	config := &ssh.ServerConfig{
		ServerVersion:             serverVersion,
		MaxAuthTries:              -1, // An agent may hold dozens of keys. The library still stops at 128 attempts.
		BannerCallback:            l.banner,
		PublicKeyCallback:         l.keyOffered,
		VerifiedPublicKeyCallback: l.keyProven,
	}
	// Guests answer no questions. NoClientAuth would be simpler, but clients would then never show their keys.
	if l.server.Authorized == nil {
		config.KeyboardInteractiveCallback = func(conn ssh.ConnMetadata, _ ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			return &ssh.Permissions{}, l.checkInvitation(conn)
		}
	}
	config.AddHostKey(l.server.HostKey)
	return config
}

func (l *login) banner(conn ssh.ConnMetadata) string {
	if err := l.checkInvitation(conn); err != nil {
		return "pong: " + err.Error() + "\n"
	}
	return ""
}

// keyOffered is also asked about keys that the client may not own, so it says nothing of identity.
func (l *login) keyOffered(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	granted := grant{withoutTouch: true} // An open server asks no more of a key than of a guest.
	if authorized := l.server.Authorized; authorized != nil {
		var found bool
		granted, found = authorized.find(key)
		if !found {
			return nil, errors.New("not an authorized key")
		}
	}
	permissions := &ssh.Permissions{}
	if granted.withoutTouch {
		permissions.Extensions = map[string]string{noTouchRequired: ""}
	}
	return permissions, l.checkInvitation(conn)
}

func (l *login) keyProven(conn ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
	return &ssh.Permissions{Extensions: map[string]string{provenKey: fingerprint(key)}}, l.checkInvitation(conn)
}

func (l *login) checkInvitation(conn ssh.ConnMetadata) error {
	invitation, user := l.server.Invitation, conn.User()
	if invitation == "" {
		return nil
	}
	if l.lastUser != nil && user == *l.lastUser {
		return l.lastVerdict
	}
	l.lastUser = &user
	l.lastVerdict = nil
	guesses := l.from.invitationGuesses
	if guesses.Tokens() < 1 || subtle.ConstantTimeCompare([]byte(user), []byte(invitation)) != 1 {
		guesses.Allow()
		l.lastVerdict = errWrongInvitation
	}
	return l.lastVerdict
}
