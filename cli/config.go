package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"pong/config"
)

func configCommand() *cobra.Command {
	var o options
	var onlyPath bool
	cmd := command("config", "Print the settings in force, as TOML", func([]string) error {
		if onlyPath && o.configFile() == "" {
			return config.ErrNoHome
		}
		if onlyPath {
			_, err := fmt.Println(o.configFile())
			return err
		}
		_, settings, err := o.settings()
		if err == nil {
			_, err = fmt.Print(settings.TOML())
		}
		return err
	})
	cmd.Flags().BoolVar(&onlyPath, "path", false, "Print where the settings file is")
	o.addSettings(cmd)
	return cmd
}
