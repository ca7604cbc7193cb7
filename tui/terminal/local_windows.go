package terminal

import "github.com/gdamore/tcell/v2"

// InForeground is always true: Windows has no background jobs.
func InForeground() bool { return true }

func adapt(device tcell.Tty) tcell.Tty { return device }

// StopJob returns at once: Windows has no job control.
func StopJob() {}

// IgnoreStops has nothing to do.
func IgnoreStops() {}
