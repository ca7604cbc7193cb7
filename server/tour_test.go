package server

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// playWell follows the ball with the mouse, a little off centre, until the screen shows some text.
func (c *client) playWell(until string) {
	for screen := c.Text(); !strings.Contains(screen, until); screen = c.Text() {
		if before, _, found := strings.Cut(screen, "¤"); found {
			c.Type(fmt.Sprintf("\x1b[<35;10;%dM", strings.Count(before, "\n")+2))
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func TestTourHintsAfterTwoLossesGoesOnWithEnterAndIsKeptForAKey(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.as("ann")
		c := f.play(ann, "tour")
		c.Await("PUPPY", "★ 0 of 48")
		c.Type("l\r")
		c.Await("Beat Puppy first")
		c.Type("h")
		for _, wantsHint := range []bool{false, true} {
			c.Type("\r")
			c.Await("P pause")
			c.Type("\x1b[<35;10;1M")
			time.Sleep(10 * time.Second)
			if strings.Contains(c.Await("Try again"), "Hint") != wantsHint {
				t.Fatal(c.Text())
			}
		}
		if err := f.Players.Profile(fingerprint(ann.Key.PublicKey())).SaveSettings(map[string]string{"ball": "¤"}); err != nil {
			t.Fatal(err)
		}

		c = f.play(ann, "tour")
		c.Await("Hint:")
		c.Type("\r")
		c.playWell("Menu")
		c.Await("YOU", "★ Win", "Next: SLEEPYHEAD")
		c.Type("\r")
		c.Await("SLEEPYHEAD · Pillows", "● Puppy")
		c.Type("h2")
		c.Await("PLAYER 1", "PLAYER 2")
		f.play(ann, "tour").Await("SLEEPYHEAD · Pillows")
		f.play(f.as("bob"), "tour").Await("PUPPY", "★ 0 of 48")
	}, func(s *Server) { s.Seed = func() uint64 { return 1 } })
}
