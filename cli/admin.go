package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pong/server"
	"pong/server/admin"
	"pong/store"
	"pong/tui/report"
)

// adminArguments is what each of the operator's commands takes after its name.
var adminArguments = map[string]string{"status": "", "who": "", "kick": "NAME", "ban": "NAME", "unban": "NAME", "rename": "NAME NEW", "backup": "DIR"}

func adminCommand() *cobra.Command {
	var o options
	var asJSON, withAddress bool
	examples := []example{
		{"admin status --json", "how it is doing, for monitoring"},
		{"admin who", "each session, with its address"},
		{"admin kick NAME", "disconnect someone"},
		{"admin ban NAME --address", "shut out their keys, and their address"},
		{"admin unban NAME", "let them back in"},
		{"admin rename NAME NEW", "change a name"},
		{"admin backup DIR", "a folder that a server can start from"},
	}
	names := slices.Sorted(maps.Keys(adminArguments))
	cmd := command("admin COMMAND", "Look after a server that is running on this machine", examples, func(args []string) error {
		if len(args) == 0 || !slices.Contains(names, args[0]) {
			return usage(errors.New("admin needs one of " + strings.Join(names, ", ")))
		}
		if wanted := adminArguments[args[0]]; len(args)-1 != len(strings.Fields(wanted)) {
			return usage(errors.New(strings.TrimSpace("use: pong admin " + args[0] + " " + wanted)))
		}
		if o.dir() == "" {
			return usage(store.ErrNoHome)
		}
		args = append(args, "", "")
		return runAdmin(o.dir(), admin.Request{Command: args[0], Name: args[1], NewName: args[2], WithAddress: withAddress}, asJSON)
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.ValidArgsFunction = cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
	o.addDataDir(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "Print status or who as JSON")
	cmd.Flags().BoolVar(&withAddress, "address", false, "Also ban the addresses that they are connected from")
	return cmd
}

func runAdmin(dataDir string, request admin.Request, asJSON bool) error {
	if request.Command == "backup" {
		if err := admin.Backup(dataDir, request.Name); err != nil {
			return err
		}
		_, err := fmt.Println("Saved. To start from it: pong serve --data-dir", request.Name)
		return err
	}
	reply, conn, err := admin.Ask(dataDir, request)
	if err != nil {
		return err
	}
	defer conn.Close()
	switch {
	case request.Command == "status" && asJSON:
		return printJSON(reply.Status)
	case request.Command == "status":
		printStatus(reply.Status)
	case request.Command == "who" && asJSON:
		return printJSON(reply.Connected)
	case request.Command == "who":
		for _, c := range reply.Connected {
			fmt.Println(strings.TrimSpace(fmt.Sprintf("%s  %-8s  %-15s  %s", report.Padded(c.Name), c.State, c.Address, c.Account)))
		}
	default:
		fmt.Println(reply.Done)
	}
	return nil
}

func printStatus(s server.Status) {
	fmt.Printf("up for        %v\n", time.Duration(s.UptimeSeconds)*time.Second)
	fmt.Printf("sessions      %d of %d\npeople        %d\n", s.Sessions, s.MaxSessions, s.People)
	fmt.Printf("live matches  %d\nknockouts     %d\n", s.LiveMatches, s.Knockouts)
	fmt.Printf("accounts      %d\nframe rate    %d\n", s.Accounts, s.FrameRate)
	for _, name := range slices.Sorted(maps.Keys(s.Bans)) {
		fmt.Println("banned       ", strings.Join(append([]string{name}, s.Bans[name]...), " "))
	}
}
