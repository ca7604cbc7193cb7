package cli

import (
	"context"
	"fmt"

	"pong/tui/export"
)

func exportTo(path string, job export.Job) error {
	ctx := untilSignal(nil)
	progress := newProgress("Exporting", true)
	job.Progress = func(done float64) error {
		progress.show(done)
		return context.Cause(ctx)
	}
	err := job.Save(path)
	progress.erase()
	if err == nil {
		fmt.Println("Wrote", path)
	}
	return err
}
