package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const manualHead = `.TH PONG 6
.SH NAME
pong \- Pong for the terminal: alone, side by side, or over SSH
.SH SYNOPSIS
.B pong
.RI [ command "] [" flags ]
.SH DESCRIPTION
With no command, pong opens its menu, where Enter starts a match against the CPU.
W/S, Up/Down or the mouse move the paddle.
P pauses, ? shows help, Esc offers to leave, and Ctrl\-C quits at once.
`

const manualTail = `.SH FILES
.TP
.I ~/.config/pong/config.toml
Settings. XDG_CONFIG_HOME moves it.
.TP
.I ~/.local/share/pong/
Records, replays and the SSH host key. XDG_DATA_HOME moves it.
.SH EXIT STATUS
0 on success, 1 on a failure, 2 for a bad flag or settings file, and 128+N after signal N.
.B pong while
exits with its command's status.
`

// manual makes the man page from the commands themselves, so that it cannot fall behind them.
func manual(root *cobra.Command) []byte {
	page := new(bytes.Buffer)
	fmt.Fprint(page, manualHead, ".SH COMMANDS\n")
	for _, cmd := range root.Commands() {
		fmt.Fprintf(page, ".TP\n.B pong %s\n%s.\n.RS\n", roff(cmd.Use), roff(cmd.Short))
		writeFlags(page, cmd, func(name string) bool { return root.Flags().Lookup(name) == nil })
		fmt.Fprint(page, ".RE\n")
	}
	fmt.Fprint(page, ".SH OPTIONS\nEach command takes those that make sense for it.\n")
	writeFlags(page, root, func(string) bool { return true })
	fmt.Fprint(page, manualTail)
	return page.Bytes()
}

func writeFlags(page io.Writer, cmd *cobra.Command, wanted func(name string) bool) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !wanted(flag.Name) {
			return
		}
		argument, help := pflag.UnquoteUsage(flag)
		if argument != "" && flag.DefValue != "" && flag.DefValue != "0" {
			help += " (default " + flag.DefValue + ")"
		}
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s.\n", roff("--"+flag.Name), argument, roff(help))
	})
}

func roff(text string) string { return strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace(text) }
