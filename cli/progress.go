package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// progressLine is a bar on standard error. It says nothing of work that is quick.
type progressLine struct {
	doing   string
	due     time.Time
	inPlace bool // Standard error is a terminal.
	inLogs  bool // If it is not, a line is written now and then.
}

func newProgress(doing string, inLogs bool) *progressLine {
	return &progressLine{doing: doing, due: time.Now().Add(time.Second / 2), inPlace: term.IsTerminal(int(os.Stderr.Fd())), inLogs: inLogs}
}

func (p *progressLine) show(done float64) {
	const width = 20
	switch {
	case time.Now().Before(p.due):
	case p.inPlace:
		fmt.Fprintf(os.Stderr, "%s %3.0f%% [%-*s]\r", p.doing, 100*done, width, strings.Repeat("#", int(done*width)))
		p.due = time.Now().Add(time.Second / 10)
	case p.inLogs:
		fmt.Fprintf(os.Stderr, "%s %3.0f%%\n", p.doing, 100*done)
		p.due = time.Now().Add(2 * time.Second)
	}
}

func (p *progressLine) erase() {
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\x1b[K")
	}
}
