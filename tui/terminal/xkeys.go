package terminal

import (
	"cmp"
	"slices"
	"time"

	"pong/tui/terminal/x11"
)

const (
	// xPollEvery bounds how long a paddle moves after its key has come up.
	xPollEvery = 5 * time.Millisecond
	// A repeat that comes this soon after its key was seen to be up was already on its way.
	lateRepeat = 60 * time.Millisecond
	// After this many presses in a row that the X server did not see, the typist is somewhere else.
	mostUnseen = 3
)

// xKeys gives releases to a terminal that has none. Only the terminal starts a press, as the
// X server also sees what is typed into other windows. The X server only ends it.
type xKeys struct {
	display  string // It is empty over SSH.
	allowed  bool
	dialled  chan *x11.Keyboard
	keyboard *x11.Keyboard

	held       []Event
	pollAt     time.Time
	releasedAt map[Key]time.Time
	trust      int // how many more unseen presses it takes to lose it
}

// AllowX11 says whether the X server may be asked about keys.
func (t *Terminal) AllowX11(allowed bool) { t.xKeys.allowed = allowed }

// connect never waits. It is called again and again, and takes the connection once that is made.
func (x *xKeys) connect() {
	if !x.allowed || x.display == "" {
		return
	}
	if x.dialled == nil {
		x.dialled = make(chan *x11.Keyboard, 1)
		x.releasedAt = map[Key]time.Time{}
		go func() {
			keyboard, _ := x11.Connect(x.display) // Without it, held keys are inferred.
			x.dialled <- keyboard
		}()
	}
	select {
	case x.keyboard = <-x.dialled:
	default:
	}
}

func (x *xKeys) isConnected() bool { return x.allowed && x.keyboard != nil }
func (x *xKeys) isTrusted() bool   { return x.isConnected() && x.trust > 0 }

// press looks for the key of a press. If it is down and follow is set, a KeyUp will come from released.
func (x *xKeys) press(e Event, follow bool) (_ Event, keep bool) {
	if !x.isConnected() {
		return e, true
	}
	code, isDown := findKey(x.keyboard.State(), e)
	if !isDown {
		wasHeld := slices.ContainsFunc(x.held, func(held Event) bool { return held.Key == e.Key })
		if wasHeld || time.Since(x.releasedAt[e.Key]) < lateRepeat {
			return e, false
		}
		x.trust = max(0, x.trust-1)
		return e, true
	}
	x.trust = mostUnseen
	if !follow {
		return e, true
	}
	e.Code = int(code)
	e.Base = cmp.Or(scanCodePlace(e.Code-x11.ScanCodeOffset), e.Base)
	e.Repeat = slices.ContainsFunc(x.held, func(held Event) bool { return held.Code == e.Code })
	if !e.Repeat {
		x.held = append(x.held, e)
	}
	return e, true
}

// findKey also goes by the key's place, as X has numbers of its own for the letters of older scripts.
func findKey(state x11.State, e Event) (code x11.Keycode, isDown bool) {
	if code, isDown = state.Find(string(e.Key)); isDown || e.Base == "" {
		return code, isDown
	}
	code = x11.Keycode(placeScanCode(e.Base) + x11.ScanCodeOffset)
	return code, state.IsDown(code)
}

// released returns a KeyUp for each held key that is no longer down.
func (x *xKeys) released() (ups []Event) {
	x.pollAt = time.Now().Add(xPollEvery)
	state := x.keyboard.State()
	x.held = slices.DeleteFunc(x.held, func(e Event) bool {
		if state.IsDown(x11.Keycode(e.Code)) {
			return false
		}
		e.Kind = KeyUp
		ups = append(ups, e)
		x.releasedAt[e.Key] = time.Now()
		return true
	})
	return ups
}

func (x *xKeys) close() {
	if x.keyboard != nil {
		x.keyboard.Close()
	}
}
