package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/term"

	"pong/tui/export"
)

// exportTo leaves either the whole file or, if it fails or is interrupted, whatever was there before.
func exportTo(path string, format export.Format, film export.Film) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	ctx := onSignal(nil)
	reader, writer := io.Pipe()
	defer reader.Close()
	progress := progressLine{due: time.Now().Add(time.Second / 2), inPlace: term.IsTerminal(int(os.Stderr.Fd()))}
	film.Progress = func(done float64) {
		if progress.show(done); ctx.Err() != nil {
			writer.CloseWithError(errors.New("interrupted"))
		}
	}
	go func() {
		buffered := bufio.NewWriter(writer)
		err := errors.Join(format(buffered, film), buffered.Flush())
		progress.erase()
		writer.CloseWithError(err)
	}()
	if err := atomic.WriteFile(path, reader); err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	if err := os.Chmod(path, 0o644); err != nil { // it is for sharing, and temporary files are private
		return err
	}
	fmt.Println("Wrote", path)
	return nil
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
		end, pause = "\r", time.Second/10
	}
	fmt.Fprintf(os.Stderr, "Exporting %3.0f%%%s", 100*done, end)
	p.due = time.Now().Add(pause)
}

func (p *progressLine) erase() {
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\x1b[K")
	}
}
