package scene

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/engine/replay"
	"pong/engine/tour"
	"pong/internal/plain"
	"pong/store"
	"pong/tools/rig"
	"pong/tui"
	"pong/tui/terminal"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

// fakeTty is a terminal inside a synctest bubble, where time is exact and costs nothing.
type fakeTty struct {
	*io.PipeReader
	screen     *rig.Screen
	cols, rows int
	writes     atomic.Int64
	wakes      atomic.Int64
}

func (*fakeTty) Start() error        { return nil }
func (*fakeTty) Stop() error         { return nil }
func (f *fakeTty) Drain() error      { return f.Close() }
func (*fakeTty) NotifyResize(func()) {}
func (*fakeTty) Lead() time.Duration { return 0 }

func (*fakeTty) FrameTime() time.Duration { return 0 }
func (*fakeTty) RequestRepaint(int) bool  { return true }

func (f *fakeTty) RequestFrame() bool {
	f.wakes.Add(1)
	return true
}

func (f *fakeTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: f.cols, Height: f.rows, PixelWidth: 10 * f.cols, PixelHeight: 20 * f.rows}, nil
}

func (f *fakeTty) Write(p []byte) (int, error) {
	f.writes.Add(1)
	return f.screen.Write(p)
}

type setting struct {
	cols, rows int
	changes    config.Changes
	start      Start
}

// during runs a session while play drives it. The session must last until play is done.
func during(t *testing.T, s setting, play func(*testing.T, *fakeTty)) {
	t.Helper()
	if err := runSession(t, s, play); !errors.Is(err, context.Canceled) {
		t.Errorf("the session ended early, with %v", err)
	}
}

// runSession returns how the session ended.
func runSession(t *testing.T, s setting, play func(*testing.T, *fakeTty)) (err error) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		keys, keyboard := io.Pipe()
		tty := &fakeTty{PipeReader: keys, screen: rig.NewScreen(t, s.cols, s.rows, keyboard, false), cols: s.cols, rows: s.rows}
		settings, settingsErr := config.Defaults().With(s.changes)
		term, openErr := terminal.OpenScreen(tty, terminal.Profile{Depth: terminal.TrueColor, Charset: terminal.Unicode})
		if err := errors.Join(settingsErr, openErr); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			player := Player{Settings: settings, Saved: settings, Seed: func() uint64 { return 3 }, Records: store.Guest()}
			player.Save = func(config.Changes) error { return errors.New("no disk") }
			env := &Env{Mailbox: tui.NewMailbox(), Link: tty, Player: player, Place: AtShell()}
			err = tui.Run(ctx, term, tui.Options{Mailbox: env.Mailbox, Link: tty}, env.Begin(s.start))
		}()
		defer func() {
			cancel()
			<-ended
			if modes := tty.screen.Modes(); modes != nil {
				t.Errorf("left the terminal with modes %v changed", modes)
			}
		}()
		synctest.Wait()
		play(t, tty)
	})
	return err
}

// pass moves the bubble's clock, to between two frames.
func pass(d time.Duration) {
	synctest.Sleep(d + time.Millisecond)
}

func (f *fakeTty) press(keys string) {
	f.screen.Type(keys)
	synctest.Wait()
}

func TestGoldenScreens(t *testing.T) {
	ascii := config.Changes{"ascii": "true"}
	short := config.Changes{"win_score": "1"}
	for name, c := range map[string]struct {
		start   Start
		changes config.Changes
		after   time.Duration
		keys    string
	}{
		"title":        {Title, nil, 2 * time.Second, ""},
		"settings":     {Title, nil, 0, "kk\r"},
		"serve":        {Play(engine.Classic, 1), short, 0, ""},
		"rally":        {Play(engine.Classic, 2), nil, 2 * time.Second, ""},
		"help":         {Play(engine.Classic, 1), nil, 0, "?"},
		"tour":         {Tour, nil, 0, ""},
		"bout":         {Tour, ascii, 0, "\r"},
		"result":       {Play(engine.Classic, 1), short, 20 * time.Second, ""},
		"solo":         {Play(engine.Solo, 1), nil, 3 * time.Second, ""},
		"arcade-ascii": {Play(engine.Arcade, 0), ascii, 3500 * time.Millisecond, ""},
		"party-ascii":  {Play(engine.Party, 1), ascii, 0, ""},
	} {
		for _, size := range [][2]int{{40, 12}, {80, 24}, {200, 60}} {
			during(t, setting{size[0], size[1], c.changes, c.start}, func(t *testing.T, tty *fakeTty) {
				pass(c.after)
				tty.press(c.keys)
				got := tty.screen.Text() + "\n"
				path := filepath.Join("testdata", fmt.Sprintf("%s-%dx%d.txt", name, size[0], size[1]))
				if *update {
					_ = os.WriteFile(path, []byte(got), 0o644)
				}
				if want, err := os.ReadFile(path); err != nil || got != string(want) {
					t.Errorf("%s differs (%v); if this is right, run with -update:\n%s", path, err, got)
				}
			})
		}
	}
}

