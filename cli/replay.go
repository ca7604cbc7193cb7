package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pong/export"
	"pong/replay"
	"pong/store"
	"pong/tui"
)

func replayCommand() *cobra.Command {
	var o options
	var out string
	var best bool
	cmd := command("replay [FILE]", "Watch or export a replay; the last match by default", func(args []string) error {
		player, err := o.player()
		if err != nil {
			return err
		}
		var format export.Format
		if o.flags.Changed("export") {
			if format, err = export.FormatFor(out); err != nil {
				return usage(err)
			}
		}
		r, err := loadReplay(args, store.Local(o.dir(), complain))
		if err == nil && best {
			r, err = r.Best()
		}
		switch {
		case err != nil:
			return err
		case format != nil:
			return exportTo(out, format, export.Film{Replay: r, Settings: player.Settings})
		}
		return runHere(player, tui.Watch(r))
	})
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.Flags().StringVar(&out, "export", "", "Write `OUT`: a .pongreplay, an asciicast (.cast) or a .gif")
	cmd.Flags().BoolVar(&best, "best", false, "Only the best rally")
	o.addSettings(cmd)
	o.addDataDir(cmd)
	return cmd
}

func loadReplay(args []string, records *store.Profile) (*replay.Replay, error) {
	if len(args) == 0 {
		stored, err := records.Recordings()
		if err != nil {
			return nil, err
		} else if len(stored) == 0 {
			return nil, store.ErrNoReplay
		}
		return records.Replay(stored[0].ID)
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := replay.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	return r, nil
}

// exportTo leaves either the whole file or, if it fails or is interrupted, whatever was there before.
func exportTo(path string, format export.Format, film export.Film) error {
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
