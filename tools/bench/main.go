//go:build linux

// Bench measures the real binary from outside, under a PTY and over SSH on
// loopback, beside bare baselines and any peers. It reads /proc, so it needs Linux.
//
//	go run ./tools/bench [flags] [local] [modes] [tools] [ssh] [soak]
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// bench is one run.
type bench struct {
	dir, pong, self string
	seed            uint64
	length          time.Duration // of each measurement
	soakTime        time.Duration
	players         int
	only            *regexp.Regexp
	peers, sshPeers []subject
}

// subject is a named shell command.
type subject struct{ name, command string }

func main() {
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], "bare") {
		check(runBaseline(os.Args[1:]))
		return
	}
	var b bench
	collect := func(into *[]subject) func(string) error {
		return func(text string) error {
			name, command, found := strings.Cut(text, "=")
			if !found {
				return errors.New("write NAME=COMMAND")
			}
			*into = append(*into, subject{name, command})
			return nil
		}
	}
	flag.StringVar(&b.pong, "pong", "", "the binary to measure; by default the working tree is built")
	flag.Uint64Var(&b.seed, "seed", rand.Uint64N(1e6), "the games' seed; by default one that nobody has tuned to")
	flag.DurationVar(&b.length, "time", 6*time.Second, "how long each measurement lasts")
	flag.DurationVar(&b.soakTime, "soak-time", 10*time.Minute, "how long the soak lasts")
	flag.IntVar(&b.players, "players", 300, "players in the SSH comparison")
	flag.Func("peer", "`NAME=COMMAND` of another game, in which W and S move the left paddle", collect(&b.peers))
	flag.Func("ssh-peer", "`NAME=COMMAND` of another server, which listens on 127.0.0.1:$PORT", collect(&b.sshPeers))
	b.only = regexp.MustCompile("")
	flag.Func("only", "measure only the SSH loads whose name and number of players match `REGEXP`", func(text string) (err error) {
		b.only, err = regexp.Compile(text)
		return err
	})
	flag.Parse()
	check(b.run(flag.Args()))
}

func (b *bench) run(parts []string) (err error) {
	b.dir, err = os.MkdirTemp("", "pong-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	b.self, err = os.Executable()
	if err != nil {
		return err
	}
	if b.pong == "" {
		b.pong = filepath.Join(b.dir, "pong")
		build := exec.Command("go", "build", "-o", b.pong, "pong")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		build.Stderr = os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	if len(parts) == 0 {
		parts = []string{"local", "modes", "tools", "ssh"}
	}
	fmt.Printf("seed %d\n", b.seed)
	for _, name := range parts {
		part := map[string]func() error{"local": b.local, "modes": b.modes, "tools": b.tools, "ssh": b.ssh, "soak": b.soak}[name]
		if part == nil {
			return fmt.Errorf("no part is called %q", name)
		}
		if err := part(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// game returns the command for a seeded game of pong.
func (b *bench) game(args string) string { return fmt.Sprintf("%s %s --seed %d", b.pong, args, b.seed) }

// shell returns a command that leaves the user's own settings and records alone. The
// shell replaces itself, so the process that is measured is the last one named.
func (b *bench) shell(command string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", "exec "+command)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.dir, "XDG_RUNTIME_DIR=" + b.dir, "TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8"}
	return cmd
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// table prints the head of a Markdown table.
func table(columns ...string) {
	fmt.Printf("\n| %s |\n%s|\n", strings.Join(columns, " | "), strings.Repeat("|---", len(columns)))
}