func TestRallyIsSixtyWritesASecondWithNoClearAndPauseIsSilent(t *testing.T) {
	during(t, setting{80, 24, nil, Play(engine.Classic, 1)}, func(t *testing.T, tty *fakeTty) {
		pass(1600 * time.Millisecond)
		before := tty.writes.Load()
		pass(time.Second / 2)
		if tty.writes.Load()-before != 30 {
			t.Errorf("%d writes in half a second", tty.writes.Load()-before)
		}
		if clears := strings.Count(tty.screen.Output(), "\x1b[2J"); clears != 1 {
			t.Errorf("%d clears", clears)
		}
		tty.press("p")
		tty.screen.Await("PAUSED")
		expectRest(t, tty)
	})
}

func expectRest(t *testing.T, tty *fakeTty) {
	t.Helper()
	wakes, writes := tty.wakes.Load(), tty.writes.Load()
	pass(time.Hour)
	if tty.wakes.Load() != wakes || tty.writes.Load() != writes {
		t.Errorf("%d wake-ups and %d writes in an idle hour", tty.wakes.Load()-wakes, tty.writes.Load()-writes)
	}
}

func TestTitleGoesStillAfterAMinuteAndWakesAtAKey(t *testing.T) {
	during(t, setting{80, 24, nil, Title}, func(t *testing.T, tty *fakeTty) {
		pass(restAfter + time.Second)
		expectRest(t, tty)
		tty.press("j")
		before := tty.writes.Load()
		pass(5 * time.Second)
		if tty.writes.Load()-before < 60 {
			t.Error("the match behind the menu did not go on")
		}
	})
}

func TestDemoStartsOverWithoutEnd(t *testing.T) {
	during(t, setting{40, 12, config.Changes{"win_score": "1", "ball_speed": "4"}, Play(engine.Classic, 0)}, func(t *testing.T, tty *fakeTty) {
		pass(time.Minute)
		before := tty.writes.Load()
		pass(5 * time.Second)
		if tty.writes.Load() == before || strings.Contains(tty.screen.Text(), "WINS") {
			t.Errorf("the demo stopped:\n%s", tty.screen.Text())
		}
	})
}

func TestEveryGameInTheTablePlaysToItsEndAtEverySize(t *testing.T) {
	for _, game := range engine.Games() {
		for _, size := range [][2]int{{40, 12}, {120, 40}} {
			during(t, setting{size[0], size[1], config.Changes{"win_score": "1", "ball_speed": "3"}, PlayGame(game)}, func(t *testing.T, tty *fakeTty) {
				if game.Series == engine.Tour {
					tty.press("\r")
				}
				if game.Series != engine.NoSeries { // The settings do not shorten it.
					pass(time.Minute)
				}
				if game.People > 0 {
					tty.screen.Await(" again")
				}
				if width := plain.Width(game.About); width > 38 {
					t.Errorf("%s: its line on the menu is %d cells wide", game.Command, width)
				}
			})
		}
	}
}

func TestLookAndKeysChangeWithoutRestartingTheMatch(t *testing.T) {
	during(t, setting{80, 24, config.Changes{"win_score": "2"}, Play(engine.Classic, 1)}, func(_ *testing.T, tty *fakeTty) {
		tty.screen.Await("MATCH POINT")
		tty.press("po")
		for _, text := range []string{"ASCII only", "Keys", "Player 1 up"} {
			tty.screen.Click(text)
		}
		tty.press("ibp")
		pass(5 * time.Second / 10)
		tty.screen.Await("MATCH POINT", "=====")
	})
}

