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
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"pong/engine"
	"pong/engine/match"
	"pong/internal/plain"
	"pong/server"
	"pong/server/lobby"
	"pong/server/online"
	"pong/store"
	"pong/tui"
	"pong/tui/terminal"
)

const (
	invitationLength = 16 // in base 32, so 80 bits
	hostedPlayers    = 50
)

func hostCommand() *cobra.Command {
	var o options
	var address, name string
	var chosenMode func() (engine.Mode, error)
	examples := []example{
		{"host", "show a line to send, and warm up"},
		{"host --mode party", "room for four"},
		{"host --listen :2200", "another port"},
	}
	cmd := command("host", "Invite a colleague with one ssh line", examples, func([]string) error {
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		mode, err := chosenMode()
		if err != nil {
			return err
		}
		if o.dir() == "" {
			return usage(store.ErrNoHome)
		}
		if o.flags.Changed("name") {
			name, err = store.CleanName(name)
			if err != nil {
				return usage(fmt.Errorf("--name: %w", err))
			}
		}
		return host(l, l.env.Player.Settings.Setup(mode, 0), name, address, o.dir())
	})
	cmd.Flags().StringVar(&address, "listen", ":2222", "The `ADDR` to listen on")
	cmd.Flags().StringVar(&name, "name", "", "The `NAME` that guests see, in place of your user name")
	chosenMode = addModeFlag(cmd, engine.VersusModes())
	o.addGameFlags(cmd)
	return cmd
}

func host(l *localPlay, setup match.Setup, name, address, dir string) error {
	local, err := terminal.FindLocal()
	if err != nil {
		return err
	}
	listener, err := listen(address)
	if err != nil {
		return err
	}
	s, err := newHostedServer(l, dir)
	if err != nil {
		return err
	}

	name = cmp.Or(name, plain.Line(cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME")), store.NameWidth), "host")
	visitor := s.Lobby.Enter(lobby.Identity{Account: "host", Token: "host", Name: name, HasKey: true}, tui.LocalLink{}, l.env.Mailbox.Wake)
	visitor.Open(setup)
	s.Room = visitor.Table().Code
	presence := &online.Presence{Role: online.Host, Visitor: visitor, MessageLimit: rate.NewLimiter(rate.Inf, 0), Invitation: online.Invitation{
		Command:     sshLine(listener.Addr().(*net.TCPAddr), s.Invitation, server.HostKeyAlias(s.HostKey.PublicKey())),
		Fingerprint: ssh.FingerprintSHA256(s.HostKey.PublicKey()),
	}}
	l.isHosting = true

	defer l.finish()
	ctx, stop := context.WithCancelCause(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, listener) })
	defer serving.Wait()
	defer stop(errors.New("the host has left: thanks for playing"))
	return exitFor(l.run(untilSignal(nil), local, presence.Begin(presence.Home)))
}

func newHostedServer(l *localPlay, dir string) (*server.Server, error) {
	hostKey, err := server.LoadHostKey(dir)
	if err != nil {
		return nil, err
	}
	s := &server.Server{
		HostKey:    hostKey,
		Limits:     server.DefaultLimits(),
		Log:        slog.New(slog.DiscardHandler), // The screen is the game's, so there is nowhere to log to.
		Seed:       l.env.Player.Seed,
		Invitation: strings.ToLower(rand.Text()[:invitationLength]),
	}
	s.Limits.Players = hostedPlayers
	record := func(o match.Outcome, m store.Match) ([]store.Rating, error) {
		if len(m.Entries) == 0 {
			return nil, nil
		}
		_, err := l.records.Add(m.Entries[0].Result, o, 0) // Only the host has an account, so the entry is theirs.
		l.env.Mailbox.WarnIf("this game was not saved", err)
		if errors.Is(err, store.ErrDelayed) {
			return nil, nil
		}
		return nil, err
	}
	s.Lobby = lobby.New(record, s.Seed, s.Log)
	return s, nil
}
