package server

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"pong/tools/rig"
)

func TestKeyIsIdentityAndNoKeyIsAGuest(t *testing.T) {
	f := start(t)
	ann := f.as("ann")
	f.play(ann, "").Await("LOBBY", "ann")
	f.play(f.as("ann"), "").Await("LOBBY", "player2")
	f.play(rig.Login{Address: f.address, User: "ann"}, "").Await("LOBBY", "guest1")
	ann.User = "other"
	f.play(ann, "").Await("LOBBY", "ann")

	ann.Key = onlyPublic{rig.NewKey(), ann.Key.PublicKey()}
	if remote, err := ann.Play(80, 24, ""); err == nil { // to come in as a guest would be right too
		defer remote.Client.Close()
		if !rig.Poll(func() bool { return strings.Contains(f.logged(), "name=guest2") }) {
			t.Error("a key that was never proven gave its identity")
		}
	}
}

func TestNamesAreCleanedEverywhere(t *testing.T) {
	f := start(t)
	_, other := f.pair(f.as("\x1b[2J\r\u009b\u202e\xffe"+strings.Repeat("v", 1000)), f.as("日本語"))
	other.Await(" [2J evvvvvvvvvvv ", "日本語")
	for _, text := range []string{other.Screen.Output(), f.logged()} {
		if strings.ContainsAny(text, "\u009b\u202e\ufffd") || strings.Contains(text, strings.Repeat("v", 17)) {
			t.Errorf("unclean: %q", text)
		}
	}
	if strings.Contains(f.logged(), "\x1b") || strings.Count(other.Screen.Output(), "\x1b[2J") != 1 {
		t.Error("an escape got through")
	}
}

func TestRenamingAndSettingsAreKeptPerKey(t *testing.T) {
	f := start(t)
	f.play(f.as("bob"), "").Await("bob")
	login := f.as("ann")
	ann := f.play(login, "")
	ann.Click("Your account")
	ann.Click("Change your name")
	ann.Type("BOB\r")
	ann.Await("That name is taken")
	ann.Type("Annie\r")
	ann.Await("Annie")
	for _, text := range []string{"More games", "Settings", "ASCII only", "Apply & restart"} {
		ann.Click(text)
	}
	ann.Await("=====")
	ann.Type("\x03")
	<-ann.closed
	f.play(login, "").Await("Annie", "> Quick match")
	f.play(f.as("cat"), "").Await("▸ Quick match")
}

func TestEachPlayerGetsWhatTheirOwnTerminalShows(t *testing.T) {
	t.Setenv("LANG", "C")
	t.Setenv("NO_COLOR", "1")
	f := start(t)
	rich := f.play(f.as("a"), "cpu", "COLORTERM", "truecolor")
	poor := f.play(f.as("b"), "cpu", "LANG", "C", "NO_COLOR", "1")
	rich.Await("▀▀▀")
	poor.Await("===")
	if !strings.Contains(rich.Screen.Output(), "48;2;") || strings.Contains(poor.Screen.Output(), "38;") {
		t.Error("the colours are not each terminal's own")
	}
}

func TestOnlyTheGameIsOffered(t *testing.T) {
	f := start(t)
	for command, want := range map[string]string{"cpu": "ssh -t", "": "ssh -t", "cat notes.txt": `"help"`, "cpu; id": `"help"`, "join": "code"} {
		if output, err := f.run(f.as("ann"), command); err == nil || !strings.Contains(output, want) || strings.Count(output, "\n") != 1 {
			t.Errorf("%q: %q, %v", command, output, err)
		}
	}

	conn := must(f.as("ann").Dial())
	defer conn.Close()
	_, forwardErr := conn.Dial("tcp", f.address)
	_, listenErr := conn.Listen("tcp", "127.0.0.1:0")
	session := must(conn.NewSession())
	malformed := must(session.SendRequest("pty-req", true, []byte{1}))
	if forwardErr == nil || listenErr == nil || malformed || session.RequestSubsystem("sftp") == nil || session.Setenv("PATH", ".") == nil {
		t.Errorf("something was granted: %v, %v, %v", forwardErr, listenErr, malformed)
	}
}

func TestInvitationIsTheOnlyWayInAndGuessingIsLimited(t *testing.T) {
	f := start(t, func(s *Server) {
		s.Players = nil
		s.Invitation = "secret"
	})
	_ = must(f.as("secret").Dial()).Close()
	for range 5 {
		expectRefusal(t, f.as("guess"), "handshake failed")
	}
	expectRefusal(t, f.as("secret"), "too many wrong invitations")
}

