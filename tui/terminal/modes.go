package terminal

import (
	"encoding/base64"
)

// Reporting is how much the terminal tells of the mouse and keys. A dropped link
// leaves a terminal as it was, so a screen asks for no more than it needs.
type Reporting uint8

// The levels of reporting.
const (
	KeysOnly Reporting = iota // the mouse selects text as usual
	Clicks
	Everything // also pointer motion and key releases
)

const (
	// The other screen, no cursor, no wrapping, focus reports, marked pastes.
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h"
	leaveModes = "\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[?1049l\x1b[?25h"
	resetStyle = "\x1b[m"
	clearAll   = "\x1b[H\x1b[2J"

	askKitty    = "\x1b[?u"
	askName     = "\x1b[>q"
	askIdentity = "\x1b[c" // every terminal answers, and in order
	// Unambiguous keys, event types, the base layout, and letters as sequences too.
	pushKitty = "\x1b[>15u"
	popKitty  = "\x1b[<u"
)

// modes returns the sequences that turn a level on and off. A terminal with
// no free motion (1003) ignores it and keeps drags (1002). 9001 is win32-input-mode.
func (r Reporting) modes() (on, off string) {
	switch r {
	case Clicks:
		return "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
	case Everything:
		return "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?9001h", "\x1b[?9001l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l"
	default:
		return "", ""
	}
}

// Report sets the level of reporting, from the next Show.
func (t *Terminal) Report(level Reporting) {
	if level != t.reporting {
		_, off := t.reporting.modes()
		on, _ := level.modes()
		t.driver.Send(off + on)
		t.reporting = level
		t.down.codes = nil
	}
	// Asking again after each change marks the very byte of input where releases
	// start and stop, so no press is left waiting for a release that will not come.
	if push := level == Everything && t.kitty.hasReleases(); push != t.kitty.pushed {
		t.kitty.pushed = push
		t.kitty.asked++
		if push {
			t.driver.Send(pushKitty + askKitty)
		} else {
			t.driver.Send(popKitty + askKitty)
		}
	}
}

// Bell rings with the next Show.
func (t *Terminal) Bell() { t.driver.Send("\a") }

// Copy puts text on the clipboard with the next Show, in terminals that allow it.
func (t *Terminal) Copy(text string) {
	t.driver.Send("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(text)) + "\a")
}
