package terminal

import "github.com/gdamore/tcell/v2"

const ttyPath = "CONOUT$"

func adapt(device tcell.Tty) tcell.Tty { return device }

// StopJob returns at once: Windows has no job control.
func StopJob() {}

// IgnoreStops has nothing to do.
func IgnoreStops() {}
