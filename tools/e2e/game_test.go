//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestEachModePlaysToItsEndAndStartsAgain(t *testing.T) {
	t.Parallel()
	// The seeds are those of short parties.
	for _, mode := range []string{"cpu", "duel", "solo", "arcade", "party --seed 73", "party --players 2 --seed 44"} {
		t.Run(mode, func(t *testing.T) {
			w := newHome(t).open("pong " + mode + quick)
			w.Await("Play again", "Menu", "Longest rally", "top speed")
			w.Type("\r")
			w.AwaitGone("Play again")
			w.Await("pause")
			if !strings.HasPrefix(mode, "party") { // a party takes too long to play twice
				w.Click("Menu")
				w.Await("Play the CPU")
			}
			w.Type("\x03")
			w.expectExit(0)
		})
	}
}

func TestOneKeyFromTheShellToAMatchAndOneQDoesNotEndIt(t *testing.T) {
	w := newHome(t).open("pong")
	w.Await("Play the CPU")
	for _, step := range [][2]string{
		{"\r", "◂ YOU"}, {"p", "PAUSED"}, {"?", "HELP"}, {"\x1b", "PAUSED"}, {" ", "P pause"},
		{"qqq", "LEAVE THIS MATCH?"}, {"\r", "P pause"}, {"\x1b", "LEAVE THIS MATCH?"}, {"y", "Play the CPU"},
	} {
		w.Type(step[0])
		w.Await(step[1])
	}
	w.Type("q")
	w.expectExit(0)
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			h := newHome(t)
			h.releases = true
			w := h.open("pong cpu")
			w.awaitReleases()
			_ = w.cmd.Process.Signal(signal)
			w.expectExit(128 + int(signal))
			w.Await("pong: stopped by a signal")
		})
	}
}

func TestBadArgumentsGetOneLineAndStatus2(t *testing.T) {
	h := newHome(t)
	for args, want := range map[string]string{
		"cpu --level silly": "pong: --level: ", "cpu --cpu-level silly": "pong: --cpu-level: ", "cpu silly": "easy, normal, hard or expert",
		"solo --nope": "see pong solo --help", "--win-score 0": "from 1 to 99", "solo --ball-speed NaN": "--ball-speed",
		"--seed x": "--seed", "--nope": "unknown flag", "cpuu": "unknown command", "duel extra": "extra", "arcade --players 3": "1 or 2",
		"host --mode solo": "classic, arcade, party or doubles", "serve --listen 99": "HOST:PORT", "serve --authorized-keys ''": "no such file",
		"cpu --sound false": "write --sound=false", "-help": "write --help", "--sound off": "write --sound=false",
		"cpu hard easy": `one level, without "easy"`, "replay --export --best": `export to "--best"`, "match /etc/passwd easy": "not executable",
		"while": "give a command", "replay --export x.mp4": ".cast or .gif", `--ball "$(printf '\033')"`: `"\x1b"`,
	} {
		if _, stderr, status := h.run("pong " + args); status != 2 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q", args, status, stderr)
		}
	}
	h.expect("pong cpu", 1, "no terminal")
}

func TestAMistypedTopicOrNumberIsAnError(t *testing.T) {
	h := newHome(t)
	h.expect("pong help solo", 0, "Keep the ball")
	h.expect("pong help sollo", 2, "perhaps solo")
	h.expect("pong completion zhs", 2, "zhs")
	h.expect("pong --seed -1", 2, `"-1" for "--seed" flag: must be a non-negative integer (see`)
}

func TestNaturalGuessesWork(t *testing.T) {
	h := newHome(t)
	for line, want := range map[string]string{
		"cpu hard": "hard  CPU", "play": "normal  CPU", "play expert": "expert  CPU", "play solo": "SPEED", "records": "REPLAYS", "settings": "SETTINGS",
	} {
		h.open("pong " + line).Await(want)
	}
	h.expect("pong version", 0, "pong ", "go1.")
	h.expect("pong records", 0, "Games played")
	h.expect("pong settings", 0, `theme = "neon"`)
	h.expect("pong join AB2CD", 2, "ssh -t -p 2222 HOST join AB2CD")
}

func TestEachCommandsHelpHasExamplesAndOnlyItsOwnFlags(t *testing.T) {
	h := newHome(t)
	for _, command := range h.commands() {
		if command == "help" || command == "completion" {
			continue
		}
		if help := h.expect("pong "+command+" --help", 0, "Examples:\n  pong "); regexp.MustCompile(`.{81}`).MatchString(help) {
			t.Errorf("too wide:\n%s", help)
		}
	}
	for command, flag := range map[string]string{"solo": "--win-score", "duel": "--level", "daily": "--ball-speed", "demo": "--steering", "cpu": "--p2-up"} {
		if strings.Contains(h.expect("pong "+command+" --help", 0, "--theme"), flag) {
			t.Errorf("the help of %s has %s", command, flag)
		}
	}
	h.expect("pong solo --win-score 3 --level hard --p2-up i", 1, "no terminal") // They are still accepted.
}

func (h *home) commands() (names []string) {
	for _, found := range regexp.MustCompile(`(?m)^(\w+)\t`).FindAllStringSubmatch(h.expect(`pong __complete ""`, 0, "serve"), -1) {
		names = append(names, found[1])
	}
	return names
}

func TestCompletionOffersValuesAndFilesOnlyWhereTheyFit(t *testing.T) {
	h := newHome(t)
	h.expect(`pong __complete cpu --theme ""`, 0, "phosphor")
	h.expect(`pong __complete host --mode ""`, 0, "party")
	h.expect(`pong __complete cpu ""`, 0, "expert", "DirectiveNoFileComp")
	h.expect(`pong __complete replay ""`, 0, "DirectiveDefault")
}

func TestHelpFitsOneScreenAndNamesEveryCommand(t *testing.T) {
	h := newHome(t)
	help := h.expect("pong --help", 0, "Examples:")
	if strings.Count(help, "\n") > 23 || regexp.MustCompile(`.{81}`).MatchString(help) {
		t.Errorf("too large:\n%s", help)
	}
	for _, command := range h.commands() {
		if !strings.Contains(help, command) {
			t.Errorf("%s is missing", command)
		}
	}
	h.expect("pong --version", 0, "pong ", "go1.")
}

func TestResizeStormLeavesTheLastSizeAndTheScore(t *testing.T) {
	w := newHome(t).open("pong cpu --ball-speed 5 --win-score 99 --ascii")
	w.Await("pause")
	w.resize(60, 14)
	score := regexp.MustCompile(`(\d+) +: +(\d+)`)
	w.Until("a point", func() bool {
		points := score.FindStringSubmatch(w.Text())
		return points != nil && points[1]+points[2] != "00"
	})
	w.Type("p")
	before := score.FindStringSubmatch(w.Await("PAUSED"))
	for i := range 500 {
		w.resize(1+i*37%300, 1+i*11%100)
	}
	w.resize(39, 24)
	w.Await("Need 40x12", "have 39x24")
	w.resize(100, 30)
	w.Await("PAUSED", strings.Repeat("=", 100))
	w.Type("qy")
	w.Await("Continue", "v normal "+before[1]+"-"+before[2])
}
