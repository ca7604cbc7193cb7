//go:build unix

package job

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// PassOn passes on to our own caller what happened to the job. It returns only if we should exit with a status.
//
// Ctrl-C on a terminal goes to the whole foreground group, such as the script that is running us.
// And a shell ends a loop only if its child died of SIGINT, which no exit status can say.
func PassOn(exit Exit, interrupted bool) {
	if interrupted {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGINT)
		_ = syscall.Kill(0, syscall.SIGINT)
	}
	// Go would answer most other signals with a dump of its goroutines.
	if exit.Signal == syscall.SIGINT || exit.Signal == syscall.SIGTERM || exit.Signal == syscall.SIGHUP {
		signal.Reset(exit.Signal)
		_ = syscall.Kill(syscall.Getpid(), exit.Signal)
		time.Sleep(time.Second) // The signal arrives on some other thread.
	}
}
