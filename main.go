// Pong for the terminal: alone, side by side, or over SSH.
package main

import (
	"os"

	"pong/cli"
)

func main() { os.Exit(cli.Main()) }