func TestAuthorizedKeys(t *testing.T) {
	key, path := rig.NewKey(), filepath.Join(t.TempDir(), "keys")
	line := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key.PublicKey())))
	load := func(text string) (*AuthorizedKeys, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return LoadAuthorizedKeys(path)
	}
	for text, want := range map[string]string{
		"\n# nobody": "no keys", line + "\nnonsense": "line 2", `from="a" ` + line: "not supported",
		"restrict " + line: "restrict", `command="true" ` + line: "command", "made-up " + line: "made-up",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	f := start(t, func(s *Server) { s.Authorized = must(load("\ufeff# team\r\n  " + line + " ann\r\n")) })
	f.play(rig.Login{Address: f.address, User: "ann", Key: key}, "").Await("LOBBY")
	expectRefusal(t, f.as("eve"), "unable to authenticate")
	expectRefusal(t, rig.Login{Address: f.address}, "unable to authenticate")
}

func TestAgentFullOfKeysIsLetIn(t *testing.T) {
	var agent []ssh.Signer
	for range 40 {
		agent = append(agent, rig.NewKey())
	}
	f := start(t, authorize(t, "", agent[len(agent)-1].PublicKey()))
	config := &ssh.ClientConfig{User: "ann", Auth: []ssh.AuthMethod{ssh.PublicKeys(agent...)}, HostKeyCallback: ssh.FixedHostKey(f.HostKey.PublicKey())}
	conn, err := ssh.Dial("tcp", f.address, config)
	if err != nil {
		t.Fatal(err)
	}
	_ = conn.Close()
}

func authorize(t *testing.T, options string, key ssh.PublicKey) func(*Server) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys")
	if err := os.WriteFile(path, append([]byte(options+" "), ssh.MarshalAuthorizedKey(key)...), 0o600); err != nil {
		t.Fatal(err)
	}
	return func(s *Server) { s.Authorized = must(LoadAuthorizedKeys(path)) }
}

// untouchedKey signs as a security key does when nobody touches it. OpenSSH's PROTOCOL.u2f has the format.
type untouchedKey struct{ private ed25519.PrivateKey }

const securityKeyApplication = "ssh:"

func (k untouchedKey) PublicKey() ssh.PublicKey {
	return must(ssh.ParsePublicKey(ssh.Marshal(struct {
		Kind        string
		Key         []byte
		Application string
	}{ssh.KeyAlgoSKED25519, k.private.Public().(ed25519.PublicKey), securityKeyApplication})))
}

func (k untouchedKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	application := sha256.Sum256([]byte(securityKeyApplication))
	message := sha256.Sum256(data)
	flagsAndCounter := make([]byte, 5)
	signed := slices.Concat(application[:], flagsAndCounter, message[:])
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: ed25519.Sign(k.private, signed), Rest: flagsAndCounter}, nil
}

func TestSecurityKeyNeedsATouchUnlessTheFileSaysNot(t *testing.T) {
	key := untouchedKey{ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	lenient := start(t, authorize(t, "no-touch-required,no-port-forwarding", key.PublicKey()))
	lenient.play(rig.Login{Address: lenient.address, User: "ann", Key: key}, "").Await("LOBBY", "ann")
	strict := start(t, authorize(t, "", key.PublicKey()))
	expectRefusal(t, rig.Login{Address: strict.address, User: "ann", Key: key}, "handshake failed")
}

func TestEachSessionOfAConnectionIsAPlayer(t *testing.T) {
	f := start(t, func(s *Server) { s.Limits.Players = 2 })
	first := f.play(f.as("ann"), "")
	first.Await("LOBBY")
	another := func() *client { return f.attach(must(rig.PlayOn(first.Client, 80, 24, ""))) }
	second := another()
	second.Await("LOBBY")
	if f.Lobby.Online() != 2 {
		t.Errorf("%d sessions", f.Lobby.Online())
	}
	another().expectGoodbye(t, "the server is full")
	first.Type("q")
	second.Until("one session", func() bool { return f.Lobby.Online() == 1 })
	second.Click("Leaderboard")
	second.Await("Nobody is on this board")
}

func TestHostKeyIsMadeOnceAndNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "host_key")
	first := must(LoadHostKey(dir)).PublicKey()
	again := must(LoadHostKey(dir)).PublicKey()
	if !bytes.Equal(first.Marshal(), again.Marshal()) || first.Type() != ssh.KeyAlgoED25519 {
		t.Error("the key changed")
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("mode %v", mode)
	}
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadHostKey(dir); err == nil || !strings.Contains(err.Error(), "damaged") || must(os.Stat(path)).Size() != 100 {
		t.Errorf("got %v", err)
	}
}

func TestOneIPv6NetworkIsOneAddress(t *testing.T) {
	of := func(ip string) string { return networkOf(&net.TCPAddr{IP: net.ParseIP(ip)}).String() }
	if of("2001:db8::1") != of("2001:db8::2") || of("127.0.0.1") == of("127.0.0.2") {
		t.Error("addresses are grouped wrongly")
	}
}
