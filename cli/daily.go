package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pong/tui"
	"pong/tui/report"
)

func dailyCommand() *cobra.Command {
	var o options
	cmd := command("daily", "Today's solo challenge, the same for everyone", func([]string) error {
		player, err := o.player()
		if err != nil {
			return err
		}
		today := time.Now().Format(time.DateOnly)
		if err := runHere(player, tui.Daily); err != nil {
			return err
		}
		// The session has already warned of a store that cannot be read.
		records, _ := player.Records.Records()
		for _, date := range []string{time.Now().Format(time.DateOnly), today} { // Midnight may have passed.
			if daily, played := records.Dailies[date]; played {
				fmt.Println(report.Daily(daily))
				break
			}
		}
		return nil
	})
	o.addSettings(cmd)
	o.addDataDir(cmd)
	return cmd
}
