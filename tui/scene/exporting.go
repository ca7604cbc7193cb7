package scene

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"pong/store"
	"pong/tui"
	"pong/tui/export"
	"pong/tui/widget"
)

func (r *records) offerExport(recording store.Recording) {
	d := &widget.Dialog{Title: "EXPORT"}
	d.AddLine("To the folder that pong was started in", widget.Muted)
	choose := func(suffix string, onlyBest bool) func() {
		return func() {
			d.Close()
			r.export(recording, suffix, onlyBest)
		}
	}
	d.AddItem("The best rally, as a GIF", "b", choose("-rally.gif", true))
	d.AddItem("The whole game, as a GIF", "g", choose(".gif", false))
	d.AddItem("An asciicast", "c", choose(".cast", false))
	d.AddItem("A replay file, for pong", "r", choose(".pongreplay", false))
	r.Env.Host.OpenDialog(d)
}

// export shows its progress in a dialog. Closing that, or leaving the records, stops it.
func (r *records) export(recording store.Recording, suffix string, onlyBest bool) {
	env := r.Env
	ctx, cancel := context.WithCancel(context.Background())
	r.stopExport = cancel
	d := &widget.Dialog{Title: "EXPORTING"}
	d.AddLine("0%", widget.Strong)
	stop := func() {
		cancel()
		d.Close()
	}
	d.Keys = widget.EscapeTo(stop)
	d.AddItem("Stop", "", stop)
	env.Host.OpenDialog(d)

	shown := 0
	job := export.Job{Settings: env.Player.Settings, Progress: func(done float64) error {
		if percent := int(100 * done); percent != shown {
			shown = percent
			env.Mailbox.Post(func(tui.Host) { d.Lines[0].Text = fmt.Sprint(percent, "%") })
		}
		return ctx.Err()
	}}
	env.Host.Async(func() func() {
		defer cancel()
		path := unusedPath(fmt.Sprint("pong-", recording.ID), suffix)
		var err error
		job.Replay, err = env.Player.Records.Replay(recording.ID)
		if err == nil && onlyBest {
			job.Replay, err = job.Replay.Best()
		}
		if err == nil {
			err = job.Save(path)
		}
		if ctx.Err() != nil || env.Mailbox.WarnIf("not exported", err) {
			return d.Close
		}
		return func() {
			d.Close()
			env.Host.Say("Wrote " + path)
		}
	})
}

func unusedPath(name, suffix string) string {
	path, _ := filepath.Abs(name + suffix)
	for attempt := 2; ; attempt++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(filepath.Dir(path), fmt.Sprintf("%s-%d%s", name, attempt, suffix))
	}
}
