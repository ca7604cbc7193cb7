package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pong/tui"
)

func doctorCommand() *cobra.Command {
	var o options
	cmd := command("doctor", "Test this terminal, and say what would improve play", func([]string) error {
		player, err := o.player()
		if err != nil {
			return err
		}
		var findings []string
		if err := runHere(player, tui.Doctor(&findings)); err != nil {
			return err
		}
		fmt.Println(strings.Join(findings, "\n"))
		return nil
	})
	o.addSettings(cmd, looks()...)
	return cmd
}