func TestEscapeAsksBeforeDroppingChangesAndOnlyThen(t *testing.T) {
	during(t, setting{80, 24, nil, Settings}, func(_ *testing.T, tty *fakeTty) {
		tty.press("lq")
		tty.screen.Await("KEEP YOUR CHANGES?")
		tty.press("\x1b[27u")
		tty.screen.Await("‹ ● ›")
		tty.press("qn")
		tty.screen.Click("Settings")
		tty.screen.Await("‹ pixel ›")
		tty.press("q")
		tty.screen.Await("Play the CPU")
	})
}

func TestEmojiBallLeavesNoDebris(t *testing.T) {
	during(t, setting{80, 24, config.Changes{"ball": "🏐"}, Play(engine.Arcade, 0)}, func(t *testing.T, tty *fakeTty) {
		seen := 0
		for range 400 {
			pass(time.Second / 20)
			text := tty.screen.Text()
			seen += strings.Count(text, "🏐")
			if strings.Count(text, "🏐") > engine.MaxBalls {
				t.Fatalf("debris:\n%s", text)
			}
		}
		if seen < 200 {
			t.Errorf("the ball was in %d of 400 screens", seen)
		}
	})
}

func TestKeyHeldAsAMatchEndsDoesNotSpinTheMenu(t *testing.T) {
	during(t, setting{80, 24, config.Changes{"win_score": "1"}, Play(engine.Classic, 1)}, func(t *testing.T, tty *fakeTty) {
		for range 301 {
			tty.press("\x1b[A")
			pass(50 * time.Millisecond)
			if strings.Contains(tty.screen.Text(), "▸ Quit") {
				t.Fatal("the selection moved")
			}
		}
		pass(time.Second)
		tty.press("\x1b[A")
		if !strings.Contains(tty.screen.Text(), "▸ Quit") {
			t.Errorf("a new press did not move it:\n%s", tty.screen.Text())
		}
	})
}

func TestANarrowWindowShowsEachGoalOfTheTourInTurn(t *testing.T) {
	during(t, setting{40, 20, nil, Tour}, func(_ *testing.T, tty *fakeTty) {
		tty.press("\r")
		tty.screen.Await("off a wall (0)")
		tty.screen.Await("Play a rally of 10")
	})
}

func TestAReplayWithNoCaptionLeavesAMessageOnScreen(t *testing.T) {
	game := match.NewSetup(engine.Classic, engine.Tuning{BallSpeed: 1, PaddleSize: 1, WinScore: 1}).Config(1)
	game.Finish = func(match.Outcome) {}
	recorded := match.Run(game).Replay
	start := func(env *Env) {
		Records(env)
		env.Host.Say("The disk is full")
		env.OpenReplay(func(uint64) (*replay.Replay, error) { return recorded, nil }, 1, "")
	}
	during(t, setting{80, 24, nil, start}, func(t *testing.T, tty *fakeTty) {
		pass(time.Second)
		if screen := tty.screen.Text(); !strings.Contains(screen, "The disk is full") || strings.Contains(screen, "REPLAYS") {
			t.Errorf("want the replay and the message:\n%s", screen)
		}
	})
}

func TestBellRingsOnlyIfAskedFor(t *testing.T) {
	for _, sound := range []bool{false, true} {
		during(t, setting{80, 24, config.Changes{"sound": fmt.Sprint(sound)}, Play(engine.Classic, 1)}, func(t *testing.T, tty *fakeTty) {
			pass(10 * time.Second)
			if strings.Contains(tty.screen.Output(), "\a") != sound {
				t.Errorf("sound = %v", sound)
			}
		})
	}
}

