package job

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// WatchProcess returns a function that waits for a process to end, even if its parent never collects it.
func WatchProcess(pid int) (wait func(), err error) {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return nil, noSuchProcess(pid, err)
	}
	return func() {
		defer unix.Close(fd)
		for {
			if _, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1); !errors.Is(err, unix.EINTR) {
				return
			}
		}
	}, nil
}

// leadsToTerminal reports whether our standard output is a pipe that, by way of other programs, ends at a terminal.
func leadsToTerminal() bool {
	const longestPipeline = 16
	next, _ := os.Readlink("/proc/self/fd/1")
	if !strings.HasPrefix(next, "pipe:") {
		return false
	}
	outputFor := map[string]string{}
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		folder := "/proc/" + process.Name()
		if input, _ := os.Readlink(folder + "/fd/0"); strings.HasPrefix(input, "pipe:") {
			outputFor[input], _ = os.Readlink(folder + "/fd/1")
		}
	}
	for i := 0; i < longestPipeline && strings.HasPrefix(next, "pipe:"); i++ {
		next = outputFor[next]
	}
	return strings.HasPrefix(next, "/dev/pts/") || strings.HasPrefix(next, "/dev/tty")
}

// hasBlockedReader reports whether some process is waiting in a read of the terminal that
// probe is open on, without blocking. Such a read holds a lock that even a read of nothing needs.
func hasBlockedReader(probe int) bool {
	_, err := unix.Read(probe, nil)
	return errors.Is(err, unix.EAGAIN)
}
