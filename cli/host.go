package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"

	"pong/engine"
	"pong/engine/match"
	"pong/internal/plain"
	"pong/server"
	"pong/server/lobby"
	"pong/store"
	"pong/tui"
	"pong/tui/terminal"
)

const (
	invitationLength = 16 // base 32, so 80 bits
	hostedPlayers    = 50
)

func hostCommand() *cobra.Command {
	var o options
	var address, mode string
	cmd := command("host", "Invite a colleague with one ssh line", func([]string) error {
		player, err := o.player()
		if err != nil {
			return err
		}
		chosen := engine.Mode(strings.ToLower(mode))
		if !slices.Contains(engine.VersusModes(), chosen) {
			return usage(fmt.Errorf("--mode: %q is not allowed: use classic, arcade or party", mode))
		}
		return host(player, player.Settings.Setup(chosen, 0), address, o.dir())
	})
	cmd.Flags().StringVar(&address, "listen", ":2222", "The `ADDR` to listen on")
	cmd.Flags().StringVar(&mode, "mode", string(engine.Classic), "The `GAME`: classic, arcade or party")
	var modes []string
	for _, mode := range engine.VersusModes() {
		modes = append(modes, string(mode))
	}
	_ = cmd.RegisterFlagCompletionFunc("mode", cobra.FixedCompletions(modes, cobra.ShellCompDirectiveNoFileComp))
	o.addAll(cmd)
	return cmd
}

func host(player tui.Player, setup match.Setup, address, dir string) error {
	if dir == "" {
		return usage(store.ErrNoHome)
	}
	local, err := terminal.FindLocal()
	if err != nil {
		return err
	}
	listener, err := listen(address)
	if err != nil {
		return err
	}
	// The screen is the game's, so there is nowhere to log to.
	s := &server.Server{Limits: server.DefaultLimits(), Seed: player.Seed, Log: slog.New(slog.DiscardHandler)}
	s.Limits.Players, s.Invitation = hostedPlayers, strings.ToLower(rand.Text()[:invitationLength])
	if s.HostKey, err = server.LoadHostKey(dir); err != nil {
		return err
	}
	// Only the host has an account, so the one entry is theirs.
	s.Lobby = lobby.New(func(o match.Outcome, entries []store.Entry, _ store.Stakes) (_ []store.Rating, err error) {
		for _, entry := range entries {
			if _, err = player.Records.Add(entry.Result, o, 0); errors.Is(err, store.ErrDelayed) {
				err = nil
			} else if err != nil {
				player.Mailbox.Warn("this game was not saved: " + err.Error())
			}
		}
		return nil, err
	}, player.Seed, s.Log)

	name := cmp.Or(plain.Line(cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME")), store.NameWidth), "host")
	visitor := s.Lobby.Enter(lobby.Identity{Account: "host", Token: "host", Name: name, HasKey: true}, tui.Direct{}, player.Mailbox.Wake)
	visitor.Open(setup)
	s.Room = visitor.Table().Code
	player.Online = &tui.Online{Visitor: visitor, Invitation: &tui.Invitation{
		Command:     sshLine(listener.Addr().(*net.TCPAddr), s.Invitation, server.HostKeyAlias(s.HostKey.PublicKey())),
		Fingerprint: ssh.FingerprintSHA256(s.HostKey.PublicKey()),
	}}

	ctx, stop := context.WithCancelCause(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, listener) })
	defer serving.Wait()
	defer stop(errors.New("the host has left: thanks for playing"))
	return conclude(runOn(onSignal(nil), local, player, tui.Home))
}
