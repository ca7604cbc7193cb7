package cli

import (
	"github.com/spf13/cobra"

	"pong/engine"
	"pong/tui/scene"
)

func continueCommand() *cobra.Command {
	var o options
	examples := []example{{"continue", "Ctrl-C leaves it again, and keeps the score"}}
	cmd := command("continue", "Go back to the last unfinished match, or start one", examples, func([]string) error {
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		unfinished, err := l.records.Unfinished()
		l.env.Mailbox.WarnIf("cannot read the records", err)
		if len(unfinished) == 0 {
			return l.runAlone(scene.Play(engine.Classic, 1))
		}
		return l.runAlone(scene.Continue(unfinished[0]))
	})
	o.addGameFlags(cmd)
	return cmd
}
