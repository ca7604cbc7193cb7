//go:build linux && realterm

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// faulty returns the start of a line that runs a command with system calls that misbehave, as strace's -e inject describes.
func faulty(fault string) string { return "strace -f -o /dev/null -e inject=" + fault + " " }

func (h *home) copyFormat1(dir string) {
	h.Helper()
	_ = os.RemoveAll(h.path(dir))
	if err := os.CopyFS(h.path(dir), os.DirFS("../../store/testdata/format1")); err != nil {
		h.Fatal(err)
	}
}

func TestRealReadErrorsLeaveHealthyRecordsAlone(t *testing.T) {
	h := newHome(t)
	h.copyFormat1("data/pong")
	for fault, message := range map[string]string{"EIO": "input/output error", "ESTALE": "stale"} {
		h.expect(faulty("pread64:error="+fault+" -P "+h.path("data/pong/records.db"))+"pong stats", 1, message)
	}
	if aside := must(filepath.Glob(h.path("data/pong/*damaged*"))); len(aside) > 0 || h.records().Games != 2 {
		t.Errorf("set aside: %v", aside)
	}
}

func TestRealServerStartsWithoutHardLinks(t *testing.T) {
	h := newHome(t)
	w := h.open(faulty("link,linkat:error=EPERM") + "pong serve --listen 127.0.0.1:0")
	w.Await("listening")
	w.Type("\x03")
	w.awaitExit()
}

func TestRealKillAtEachWriteOfTheMigrationLosesNobody(t *testing.T) {
	h := newHome(t)
	for write := 1; ; write++ {
		h.copyFormat1("server")
		w := h.open(faulty(fmt.Sprint("pwrite64:signal=KILL:when=", write)) + "pong serve --listen 127.0.0.1:0 --data-dir server")
		w.Until("a kill or a start", func() bool { return w.hasExited() || strings.Contains(w.Text(), "listening") })
		if !w.hasExited() {
			w.Type("\x03")
			w.awaitExit()
			if write < 3 {
				t.Errorf("the migration took only %d writes", write-1)
			}
			return
		}
		server, address, _ := h.serve(".")
		h.expect(openSSH(address, "nokey", "leaderboard"), 0, "left", "1216", "1184")
		server.Type("\x03")
		server.awaitExit()
	}
}
