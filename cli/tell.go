package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pong/tui/tell"
)

func tellCommand() *cobra.Command {
	examples := []example{
		{"tell working Running the tests", "show this on the top line"},
		{"tell waiting Needs your approval", "pause on it, and ring"},
		{"tell done", "the same, when it is over"},
	}
	cmd := command("tell working|waiting|done [TEXT]", "Tell your running games what a tool is doing", examples, func(args []string) error {
		if len(args) == 0 || !slices.Contains(tell.States(), tell.State(strings.ToLower(args[0]))) {
			return usage(errors.New("say working, waiting or done, as in: pong tell done The build is ready"))
		}
		tell.Send(tell.State(strings.ToLower(args[0])), strings.Join(args[1:], " "))
		return nil
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.ValidArgsFunction = cobra.FixedCompletions(texts(tell.States()), cobra.ShellCompDirectiveNoFileComp)
	cmd.DisableFlagsInUseLine = true
	cmd.Flags().SetInterspersed(false) // The text may start with a dash.
	return cmd
}
