package scene

import (
	"time"

	"pong/engine"
	"pong/engine/match"
)

// restAfter is how long a backdrop plays on without input.
const restAfter = time.Minute

// backdrop is a match of CPUs to look at. It goes still when nobody seems to be looking.
type backdrop struct {
	env    *Env
	view   *MatchView
	restAt time.Time
}

func newBackdrop(env *Env, setup match.Setup) *backdrop {
	b := &backdrop{env: env}
	b.start(setup)
	b.noteInput()
	return b
}

func (b *backdrop) start(setup match.Setup) {
	b.view = NewMatchView(b.env, match.Start(setup.Config(b.env.Player.Seed())), nil)
	b.view.isBackdrop = true
}

func (b *backdrop) noteInput() { b.restAt = b.env.Host.Now().Add(restAfter) }

// update needs no timer to come to rest, since the match's own frames wake the session until then.
func (b *backdrop) update() {
	host := b.env.Host
	b.view.Match.Hold(host.Now().After(b.restAt) || host.TooSmall())
	b.view.Update()
	host.Fail(b.view.Frame.Err)
	if b.view.Frame.Phase == engine.Over {
		b.stop()
		b.start(b.view.Match.Setup())
	}
}

func (b *backdrop) stop() {
	b.view.Close()
	b.view.Match.Stop()
}
