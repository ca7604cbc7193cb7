//go:build unix

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func sampleReplay() string {
	return must(filepath.Abs("../../engine/replay/testdata/format1.pongreplay"))
}

func (h *home) mode(name string) fs.FileMode { return must(os.Lstat(h.path(name))).Mode() }

func TestExportKeepsLinksAndModesAndHonoursTheUmask(t *testing.T) {
	h := newHome(t)
	export := func(umask, name string) {
		h.expect("sh -c 'umask "+umask+"; pong replay "+sampleReplay()+" --best --export "+name+"'", 0)
	}
	export("077", "private.cast")
	export("022", "shared.cast")
	h.write("own.cast", "")
	_ = os.Symlink("own.cast", h.path("link.cast"))
	_ = os.Link(h.path("shared.cast"), h.path("twin.cast"))
	h.write("shared.cast", "")
	export("022", "link.cast")
	export("022", "twin.cast")
	for name, want := range map[string]fs.FileMode{"private.cast": 0o600, "shared.cast": 0o644, "own.cast": 0o600} {
		if h.mode(name) != want || h.read(name) == "" {
			t.Errorf("%s has mode %v and %d bytes", name, h.mode(name), len(h.read(name)))
		}
	}
	if left := must(filepath.Glob(h.path(".*"))); h.mode("link.cast").Type() != fs.ModeSymlink || len(left) > 0 {
		t.Errorf("the link is now %v; left behind: %v", h.mode("link.cast"), left)
	}
	h.expect("pong replay "+sampleReplay()+" --export own.cast/m.cast", 1, "pong: own.cast/m.cast was not written: not a directory\n")
}

func TestUnderSudoTheUsersFilesStayTheirs(t *testing.T) {
	const user = 12345
	h := newHome(t)
	if os.Chown(h.dir, user, user) != nil {
		t.Skip("only root can act for another user")
	}
	for range 2 { // The first time makes the files, and the second replaces them.
		w := h.open("pong solo" + quick)
		w.Await("pause")
		w.Type("pojlr")
		w.Await("Play again")
		w.Type("\x03")
		w.expectExit(0)
	}
	for _, name := range []string{"config", "config/pong", settingsFile, "data/pong", "data/pong/records.db"} {
		if owner := must(os.Stat(h.path(name))).Sys().(*syscall.Stat_t).Uid; owner != user {
			t.Errorf("%s belongs to %d", name, owner)
		}
	}
}

func TestWithoutAHomeItNamesTheFlagsAndWritesNowhere(t *testing.T) {
	h := newHome(t)
	const homeless = "env -u HOME -u XDG_DATA_HOME -u XDG_CONFIG_HOME "
	h.expect(homeless+"pong stats", 1, "--data-dir")
	h.expect(homeless+"pong config --path", 1, "--config")
	h.expect(homeless+"pong serve --listen 127.0.0.1:0", 2, "--data-dir")
	if screen := h.open(homeless+"pong solo"+quick).Await("Play again", "not saved"); !strings.Contains(screen, "--data-dir") {
		t.Errorf("the game says:\n%s", screen)
	}
}
