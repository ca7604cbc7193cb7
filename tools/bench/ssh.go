//go:build linux

package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/creack/pty"

	"pong/tools/rig"
)

// load is one measurement of a server.
type load struct {
	subject
	players int
	run     string // each player's command
	habit   habit
	openSSH bool // Each player runs the ssh on the path, which sends dummy packets to hide the timing of keys.
	// others are connected first, and are not counted.
	others      int
	othersRun   string
	othersHabit habit
}

func (b *bench) ssh() error {
	pong := func(name string) subject {
		return subject{"pong, " + name, b.pong + " serve --listen 127.0.0.1:$PORT --max-players 2000 --data-dir " + filepath.Join(b.dir, "server$PORT")}
	}
	bare := subject{"bare: 24 bytes a frame", b.self + " bare-ssh-bytes"}
	loads := []load{
		{subject: pong("quick matches, mouse"), players: 1000, run: "quick", habit: points},
		{subject: pong("against the CPU, keys"), players: 1000, run: "cpu", habit: taps},
		{subject: bare, players: 1000},
		{subject: pong("idle in the lobby"), players: 1000},
		{subject: pong("quick matches, mouse"), players: 500, run: "quick", habit: points},
		{subject: pong("watching one match"), players: 500, run: "watch", habit: looks, others: 2, othersRun: "quick", othersHabit: points},
		{subject: pong("quick matches, mouse"), players: b.players, run: "quick", habit: points},
		{subject: pong("the same, and 100 resizing lobbies"), players: b.players, run: "quick", habit: points, others: 100, othersHabit: resizes},
		{subject: subject{"bare: a tcell screen each", b.self + " bare-ssh-tcell"}, players: b.players},
		{subject: bare, players: b.players},
		{subject: pong("against the CPU, keys"), players: 100, run: "cpu", habit: taps},
		{subject: pong("the same, through OpenSSH"), players: 100, run: "cpu", habit: taps, openSSH: true},
	}
	for _, peer := range b.sshPeers {
		loads = append(loads, load{subject: peer, players: b.players})
	}
	table("", "players", "frames/s", "slowest player", "99th percentile gap", "bytes/s each", "CPU a frame", "CPU", "memory each")
	for _, l := range loads {
		if !b.only.MatchString(fmt.Sprint(l.name, " ", l.players)) {
			continue
		}
		if err := b.measureServer(l); err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
	}
	return nil
}

func (b *bench) startServer(command string) (process *os.Process, address string, err error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	address, cmd := free.Addr().String(), b.shell(command)
	cmd.Env = append(cmd.Env, fmt.Sprint("PORT=", free.Addr().(*net.TCPAddr).Port))
	if err := errors.Join(free.Close(), cmd.Start()); err != nil {
		return nil, "", err
	}
	go func() { _ = cmd.Wait() }()
	if !rig.Poll(func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	}) {
		return nil, "", errors.Join(errors.New("it never listened"), cmd.Process.Kill())
	}
	return cmd.Process, address, nil
}

// login spreads players over loopback addresses, as they would be over offices. Their name is short enough for any peer.
func login(address string, i int) rig.Login {
	return rig.Login{Address: address, From: net.IPv4(127, 0, 1, byte(1+i/100)), User: "s", Key: rig.NewKey()}
}

// playOpenSSH starts a guest's client, and returns once the server has drawn something.
func (b *bench) playOpenSSH(address, run string, watching *sync.WaitGroup, watch func(tty *os.File)) error {
	cmd := b.shell("ssh -qt -F none -o PubkeyAuthentication=no -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null ssh://s@" + address + " " + run)
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		return err
	}
	_, err = tty.Read(make([]byte, 1))
	watching.Go(func() {
		watch(tty)
		_ = errors.Join(cmd.Wait(), tty.Close()) // It ends with an error when the server is killed.
	})
	return err
}

func (b *bench) measureServer(l load) error {
	server, address, err := b.startServer(l.command)
	if err != nil {
		return err
	}
	defer func() { _ = server.Kill() }()
	empty := residentKiB(server.Pid)

	var counting atomic.Bool
	var watching, joining sync.WaitGroup
	// One at a time, which every peer can take, unless there are so many that the first would have finished playing.
	turns := make(chan struct{}, 1+l.players/500*16)
	viewers := make([]viewer, l.others+l.players)
	failures := make([]error, len(viewers))
	for i := range viewers {
		run, habit := l.run, l.habit
		if i < l.others {
			run = l.othersRun
			habit = l.othersHabit
		}
		turns <- struct{}{}
		joining.Go(func() {
			defer func() { <-turns }()
			if l.openSSH {
				failures[i] = b.playOpenSSH(address, run, &watching, func(tty *os.File) { viewers[i].follow(tty, tty, habit, &counting) })
				return
			}
			remote, err := login(address, i).Play(80, 24, run)
			failures[i] = err
			if err == nil {
				watching.Go(func() { viewers[i].watch(remote, habit, &counting) })
			}
		})
	}
	joining.Wait()
	time.Sleep(3 * time.Second)

	length, cpu := b.length*3/2, cpuTime(server.Pid)
	counting.Store(true)
	time.Sleep(length)
	counting.Store(false)
	cpu, memory := cpuTime(server.Pid)-cpu, residentKiB(server.Pid)-empty
	died := server.Kill() != nil
	watching.Wait()
	if died {
		fmt.Printf("| %s | %d | crashed | | | | | | |\n", l.name, l.players)
		return nil
	}

	var gaps []time.Duration
	var rates []float64
	var flying time.Duration
	frames, bytes := 0, 0
	for _, v := range viewers[l.others:] {
		var own time.Duration
		for _, gap := range v.gaps {
			own += gap
		}
		if own > 0 {
			rates = append(rates, float64(len(v.gaps))/own.Seconds())
		}
		gaps = append(gaps, v.gaps...)
		flying += own
		frames += v.frames
		bytes += v.playBytes
	}
	fmt.Printf("| %s | %d | ", l.name, l.players)
	if frames > l.players*int(length/time.Second) {
		fmt.Printf("%.1f | %.1f | %s | %.0f | %.0f µs", float64(len(gaps))/flying.Seconds(), slices.Min(rates), percentile(gaps, 0.99),
			float64(bytes)/flying.Seconds(), float64(cpu.Microseconds())/float64(frames))
	} else {
		fmt.Print("0 | | | 0 | ")
	}
	fmt.Printf(" | %.1f%% | %d KiB |\n", 100*cpu.Seconds()/length.Seconds(), memory/l.players)
	return errors.Join(slices.CompactFunc(failures, func(a, b error) bool { return (a == nil) == (b == nil) })...)
}
