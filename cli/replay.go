package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"pong/engine/replay"
	"pong/store"
	"pong/tui/export"
	"pong/tui/scene"
)

func replayCommand() *cobra.Command {
	var o options
	var out string
	var best bool
	examples := []example{
		{"replay", "watch the last match"},
		{"replay --export match.pongreplay", "a file to send"},
		{"replay --export rally.gif --best", "its best rally, as a picture"},
	}
	cmd := command("replay [FILE]", "Watch or export a replay; the last match by default", examples, func(args []string) error {
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		var format export.Format
		if o.flags.Changed("export") {
			format, err = export.FormatFor(out)
			if err != nil {
				return usage(err)
			}
			if len(args) > 0 && isSameFile(args[0], out) {
				return usage(fmt.Errorf("--export: %s is the replay that is being read: choose another name", out))
			}
		}
		r, err := loadReplay(args, store.OpenLocal(o.dir(), complain).Profile)
		if err == nil && best {
			r, err = r.Best()
		}
		switch {
		case err != nil:
			return err
		case format != nil:
			return exportTo(out, format, export.Job{Replay: r, Settings: l.env.Player.Settings})
		}
		return l.runAlone(scene.Watch(r))
	})
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.ValidArgsFunction = nil
	cmd.Flags().StringVar(&out, "export", "", "Write `OUT`: a .pongreplay, an asciicast (.cast) or a .gif")
	cmd.Flags().BoolVar(&best, "best", false, "Only the best rally")
	o.addSettingFlags(cmd, looks()...)
	o.addDataDir(cmd)
	return cmd
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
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
