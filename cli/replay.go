package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"pong/engine/replay"
	"pong/store"
	"pong/tui/export"
	"pong/tui/report"
	"pong/tui/scene"
)

func replayCommand() *cobra.Command {
	var o options
	var out string
	var best, list bool
	examples := []example{
		{"replay", "watch the last match"},
		{"replay --list", "the stored ones, with their numbers"},
		{"replay 12 --export match.pongreplay", "a file to send"},
		{"replay --export rally.gif --best", "its best rally, as a picture"},
	}
	cmd := command("replay [NUMBER|FILE]", "Watch or export a replay; the last match by default", examples, func(args []string) error {
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		records := store.OpenLocal(o.dir(), complain).Profile
		if list && len(args) > 0 {
			return usage(errors.New("--list takes no number or file"))
		}
		if list {
			return listReplays(records)
		}
		if o.flags.Changed("export") {
			if _, err := export.FormatFor(out); err != nil {
				return usage(err)
			}
			if len(args) > 0 && isSameFile(args[0], out) {
				return usage(fmt.Errorf("--export: %s is the replay that is being read: choose another name", out))
			}
		}
		r, err := loadReplay(args, records)
		if err == nil && best {
			r, err = r.Best()
		}
		switch {
		case err != nil:
			return err
		case out != "":
			return exportTo(out, export.Job{Replay: r, Settings: l.env.Player.Settings})
		}
		return l.runAlone(scene.Watch(r))
	})
	cmd.Args = atMostOne("number or file")
	cmd.ValidArgsFunction = nil
	cmd.Flags().StringVar(&out, "export", "", "Write `OUT`: a .pongreplay, an asciicast (.cast) or a .gif")
	cmd.Flags().BoolVar(&best, "best", false, "Only the best rally")
	cmd.Flags().BoolVar(&list, "list", false, "Print the stored replays, newest first")
	cmd.MarkFlagsMutuallyExclusive("list", "export")
	o.addSettingFlags(cmd, looks()...)
	o.addDataDir(cmd)
	return cmd
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func listReplays(records *store.Profile) error {
	stored, err := records.Recordings()
	if err == nil && len(stored) == 0 {
		complain(store.ErrNoReplay.Error())
	}
	for _, recording := range stored {
		line := fmt.Sprintf("%4d  %s  %s", recording.ID, recording.Played.Format("2006-01-02 15:04"), report.Result(recording.Result))
		if recording.Kept {
			line += "  (kept)"
		}
		fmt.Println(line)
	}
	return err
}

// loadReplay takes a number for a stored replay's, unless a file has that name.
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
	if number, notNumber := strconv.ParseUint(args[0], 10, 64); notNumber == nil && errors.Is(err, fs.ErrNotExist) {
		r, err := records.Replay(number)
		if errors.Is(err, store.ErrNoReplay) {
			err = fmt.Errorf("no replay has the number %d: see pong replay --list", number)
		}
		return r, err
	}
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
