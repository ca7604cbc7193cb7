package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"

	"pong/server"
	"pong/server/lobby"
	"pong/store"
)

func serveCommand() *cobra.Command {
	var o options
	var address, authorized string
	s := &server.Server{Limits: server.DefaultLimits(), Log: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	cmd := command("serve", "Run an SSH server with a lobby and a ladder", func([]string) (err error) {
		if s.Limits.Players < 1 || s.Limits.PerAddress < 1 || s.Limits.IdleTime <= 0 {
			return usage(errors.New("--max-players, --max-per-address and --idle-time must be above zero"))
		}
		if o.flags.Changed("authorized-keys") { // even if empty: an unset variable must not open the server
			if s.Authorized, err = server.LoadAuthorizedKeys(authorized); err != nil {
				return usage(err)
			}
		}
		return serve(s, address, o.dir())
	})
	o.flags = cmd.Flags()
	o.flags.StringVar(&address, "listen", "127.0.0.1:2222", "The `ADDR` to listen on")
	o.addDataDir(cmd)
	o.flags.StringVar(&authorized, "authorized-keys", "", "Let in only the keys in `FILE`")
	o.flags.IntVar(&s.Limits.Players, "max-players", s.Limits.Players, "The most connections in all")
	o.flags.IntVar(&s.Limits.PerAddress, "max-per-address", s.Limits.PerAddress, "The most connections from one address")
	o.flags.DurationVar(&s.Limits.IdleTime, "idle-time", s.Limits.IdleTime, "How long a visitor may go without input")
	return cmd
}

func serve(s *server.Server, address, dir string) (err error) {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	onSignal(func(signalled) { stop(errors.New("the server is shutting down; results so far are saved")) })

	listener, err := listen(address)
	if err != nil {
		return err
	}
	if s.HostKey, err = server.LoadHostKey(dir); err != nil {
		return err
	}
	if s.Players, err = store.OpenPlayers(dir); err != nil {
		return err
	}
	s.Lobby = lobby.New(server.RecordIn(s.Players), rand.Uint64, s.Log)
	logStatusOnSignal(s.Log, s.Lobby)

	bound := listener.Addr().(*net.TCPAddr)
	fmt.Printf("pong is listening on %s\n  connect:   %s\n  host key:  %s\n  data:      %s\n",
		bound, sshLine(bound, ""), ssh.FingerprintSHA256(s.HostKey.PublicKey()), dir)
	if bound.IP.IsLoopback() {
		fmt.Printf("Only this machine can connect. To open it to others: pong serve --listen :%d\n", bound.Port)
	}
	s.Serve(ctx, listener)
	s.Log.Info("stopped")
	return s.Players.Close()
}
