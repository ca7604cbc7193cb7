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
		if records, err := player.Records.Records(); err == nil && records.Daily.Date >= today {
			fmt.Println(report.Daily(records.Daily))
		}
		return nil
	})
	o.addSettings(cmd)
	o.addDataDir(cmd)
	return cmd
}
