package terminal

// InForeground is always true: Windows has no background jobs.
func InForeground() bool { return true }

// StopJob returns at once: Windows has no job control.
func StopJob() {}

// IgnoreStops has nothing to do.
func IgnoreStops() {}
