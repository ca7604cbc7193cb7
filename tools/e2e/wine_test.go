//go:build linux && realterm

package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// installWine builds the Windows program, and makes "pong" in this home run it under wine.
func (h *home) installWine() {
	h.Helper()
	h.env = append(h.env, "WINEPREFIX="+h.path("wine"), "WINEDEBUG=-all", "PATH="+h.path("bin")+":"+os.Getenv("PATH"))
	h.write("bin/pong", "#!/bin/sh\nexec wine "+h.path("pong.exe")+` "$@"`)
	h.expect("chmod +x bin/pong", 0)
	for _, args := range []string{"build -o pong.exe pong", "test -c -o terminal.exe pong/tui/terminal"} {
		build := exec.Command("go", strings.Fields(strings.Replace(args, "-o ", "-o "+h.dir+"/", 1))...)
		build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
		if output, err := build.CombinedOutput(); err != nil {
			h.Fatalf("%v: %s", err, output)
		}
	}
	h.expect("mkdir wine", 0)
	h.Cleanup(func() { h.run("sh -c 'wineserver -k; wineserver -w'") }) // They act on this prefix alone.
	h.expect("sh -c 'wineserver -p; wineboot -i' >/dev/null 2>&1", 0)
	// Go needs one function from a library that wine 8 lacks.
	h.write("random.def", "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
	h.expect("x86_64-w64-mingw32-ld --shared -e 0 -o wine/drive_c/windows/system32/bcryptprimitives.dll random.def", 0)
}

// Wine's console draws nothing that can be read, so these go by what the program prints and stores.
func TestRealWindowsBuildUnderWine(t *testing.T) {
	h := newHome(t)
	h.installWine()
	openGame := func(line string) *window {
		w := h.open(line)
		w.Until("a frame", func() bool { return len(w.Output()) > 100 })
		return w
	}
	h.expect("pong version", 0, "windows/amd64")
	h.expect("pong cpuu", 2, "perhaps cpu")
	h.expect("wine terminal.exe -test.run 'Console|Input'", 0, "PASS")

	// Each key counts once, and a setting is stored.
	w := openGame("pong settings")
	w.Type("jj\x1b[Cbq")
	w.expectExit(0)
	h.expect("pong config", 0, "ball_speed = 1.25\n")

	// A game is stored, and its replay can be exported.
	w = openGame("pong solo" + quick)
	w.Until("the result to be saved", func() bool { return strings.Contains(h.expect("pong stats", 0), "Games played    1") })
	w.Type(ctrlC) // Wine makes a signal of it, whatever the console's mode.
	w.awaitExit()
	h.expect("pong replay --export last.gif", 0)
	if !strings.HasPrefix(h.read("last.gif"), "GIF89a") {
		t.Error("no GIF was written")
	}

	// A command's streams stay apart.
	w = openGame(`pong while -c "echo out& echo err>&2& exit 3" >out`)
	w.Type(flip)
	w.expectExit(3)
	if out := h.read("out"); out != "out\r\n" {
		t.Errorf("out is %q", out)
	}
	w = h.open("pong while -- pong.exe serve --listen 127.0.0.1:0 >log 2>&1")
	listening := regexp.MustCompile(`listening on (\S+)`)
	w.Until("the server", func() bool { return h.exists("log") && listening.MatchString(h.read("log")) })

	// That command is a server for real clients, and Ctrl-C stops it.
	ann, bob := h.pairOverOpenSSH(listening.FindStringSubmatch(h.read("log"))[1])
	ann.Type(outOfTheWay)
	bob.awaitPaddle(leftPaddle, 2, 2)
	w.Type(ctrlC)
	w.awaitExit()
	bob.awaitExit()
}
