package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"pong/engine/replay"
	"pong/store"
	"pong/tui"
	"pong/tui/export"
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
	cmd.Args, cmd.ValidArgsFunction = cobra.MaximumNArgs(1), nil
	cmd.Flags().StringVar(&out, "export", "", "Write `OUT`: a .pongreplay, an asciicast (.cast) or a .gif")
	cmd.Flags().BoolVar(&best, "best", false, "Only the best rally")
	o.addSettings(cmd, looks()...)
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
