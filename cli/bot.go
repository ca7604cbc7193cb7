package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"

	"github.com/spf13/cobra"

	"pong/engine/bot"
	"pong/engine/contest"
)

func botCommand() *cobra.Command {
	examples := []example{{"bot 'python3 bot.py' ssh -p 2222 HOST", "play on that server until Ctrl-C"}}
	cmd := command("bot COMMAND ssh [OPTIONS] HOST", "Connect your bot to a server, through your own ssh", examples, func(args []string) error {
		if len(args) < 3 {
			return usage(errors.New("give the bot's command in quotes, and then your ssh line: pong bot 'python3 bot.py' ssh -p 2222 HOST"))
		}
		player, err := contest.Parse(args[0])
		if err == nil && player.Command == "" {
			err = fmt.Errorf("%s is not a bot: give a command", args[0])
		}
		if err != nil {
			return usage(err)
		}
		return connectBot(player, args[1:])
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.Flags().SetInterspersed(false) // The flags after the bot's command are ssh's.
	return cmd
}

// connectBot joins each one's output to the other's input, until either ends.
func connectBot(player contest.Player, sshLine []string) error {
	ctx, botEnded := context.WithCancelCause(untilSignal(nil))
	defer botEnded(nil)
	var isOver atomic.Bool
	process, err := bot.Start(player.Command)
	if err != nil {
		return err
	}
	ssh := exec.CommandContext(ctx, sshLine[0], append(sshLine[1:], "bot")...)
	ssh.Stdout = process.Input
	ssh.Stderr = os.Stderr
	answers, err := ssh.StdinPipe()
	if err == nil {
		go func() {
			_, _ = io.Copy(answers, process.Output)
			_ = answers.Close()
			if !isOver.Load() { // The server would not notice until its next match.
				botEnded(errors.New(player.Name + " has ended"))
			}
		}()
		err = ssh.Run()
	}
	isOver.Store(true)
	if err != nil && ctx.Err() == nil { // The bot's complaint at being cut off would bury the reason that ssh gave.
		process.IgnoreErrors()
	}
	process.Stop()
	printErrors(player, contest.Report{Errors: process.Errors()})
	if ctx.Err() != nil {
		return exitFor(context.Cause(ctx))
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok { // It has said why.
		return exit{status: max(failureStatus, failed.ExitCode())}
	}
	return err
}
