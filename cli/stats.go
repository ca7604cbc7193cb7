package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pong/store"
	"pong/tui/report"
	"pong/tui/terminal"
)

func statsCommand() *cobra.Command {
	var o options
	var asJSON bool
	cmd := command("stats", "Print your records", func([]string) error {
		records, err := store.OpenLocal(o.dir(), complain).Records()
		if err != nil {
			return err
		}
		if asJSON {
			out := json.NewEncoder(os.Stdout)
			out.SetIndent("", "  ")
			return out.Encode(records)
		}
		profile, _ := terminal.Detect(os.Getenv) // a dumb terminal comes back as ASCII, which is right
		var paragraphs []string
		for _, section := range report.Records(records, profile.Charset == terminal.ASCII) {
			paragraphs = append(paragraphs, section.Title+"\n  "+strings.Join(section.Lines, "\n  "))
		}
		_, err = fmt.Println(strings.Join(paragraphs, "\n\n"))
		return err
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "Print JSON, for scripts")
	o.addDataDir(cmd)
	return cmd
}
