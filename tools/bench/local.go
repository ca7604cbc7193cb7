//go:build linux

package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"pong/config"
)

const (
	firstServe    = 1600 * time.Millisecond
	peerCountdown = 4 * time.Second
	// A longer gap between pictures is a wait for a serve, and not part of play.
	stillness = 120 * time.Millisecond
)

// begin starts a game and waits for play. A peer, unlike pong, is given Enter now and then, to start and to serve.
func (b *bench) begin(command string, s size) (*capture, error) {
	c, err := b.start(command, s)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(b.peers, func(peer subject) bool { return peer.command == command }) {
		go func() {
			for tick := time.Tick(time.Second / 2); ; c.press("\r") {
				select {
				case <-tick:
				case <-c.done:
					return
				}
			}
		}()
		time.Sleep(peerCountdown)
	}
	time.Sleep(firstServe)
	return c, nil
}

// play measures a game left to itself, and returns its cells of a table.
func (b *bench) play(command string, s size, length time.Duration) (string, error) {
	c, err := b.begin(command, s)
	if err != nil {
		return "", err
	}
	from, cpu := time.Now(), cpuTime(c.cmd.Process.Pid)
	time.Sleep(length)
	cpu = cpuTime(c.cmd.Process.Pid) - cpu
	c.stop()

	var moving time.Duration
	count, bytes := 0.0, 0.0
	pictures := c.pictures(s.all())
	for i := 1; i < len(pictures); i++ {
		if gap := pictures[i].at.Sub(pictures[i-1].at); pictures[i].at.After(from) && gap < stillness {
			moving += gap
			count++
			bytes += float64(len(pictures[i].data))
		}
	}
	return fmt.Sprintf("%.0f | %.1f | %.2f%%", count/moving.Seconds(), bytes/count, 100*cpu.Seconds()/length.Seconds()), nil
}

// keyToScreen taps W and S, far enough apart for the paddle to be at rest, and times the first change at the left edge.
func (b *bench) keyToScreen(command string, s size) (string, error) {
	c, err := b.begin(command, s)
	if err != nil {
		return "", err
	}
	var presses []time.Time
	for i := range 15 {
		time.Sleep(750*time.Millisecond + rand.N(17*time.Millisecond))
		presses = append(presses, c.press([]string{"w", "s"}[i%2]))
	}
	time.Sleep(200 * time.Millisecond)
	c.stop()

	var delays []time.Duration
	pictures := c.pictures(image.Rect(0, 2, s.cols/7+1, s.rows-2))
	for _, press := range presses {
		if i := slices.IndexFunc(pictures, func(p chunk) bool { return p.at.After(press) }); i >= 0 && pictures[i].at.Sub(press) < 700*time.Millisecond {
			delays = append(delays, pictures[i].at.Sub(press))
		}
	}
	return percentile(delays, 0.5), nil
}

// startUp times from before the shell starts to the first write that shows anything.
func (b *bench) startUp(command string, s size) (string, error) {
	var delays []time.Duration
	for range 11 {
		c, err := b.start(command, s)
		if err != nil {
			return "", err
		}
		time.Sleep(100 * time.Millisecond)
		c.stop()
		c.chunks = slices.Insert(c.chunks, 0, chunk{}) // so that the first picture is the blank screen
		if pictures := c.pictures(s.all()); len(pictures) > 1 {
			delays = append(delays, pictures[1].at.Sub(c.started))
		}
	}
	return percentile(delays, 0.5), nil
}

func (b *bench) local() error {
	table("", "size", "pictures/s", "bytes/picture", "CPU", "key to screen", "first frame")
	subjects := append([]subject{{"pong", b.game("demo")}, {"bare tcell loop", b.self + " bare"}}, b.peers...)
	for _, s := range []size{{80, 24}, {200, 60}, {400, 110}} {
		for _, subject := range subjects {
			played, err := b.play(subject.command, s, b.length)
			if err != nil {
				return err
			}
			if subject.name == "pong" { // the demo has no keys; a slow ball keeps the point going
				subject.command = b.game("cpu --ball-speed 0.25")
			}
			key, err := b.keyToScreen(subject.command, s)
			if err != nil {
				return err
			}
			first, err := b.startUp(subject.command, s)
			if err != nil {
				return err
			}
			fmt.Printf("| %s | %dx%d | %s | %s | %s |\n", subject.name, s.cols, s.rows, played, key, first)
		}
	}
	played, err := b.play("env NO_COLOR=1 "+b.game("duel --effects off"), size{80, 24}, b.length)
	if err != nil {
		return err
	}
	fmt.Printf("| pong, only the ball, no colour or effects | 80x24 | %s | | |\n", played)
	return b.paused()
}

func (b *bench) paused() error {
	c, err := b.start(b.game("cpu"), size{80, 24})
	if err != nil {
		return err
	}
	c.await(c.started, "pause")
	c.await(c.press("p"), "PAUSED")
	time.Sleep(time.Second)
	from, cpu := time.Now(), cpuTime(c.cmd.Process.Pid)
	time.Sleep(b.length)
	cpu = cpuTime(c.cmd.Process.Pid) - cpu
	c.stop()
	writes := slices.DeleteFunc(c.chunks, func(c chunk) bool { return c.at.Before(from) })
	fmt.Printf("\nPaused for %v: %d writes, %v of CPU.\n", b.length, len(writes), cpu)
	return nil
}

// modes covers every mode and theme. The people's paddles stay parked.
func (b *bench) modes() error {
	table("pictures/s, bytes/picture, CPU", "80x24", "200x60", "400x110")
	games := []string{"cpu", "duel", "solo", "arcade", "party", "match machine bulldozer"}
	settings := config.Defaults()
	for _, theme := range settings.Themes() {
		games = append(games, "demo --theme "+theme.Name)
	}
	for _, game := range games {
		fmt.Printf("| `%s` |", game)
		for _, s := range []size{{80, 24}, {200, 60}, {400, 110}} {
			played, err := b.play(b.game(game), s, b.length/2)
			if err != nil {
				return err
			}
			fmt.Printf(" %s |", strings.ReplaceAll(played, " | ", ", "))
		}
		fmt.Println()
	}
	return nil
}
