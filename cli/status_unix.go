//go:build unix

package cli

import (
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"pong/server/lobby"
)

// logStatusOnSignal lets an operator ask a running server how it is, with SIGUSR1.
func logStatusOnSignal(log *slog.Logger, l *lobby.Lobby) {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	go func() {
		for range asked {
			online, _ := l.Counts()
			log.Info("status", "online", online, "public_matches", len(l.Live()), "goroutines", runtime.NumGoroutine())
		}
	}()
}
