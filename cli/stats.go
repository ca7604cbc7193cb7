package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pong/store"
	"pong/tui/report"
)

func statsCommand() *cobra.Command {
	var o options
	var asJSON bool
	examples := []example{{"stats", "wins, bests and recent form"}, {"stats --json | jq .games", "one figure, for a script"}}
	cmd := command("stats", "Print your records", examples, func([]string) error { return printStats(&o, asJSON) })
	cmd.Flags().BoolVar(&asJSON, "json", false, "Print JSON, for scripts")
	o.addDataDir(cmd)
	return cmd
}

func printStats(o *options, asJSON bool) error {
	records, err := store.OpenLocal(o.dir(), complain).Records()
	if err != nil {
		return err
	}
	if asJSON {
		records.Daily.Streak = records.DailyStreak(time.Now()) // As stored, it is that of the latest date played.
		return printJSON(records)
	}
	var paragraphs []string
	for _, section := range report.Records(records) {
		paragraphs = append(paragraphs, section.Title+"\n  "+strings.Join(section.Lines, "\n  "))
	}
	_, err = fmt.Println(strings.Join(paragraphs, "\n\n"))
	return err
}

func printJSON(value any) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(value)
}
