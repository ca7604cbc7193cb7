package tui

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
)

// async runs a session's slow work in order. It has a goroutine only while there is some.
type async struct {
	mailbox *Mailbox
	running sync.WaitGroup

	mu    sync.Mutex
	queue []func() (then func())
}

func (a *async) Async(work func() (then func())) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.queue = append(a.queue, work)
	if len(a.queue) == 1 {
		a.running.Go(a.drain)
	}
}

func (a *async) drain() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for len(a.queue) > 0 {
		work := a.queue[0]
		a.mu.Unlock()
		a.run(work)
		a.mu.Lock()
		a.queue = slices.Delete(a.queue, 0, 1) // Reslicing would keep the work, and the scene that it was for.
	}
}

func (a *async) run(work func() (then func())) {
	defer func() {
		if cause := recover(); cause != nil {
			err := crash(cause)
			a.mailbox.Post(func(h Host) { h.Fail(err) })
		}
	}()
	if then := work(); then != nil {
		a.mailbox.Post(func(Host) { then() })
	}
}

func crash(cause any) error { return fmt.Errorf("crashed: %v\n%s", cause, debug.Stack()) }
