package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"

	"pong/server"
	"pong/server/admin"
	"pong/server/lobby"
	"pong/store"
)

func serveCommand() *cobra.Command {
	var o options
	var address, keyFile string
	var repair bool
	var walkoverTime time.Duration
	s := &server.Server{Limits: server.DefaultLimits(), Seed: rand.Uint64}
	examples := []example{
		{"serve", "for this machine only"},
		{"serve --listen :2222", "for everyone who can reach it"},
		{"serve --authorized-keys team", "only for the keys in a file"},
	}
	cmd := command("serve", "Run an SSH server with a lobby and a ladder", examples, func([]string) (err error) {
		switch {
		case s.Limits.Players < 1 || s.Limits.PerAddress < 1 || s.Limits.IdleTime <= 0 || walkoverTime <= 0:
			return usage(errors.New("--max-players, --max-per-address, --idle-time and --walkover-time must be above zero"))
		case o.dir() == "":
			return usage(store.ErrNoHome)
		case repair:
			return repairServer(o.dir())
		case o.flags.Changed("authorized-keys"): // It may be empty: an unset variable must not open the server.
			s.Authorized, err = server.LoadAuthorizedKeys(keyFile)
			if err != nil {
				return usage(err)
			}
		}
		return serve(s, address, o.dir(), walkoverTime)
	})
	o.flags = cmd.Flags()
	o.flags.StringVar(&address, "listen", "127.0.0.1:2222", "The `ADDR` to listen on")
	o.addDataDir(cmd)
	o.flags.StringVar(&keyFile, "authorized-keys", "", "Let in only the keys in `FILE`")
	o.flags.IntVar(&s.Limits.Players, "max-players", s.Limits.Players, "The most players in all, `N`")
	o.flags.IntVar(&s.Limits.PerAddress, "max-per-address", s.Limits.PerAddress, "The most players from one address, `N`")
	o.flags.DurationVar(&s.Limits.IdleTime, "idle-time", s.Limits.IdleTime, "The `TIME` that a visitor may go without input")
	o.flags.DurationVar(&walkoverTime, "walkover-time", lobby.DefaultWalkoverTime, "The `TIME` that a knockout waits for a player")
	o.flags.BoolVar(&repair, "repair", false, "Rebuild a damaged store from what still reads, and exit")
	return cmd
}

func repairServer(dir string) error {
	notice, err := store.RepairPlayers(dir)
	if err != nil {
		return err
	}
	complain(cmp.Or(notice, "the store is not damaged"))
	return nil
}

func serve(s *server.Server, address, dir string, walkoverTime time.Duration) error {
	setGCPercent(20) // A frame makes next to no garbage, so a fifth of the usual room for it is enough.
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	untilSignal(func(signalError) { stop(errors.New("the server is shutting down; results so far are saved")) }, syscall.SIGHUP)

	listener, err := listen(address)
	if err != nil {
		return err
	}
	s.HostKey, err = server.LoadHostKey(dir)
	if err != nil {
		return err
	}
	s.Players, err = store.OpenPlayers(dir)
	if _, isDamaged := errors.AsType[*store.DamageError](err); isDamaged {
		return fmt.Errorf("%w\nRestore a back-up, or keep what still reads with: pong serve --repair --data-dir %s", err, dir)
	}
	if err != nil {
		return err
	}
	log := server.NewLogQueue(os.Stderr)
	defer log.Close()
	s.Log = slog.New(slog.NewTextHandler(log, nil))
	s.Lobby = lobby.New(server.RecordIn(s.Players), s.Seed, s.Log)
	s.Lobby.WalkoverTime = walkoverTime
	s.Started = time.Now()
	answerOperator(s)
	if socket, err := admin.Listen(dir, s); err != nil {
		s.Log.Warn("pong admin cannot reach this server", "error", err)
	} else {
		defer socket.Close()
	}

	bound := listener.Addr().(*net.TCPAddr)
	fmt.Printf("pong is listening on %s\n  connect:   %s\n  host key:  %s\n  data:      %s\n",
		bound, sshLine(bound, "", ""), ssh.FingerprintSHA256(s.HostKey.PublicKey()), dir)
	if bound.IP.IsLoopback() {
		fmt.Printf("Only this machine can connect. To open it to others: pong serve --listen :%d\n", bound.Port)
	}
	s.Serve(ctx, listener)
	s.Log.Info("stopped")
	return s.Players.Close()
}