func TestPanicRestoresTheTerminalAndIsReported(t *testing.T) {
	for name, start := range map[string]Start{
		"screen": func(*Env) { panic("boom") },
		"async": func(env *Env) {
			Title(env)
			env.Host.Async(func() func() { panic("boom") })
		},
		"match": func(env *Env) {
			env.Player.Records = &store.Profile{} // With no database, saving panics on the match's goroutine.
			Play(engine.Solo, 1)(env)
		},
	} {
		err := runSession(t, setting{80, 24, nil, start}, func(*testing.T, *fakeTty) { pass(10 * time.Minute) })
		if err == nil || !strings.Contains(err.Error(), "crashed") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Every scene must cope with any window and any input.
func TestRandomInputAtOddSizesBreaksNothing(t *testing.T) {
	keys := []string{"\r", "\r", "j", "k", "l", "h", "p", "?", "o", "a", "b", "r", "n", "t", "y", "\t", "1", "2", "\x1b[27u"}
	for i, size := range [][2]int{{1, 1}, {39, 30}, {40, 12}, {41, 13}, {67, 12}, {40, 60}, {80, 24}, {300, 14}} {
		rng := rand.New(rand.NewPCG(uint64(i), 1))
		during(t, setting{size[0], size[1], config.Changes{"win_score": "1", "ball_speed": "5"}, Title}, func(_ *testing.T, tty *fakeTty) {
			for range 400 {
				key := keys[rng.IntN(len(keys))]
				if rng.IntN(5) == 0 {
					key = fmt.Sprintf("\x1b[<%d;%d;%dM", 35*rng.IntN(2), rng.IntN(size[0]+2), rng.IntN(size[1]+2))
				}
				// Quitting is a fair outcome of random keys, so step back from it.
				if text := tty.screen.Text(); strings.Contains(text, "▸ Quit") || strings.HasPrefix(key, "\x1b[<0") && strings.Contains(text, "Quit") {
					key = "k"
				}
				tty.press(key)
				pass(time.Duration(rng.IntN(400)) * time.Millisecond)
			}
		})
	}
}

func TestNothingOnTheScreenOfAMatchIsEverOutOfDate(t *testing.T) {
	for name, start := range map[string]Start{
		"arcade": Play(engine.Arcade, 1), "solo": Play(engine.Solo, 1), "party": Play(engine.Party, 1), "tour": playBout(&tour.Opponents()[0]),
	} {
		rng := rand.New(rand.NewPCG(1, 1))
		during(t, setting{80, 24, nil, start}, func(t *testing.T, tty *fakeTty) {
			tty.press("m") // Its toast must go by itself.
			for range 40 {
				tty.press([]string{"w", "s"}[rng.IntN(2)])
				pass(time.Duration(20+rng.IntN(20)) * match.FrameTime)
				before := tty.screen.Text()
				tty.press("\x0c")
				if after := tty.screen.Text(); after != before {
					t.Fatalf("%s: Ctrl-L turned\n%s\ninto\n%s", name, before, after)
				}
			}
		})
	}
}

func TestATapEndsAtItsOwnTimeAndNotAtAFrame(t *testing.T) {
	var distances []float64
	for phase := range 4 {
		var scene *play
		start := func(env *Env) {
			Play(engine.Classic, 1)(env)
			scene = env.Host.Top().(*play)
		}
		during(t, setting{80, 24, nil, start}, func(_ *testing.T, tty *fakeTty) {
			pass(engine.Ticks(phase).Duration())
			tty.press("s")
			pass(time.Second)
			distances = append(distances, scene.view.Match.Frame().Paddles[engine.Left].Pos)
		})
	}
	if step := engine.PaddleSpeed * engine.Ticks(1).Seconds(); slices.Max(distances)-slices.Min(distances) > 1.5*step {
		t.Errorf("taps moved the paddle by %v", distances)
	}
}

func TestHelpScrollsToItsEndInTheSmallestWindow(t *testing.T) {
	during(t, setting{40, 12, nil, Play(engine.Arcade, 2)}, func(t *testing.T, tty *fakeTty) {
		tty.press("?")
		if !strings.Contains(tty.screen.Text(), "↓ more") {
			t.Errorf("nothing says that there is more:\n%s", tty.screen.Text())
		}
		tty.press(strings.Repeat("j", 30))
		if screen := tty.screen.Text(); !strings.Contains(screen, "take it.") || strings.Contains(screen, "↓ more") {
			t.Errorf("the end is not shown:\n%s", screen)
		}
	})
}
