package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"pong/config"
)

func configCommand() *cobra.Command {
	var o options
	var onlyPath bool
	examples := []example{
		{"config", "the file's settings over the defaults"},
		{"config --path", "where the file is"},
		{"config --theme space > my.toml", "start a file of your own"},
	}
	cmd := command("config", "Print the settings in force, as TOML", examples, func([]string) error {
		if !onlyPath {
			return printSettings(&o)
		}
		if o.configFile() == "" {
			return config.ErrNoHome
		}
		_, err := fmt.Println(o.configFile())
		return err
	})
	cmd.Flags().BoolVar(&onlyPath, "path", false, "Print where the settings file is")
	o.addSettingFlags(cmd)
	return cmd
}

func printSettings(o *options) error {
	_, settings, err := o.settings()
	if err != nil {
		return err
	}
	_, err = fmt.Print(settings.TOML())
	return err
}
