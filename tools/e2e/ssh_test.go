//go:build unix

package e2e

import (
	"io"
	"net"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"pong/tools/rig"
)

// outOfTheWay sends a paddle to the top, so that the points come quickly.
const outOfTheWay = "\x1b[<35;9;3M"

// serve starts a server on a free loopback port, with no environment but its path.
func (h *home) serve(from string, flags ...string) (w *window, address, hostKey string) {
	h.Helper()
	w = h.open("sh -c 'cd " + from + "; exec env -i " + binary + " serve --listen 127.0.0.1:0 --data-dir " + h.path("server") + " " + strings.Join(flags, " ") + " 2>>" + h.path("log") + "'")
	found := regexp.MustCompile(`(?s)listening on (\S+).*(SHA256:\S+)`).FindStringSubmatch(w.Await("ssh -p", "--listen :"))
	return w, found[1], found[2]
}

func (h *home) connect(login rig.Login, command string) *rig.Screen {
	h.Helper()
	return h.attach(must(login.Play(80, 24, command)))
}

// invited connects to a hosted game, and answers its question.
func (h *home) invited(login rig.Login, name string) *rig.Screen {
	h.Helper()
	guest := h.connect(login, "")
	guest.Await("YOUR NAME")
	guest.Type(name + "\r")
	return guest
}

func (h *home) attach(remote rig.Remote) *rig.Screen {
	screen := rig.NewScreen(h.T, 80, 24, remote.Keys, false)
	go func() { _, _ = io.Copy(screen, remote.Frames) }()
	h.Cleanup(func() { _ = remote.Client.Close() })
	return screen
}

func TestShownResultSurvivesKill9AndARestartElsewhere(t *testing.T) {
	h := newHome(t)
	server, address, hostKey := h.serve(".")
	winner := rig.Login{Address: address, User: "ann", Key: rig.NewKey()}
	ann := h.connect(winner, "quick")
	ann.Await("Looking for an opponent")
	bob := h.connect(rig.Login{Address: address, User: "bob", Key: rig.NewKey()}, "quick")
	bob.Await("ann")
	ann.Await("bob", "◂ YOU")
	ann.Type(outOfTheWay)
	bob.Type(outOfTheWay)
	for range 2 { // A forfeit is rated from the second point on.
		ann.AwaitGone("YOU")
		ann.Await("◂ YOU")
	}
	bob.Type("\x03")
	ann.Await("YOU WIN")
	_ = server.cmd.Process.Kill()
	server.awaitExit()

	server, address, sameKey := h.serve("/")
	winner.Address = address
	if sameKey != hostKey {
		t.Errorf("the host key went from %s to %s", hostKey, sameKey)
	}
	ann = h.connect(winner, "")
	ann.Click("Leaderboard")
	ann.Await("LADDER", "1216   1-0")
	_ = server.cmd.Process.Signal(syscall.SIGTERM)
	ann.Await("pong: the server is shutting down")
	server.expectExit(0)
	if ann.Modes() != nil || h.exists("data") || h.exists("config") {
		t.Errorf("modes %v, or the operator's own files were touched", ann.Modes())
	}
}

func TestHostWarmsUpPlaysAGuestAndIsWatched(t *testing.T) {
	h := newHome(t)
	host := h.open("pong host --listen 127.0.0.1:0" + quick)
	line := regexp.MustCompile(`ssh -o HostKeyAlias=pong-\w+ -p (\d+) (\w{16})@127.0.0.1`).FindStringSubmatch(host.Await("ssh -", "SHA256:"))
	host.Type("\r")
	host.Await("WARM-UP", "CPU")
	login := rig.Login{Address: "127.0.0.1:" + line[1], User: "stranger"}
	if _, err := login.Dial(); err == nil {
		t.Fatal("got in without the invitation")
	}

	login.User = line[2]
	guest := h.invited(login, "ANN\rBea")
	guest.Await("YOU ▸", "ann")
	watcher := h.invited(login, "")
	watcher.Await("WINS")
	host.Await("Rematch", "stop hosting")
	guest.Await("Rematch")
	guest.Type("r")
	host.Await("Bea wants a rematch")
	host.Type("r")
	watcher.Await("1 watching")
	host.Type("\x03")
	host.expectExit(0)
	guest.Await("pong: the host has left")
	if h.records().Games == 0 {
		t.Error("the host's match was not recorded")
	}
}

// host starts a hosted game, and returns how its guest logs in.
func (h *home) host() (*window, rig.Login) {
	h.Helper()
	w := h.open("pong host --listen 127.0.0.1:0")
	line := regexp.MustCompile(`-p (\d+) (\w{16})@`).FindStringSubmatch(w.Await("SHA256:"))
	return w, rig.Login{Address: "127.0.0.1:" + line[1], User: line[2]}
}

func TestBareConnectionsDoNotLockTheGuestOut(t *testing.T) {
	h := newHome(t)
	_, login := h.host()
	for range 60 {
		conn := must(net.Dial("tcp", login.Address))
		defer conn.Close()
	}
	remote, err := login.Play(80, 24, "")
	if err != nil {
		t.Fatal(err)
	}
	guest := h.attach(remote)
	guest.Click("OK")
	guest.Await("YOU ▸")
}

func TestHostCannotBeSuspended(t *testing.T) {
	h := newHome(t)
	w, login := h.host()
	w.Type("\x1a")
	w.Await("A host cannot be suspended")
	h.invited(login, "").Await("YOU ▸")
}

func TestHangUpReadsTheKeyFileAgain(t *testing.T) {
	h := newHome(t)
	ann, bob := rig.NewKey(), rig.NewKey()
	h.write("keys", string(ssh.MarshalAuthorizedKey(ann.PublicKey())))
	server, address, _ := h.serve(".", "--authorized-keys keys")
	reload := func(keys, logged string) {
		h.write("keys", keys)
		_ = server.cmd.Process.Signal(syscall.SIGHUP)
		server.Until(logged, func() bool { return strings.Contains(h.read("log"), logged) })
	}
	reload(string(ssh.MarshalAuthorizedKey(bob.PublicKey())), "read the key file again")
	reload("nonsense", "the keys stay as they were")
	h.connect(rig.Login{Address: address, User: "bob", Key: bob}, "").Await("LOBBY")
	if _, err := (rig.Login{Address: address, User: "ann", Key: ann}).Dial(); err == nil {
		t.Error("a key that was taken out got in")
	}
}

func TestServerDoesNotStartOnAnEmptiedStore(t *testing.T) {
	h := newHome(t)
	h.write("server/server.db", "")
	w := h.open("pong serve --listen 127.0.0.1:0 --data-dir server")
	w.Await("server.db: it is damaged: the file is empty", "--repair")
	w.expectExit(1)
	h.expect("pong serve --repair --data-dir server", 0, "set aside")
	h.serve(".")
}
