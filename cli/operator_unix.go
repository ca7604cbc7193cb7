//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"

	"pong/server"
)

// answerOperator lets an operator ask a running server how it is, with SIGUSR1, and have it read its key file again, with SIGHUP.
func answerOperator(s *server.Server) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGUSR1, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // A log that has lost its reader must not end the server.
	go func() {
		for received := range signals {
			if received == syscall.SIGHUP {
				reloadKeys(s)
				continue
			}
			status := s.Status()
			s.Log.Info("status", "online", status.Sessions, "public_matches", status.LiveMatches, "goroutines", status.Goroutines)
		}
	}()
}

func reloadKeys(s *server.Server) {
	if s.Authorized == nil {
		s.Log.Info("there is no key file to read again")
		return
	}
	count, err := s.Authorized.Reload()
	if err != nil {
		s.Log.Error("the keys stay as they were", "error", err)
		return
	}
	s.Log.Info("read the key file again", "keys", count)
}
