//go:build unix

package e2e

import (
	"io"
	"regexp"
	"syscall"
	"testing"

	"pong/tools/rig"
)

// serve starts a server on a free loopback port, with no environment but its path.
func (h *home) serve(from string) (w *window, address, hostKey string) {
	h.Helper()
	w = h.open("sh -c 'cd " + from + "; exec env -i " + binary + " serve --listen 127.0.0.1:0 --data-dir " + h.path("server") + " 2>>" + h.path("log") + "'")
	found := regexp.MustCompile(`(?s)listening on (\S+).*(SHA256:\S+)`).FindStringSubmatch(w.Await("ssh -p", "--listen :"))
	return w, found[1], found[2]
}

func (h *home) connect(login rig.Login, command string) *rig.Screen {
	h.Helper()
	remote := must(login.Play(80, 24, command))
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
	bob.Type("\x03")
	ann.Await("YOU WIN")
	_ = server.cmd.Process.Kill()
	server.awaitExit()

	server, address, sameKey := h.serve("/")
	if winner.Address = address; sameKey != hostKey {
		t.Errorf("the host key went from %s to %s", hostKey, sameKey)
	}
	ann = h.connect(winner, "")
	ann.Click("Leaderboard")
	ann.Await("1216   1-0", "╭")
	_ = server.cmd.Process.Signal(syscall.SIGTERM)
	ann.Await("pong: the server is shutting down")
	if server.expectExit(0); ann.Modes() != nil || h.exists("data") || h.exists("config") {
		t.Errorf("modes %v, or the operator's own files were touched", ann.Modes())
	}
}

func TestHostWarmsUpPlaysAGuestAndIsWatched(t *testing.T) {
	h := newHome(t)
	host := h.open("pong host --listen 127.0.0.1:0" + quick)
	line := regexp.MustCompile(`ssh -p (\d+) (\w{16})@127.0.0.1`).FindStringSubmatch(host.Await("ssh -p", "SHA256:"))
	host.Type("\r")
	host.Await("WARM-UP", "CPU")
	login := rig.Login{Address: "127.0.0.1:" + line[1], User: "stranger"}
	if _, err := login.Dial(); err == nil {
		t.Fatal("got in without the invitation")
	}

	login.User = line[2]
	guest := h.connect(login, "")
	guest.Await("YOU ▸", "ann")
	watcher := h.connect(login, "")
	watcher.Await("WINS")
	host.Await("Rematch", "stop hosting")
	guest.Await("Rematch")
	guest.Type("r")
	host.Await("guest1 wants a rematch")
	host.Type("r")
	watcher.Await("Watching")
	host.Type("\x03")
	host.expectExit(0)
	guest.Await("pong: the host has left")
	if h.records().Games == 0 {
		t.Error("the host's match was not recorded")
	}
}
