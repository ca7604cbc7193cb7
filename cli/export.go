package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"pong/tui/export"
)

func exportTo(path string, job export.Job) error {
	ctx := untilSignal(nil)
	progress := progressLine{due: time.Now().Add(time.Second / 2), inPlace: term.IsTerminal(int(os.Stderr.Fd()))}
	job.Progress = func(done float64) error {
		progress.show(done)
		return context.Cause(ctx)
	}
	err := job.Save(path)
	progress.erase()
	if err == nil {
		fmt.Println("Wrote", path)
	}
	return err
}

// progressLine says nothing of an export that is quick.
type progressLine struct {
	due     time.Time
	inPlace bool
}

func (p *progressLine) show(done float64) {
	if time.Now().Before(p.due) {
		return
	}
	end, pause := "\n", 2*time.Second
	if p.inPlace {
		end = "\r"
		pause = time.Second / 10
	}
	fmt.Fprintf(os.Stderr, "Exporting %3.0f%%%s", 100*done, end)
	p.due = time.Now().Add(pause)
}

func (p *progressLine) erase() {
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\x1b[K")
	}
}
