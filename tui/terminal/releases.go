package terminal

import (
	"slices"
	"time"
)

// LongestRepeatDelay is how long a held key may be silent before it repeats. Without releases, it may still be down until then.
const LongestRepeatDelay = 750 * time.Millisecond

// Releases is where the news that a key has come up is from.
type Releases uint8

// The sources of releases.
const (
	NoReleases  Releases = iota
	X11Unproven          // An X server is there to ask, but has not been seeing the terminal's keys.
	X11Releases
	KittyReleases
	WindowsReleases
)

// Work reports whether a held key can be told from a tap.
func (r Releases) Work() bool { return r > X11Unproven }

// Releases returns where releases come from, as far as is known yet.
func (t *Terminal) Releases() Releases {
	switch {
	case t.kitty.hasReleases():
		return KittyReleases
	case t.down.sawRelease:
		return WindowsReleases
	case t.xKeys.isTrusted():
		return X11Releases
	case t.xKeys.isConnected():
		return X11Unproven
	}
	return NoReleases
}

// kittyKeys is what the terminal has said about the kitty keyboard protocol.
type kittyKeys struct {
	asked, answered int
	pushed          bool
	refused         bool // It speaks the protocol, but without releases, as zellij does.
}

func (k *kittyKeys) hasReleases() bool { return k.answered > 0 && !k.refused }

func (k *kittyKeys) takeReply(flags int) {
	k.answered++
	if k.pushed && k.answered == k.asked {
		k.refused = !reportsReleases(flags)
	}
}

// downKeys follows the keys whose releases the terminal itself reports.
type downKeys struct {
	codes      []int
	sawRelease bool // of a key that had been down for some time
}

// follow takes the events of one read. A press whose release is in the same read would never move a
// paddle, so it becomes a tap. An older Windows console sends every key so, and every repeat of it.
func (d *downKeys) follow(events []Event) {
	const mostDown = 16
	for i := range events {
		e := &events[i]
		if e.Code == 0 {
			continue
		}
		isItsRelease := func(later Event) bool { return later.Kind == KeyUp && later.Code == e.Code }
		switch at := slices.Index(d.codes, e.Code); {
		case e.Kind == KeyUp && at >= 0:
			d.codes = slices.Delete(d.codes, at, at+1)
			d.sawRelease = true
		case e.Kind == KeyUp:
		case at >= 0:
			e.Repeat = true
		case slices.ContainsFunc(events[i:], isItsRelease):
			e.Code = 0
		default:
			d.codes = append(d.codes[max(0, len(d.codes)-mostDown+1):], e.Code)
		}
	}
}
