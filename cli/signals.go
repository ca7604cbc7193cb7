package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// signalError is the cause of a context that a signal ended.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return "stopped by a signal: " + e.signal.String() }

// status returns the exit status that a shell would report for the signal.
func (e signalError) status() int { return 128 + int(e.signal) }

// untilSignal returns a context that is ended by the first of the signals that would have
// killed us, but for those that are named. It calls each, if given, for every one.
func untilSignal(each func(signalError), except ...os.Signal) context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 4)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) && !slices.Contains(except, s) { // One may be ignored, as under nohup.
			signal.Notify(signals, s)
		}
	}
	go func() {
		for s := range signals {
			cause := signalError{s.(syscall.Signal)}
			if each != nil {
				each(cause)
			}
			cancel(cause)
		}
	}()
	return ctx
}
