//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"pong/store"
	"pong/tools/rig"
)

// soak keeps a server busy with players who join, stall, resize, leave and drop.
// It then checks that the store holds each rated match that the log says ended.
func (b *bench) soak() error {
	const players = 150
	dir, logPath := filepath.Join(b.dir, "soak"), filepath.Join(b.dir, "soak.log")
	server, address, err := b.startServer(fmt.Sprintf("%s serve --listen 127.0.0.1:$PORT --data-dir %s 2>%s", b.pong, dir, logPath))
	if err != nil {
		return err
	}
	defer func() { _ = server.Kill() }()
	end := time.Now().Add(b.soakTime)
	var crowd sync.WaitGroup
	var visits, failures atomic.Int64
	for i := range players {
		crowd.Go(func() {
			for who := login(address, i); time.Now().Before(end); time.Sleep(rand.N(3 * time.Second)) {
				visits.Add(1)
				if misbehave(who) != nil {
					failures.Add(1)
				}
			}
		})
	}

	table("time", "visits", "memory", "goroutines")
	report := func(when string) {
		_ = server.Signal(syscall.SIGUSR1)
		time.Sleep(time.Second)
		log, _ := os.ReadFile(logPath)
		counts := append([]string{"=?"}, regexp.MustCompile(`goroutines=\d+`).FindAllString(string(log), -1)...)
		_, count, _ := strings.Cut(counts[len(counts)-1], "=")
		fmt.Printf("| %s | %d | %d MiB | %s |\n", when, visits.Load(), residentKiB(server.Pid)>>10, count)
	}
	for part := time.Duration(1); part <= 5; part++ {
		time.Sleep(time.Until(end.Add((part - 5) * b.soakTime / 5)))
		report((part * b.soakTime / 5).String())
	}
	crowd.Wait()
	time.Sleep(35 * time.Second) // for the last held seats to be forfeit
	report("all gone")

	_ = server.Signal(syscall.SIGTERM)
	rig.Poll(func() bool { return server.Signal(syscall.Signal(0)) != nil })
	return audit(dir, logPath, failures.Load())
}

// misbehave makes one visit, which ends in one of several ways.
func misbehave(who rig.Login) error {
	remote, err := who.Play(80, 24, "quick")
	if err != nil {
		return err
	}
	defer remote.Client.Close()
	if rand.N(5) > 0 { // the others never read a frame
		go new(viewer).watch(remote, points, new(atomic.Bool))
	}
	for range 1 + rand.N(8) {
		time.Sleep(rand.N(4 * time.Second))
		if rand.N(4) == 0 {
			_ = remote.WindowChange(1+rand.N(60), 1+rand.N(200))
		}
	}
	if rand.N(2) == 0 {
		_, _ = remote.Keys.Write([]byte{3})
		time.Sleep(time.Second)
	}
	return nil
}

func audit(dir, logPath string, refused int64) error {
	log, err := os.ReadFile(logPath)
	if err != nil {
		return err
	}
	players, err := store.OpenPlayers(dir)
	if err != nil {
		return err
	}
	standings := players.Board(store.Ladder, "")
	var stored store.Tally
	for _, s := range standings {
		stored.Wins += s.Wins
		stored.Losses += s.Losses
	}
	ended := len(regexp.MustCompile(`match ended.*rated=true`).FindAll(log, -1))
	faults := strings.Count(string(log), "level=ERROR")
	fmt.Printf("\n%d rated matches ended; the store has %d wins and %d losses. %d errors logged, %d visits refused.\n",
		ended, stored.Wins, stored.Losses, faults, refused)
	if stored.Wins != ended || stored.Losses != ended || faults > 0 {
		err = errors.Join(err, errors.New("results were lost"))
	}
	return errors.Join(err, players.Close())
}
