package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pong/tui/scene"
)

func doctorCommand() *cobra.Command {
	var o options
	examples := []example{{"doctor", "try keys and the mouse, and Esc prints the advice"}}
	cmd := command("doctor", "Test this terminal, and say what would improve play", examples, func([]string) error {
		var findings []string
		if err := o.play(scene.Doctor(&findings)); err != nil {
			return err
		}
		fmt.Println(strings.Join(findings, "\n"))
		return nil
	})
	o.addSettingFlags(cmd, looks()...)
	o.hideFlags("ball", "effects", "graphics")
	return cmd
}
