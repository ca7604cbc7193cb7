package terminal

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/gdamore/tcell/v2"
)

func TestShortenedOutputDrawsTheSameScreen(t *testing.T) {
	const cols, rows = 30, 14
	rng := rand.New(rand.NewPCG(1, 1))
	pick := func(options ...string) string { return options[rng.IntN(len(options))] }
	long, short := vt.NewEmulator(cols, rows), vt.NewEmulator(cols, rows)
	var s shortener
	saved := 0
	for frame := range 2000 {
		drawn := ""
		for range 1 + rng.IntN(4) {
			drawn += fmt.Sprintf("\x1b[%d;%dH\x1b[m", 1+rng.IntN(rows), 1+rng.IntN(cols-2)) +
				pick("", "\x1b[38;5;1m", "\x1b[38;5;12m", "\x1b[38;5;200m", "\x1b[38;2;1;2;3m") +
				pick("", "", "\x1b[48;5;17m") + pick("", "", "\x1b[1m", "\x1b[2m") + pick("", "\x1b[7m") + pick("a", " ", "▀", "é") + pick("", "b")
		}
		s.rewrite([]byte(drawn), point{}, cols)
		_, _ = long.WriteString(drawn)
		_, _ = short.Write(s.buf)
		saved += len(drawn) - len(s.buf)
		s.buf = s.buf[:0]
		for i := range cols * rows {
			if want, got := look(long, i%cols, i/cols), look(short, i%cols, i/cols); got != want {
				t.Fatalf("frame %d, cell %d,%d: got %s, want %s", frame, i%cols, i/cols, got, want)
			}
		}
	}
	if saved <= 0 {
		t.Errorf("saved %d bytes", saved)
	}
}

// look describes what can be seen of a cell.
func look(e *vt.Emulator, x, y int) string {
	const reversed = 1 << 5
	cell := e.CellAt(x, y)
	color := func(c interface{ RGBA() (r, g, b, a uint32) }) string {
		if c == nil {
			return "default"
		}
		return fmt.Sprint(c.RGBA())
	}
	if cell.Content == " " && cell.Style.Attrs&reversed == 0 {
		return "blank on " + color(cell.Style.Bg)
	}
	return fmt.Sprint(cell.Content, cell.Style.Attrs, color(cell.Style.Fg), " on ", color(cell.Style.Bg))
}

func TestProcessEnvironmentDoesNotReachAScreen(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("LC_ALL", "de_DE.ISO-8859-1")
	t.Setenv("LINES", "100000")
	w := &wire{cols: 10, stopped: make(chan struct{})}
	screen, err := newScreen(w)
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	screen.Put(0, 0, "▀", tcell.StyleDefault.Foreground(tcell.Color200))
	screen.Show()
	if got := string(w.out.buf); !strings.Contains(got, "38;5;200m▀") {
		t.Errorf("drew %q", got)
	}
}

func TestDetect(t *testing.T) {
	for env, want := range map[string]Profile{
		"TERM=xterm-256color LANG=en_US.UTF-8":     {Depth: Colors256, Charset: Unicode},
		"TERM=xterm-256color COLORTERM=truecolor":  {Depth: TrueColor, Charset: Unicode},
		"TERM=screen-256color COLORTERM=truecolor": {Depth: Colors256, Charset: Unicode},
		"TERM=xterm-ghostty LANG=ja_JP.utf8":       {Depth: TrueColor, Charset: Unicode},
		"TERM=wezterm NO_COLOR=1":                  {Depth: NoColor, Charset: Unicode},
		"TERM=xterm LANG=en_US.UTF-8 LC_ALL=C":     {Depth: Colors8, Charset: ASCII},
		"TERM=made-up LANG=de_DE.ISO-8859-1":       {Depth: Colors16, Charset: ASCII},
		"TERM=linux LC_CTYPE=UTF-8":                {Depth: Colors16, Charset: HalfBlocks, Console: true},
		"TERM=vt100":                               {Depth: NoColor, Charset: ASCII},
	} {
		got, err := Detect(func(name string) string {
			_, value, _ := strings.Cut(" "+env, " "+name+"=")
			value, _, _ = strings.Cut(value, " ")
			return value
		})
		if got.Name = ""; err != nil || got != want {
			t.Errorf("%s: got %+v, %v", env, got, err)
		}
	}
}
