// Package x11 asks a local X server whether a key is down, for terminals that never say when one comes up.
package x11

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// patience is enough for a server that is busy drawing, as giving up lets go of every held key. One that another
// program has grabbed gives no answer, but it draws nothing either, so the one wait does not show.
const patience = 250 * time.Millisecond

// Keycode is the X server's number for a physical key.
type Keycode = xproto.Keycode

// ScanCodeOffset is what a Keycode adds to a PC's scan code, for the keys that type letters.
const ScanCodeOffset = 8

// Keyboard is a connection to an X server. One goroutine at a time may use it.
type Keyboard struct {
	conn    *xgb.Conn
	layout  layout // It belongs to the goroutine of the question that is out.
	pending chan State
}

// layout has the keys that can type each keysym.
type layout map[xproto.Keysym][]Keycode

// State is the keyboard at one moment. It tells only of keys that the caller names.
type State struct {
	down   []byte
	layout layout
}

// Connect may take any time. It refuses a display that is reached over a network.
func Connect(display string) (*Keyboard, error) {
	if isLocal, _ := regexp.MatchString(`^(unix)?:\d+(\.\d+)?$`, display); !isLocal {
		return nil, errors.New("no local display")
	}
	xgb.Logger.SetOutput(io.Discard) // It would write over the game.
	conn, err := xgb.NewConnDisplay(display)
	if err != nil {
		return nil, err
	}
	k := &Keyboard{conn: conn}
	k.readLayout()
	return k, nil
}

// Close ends the connection.
func (k *Keyboard) Close() { go k.conn.Close() }

func (k *Keyboard) readLayout() {
	setup := xproto.Setup(k.conn)
	mapping, err := xproto.GetKeyboardMapping(k.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil || mapping == nil {
		return
	}
	k.layout = layout{}
	for i, keysym := range mapping.Keysyms {
		code := setup.MinKeycode + Keycode(i/int(mapping.KeysymsPerKeycode))
		if !slices.Contains(k.layout[keysym], code) {
			k.layout[keysym] = append(k.layout[keysym], code)
		}
	}
}

// State returns at once if the server has yet to answer an earlier call. With no answer, no key is down.
func (k *Keyboard) State() State {
	if k.pending != nil && len(k.pending) == 0 {
		return State{}
	}
	answer := make(chan State, 1)
	go func() { answer <- k.ask() }()
	select {
	case state := <-answer:
		k.pending = nil
		return state
	case <-time.After(patience):
		k.pending = answer
		return State{}
	}
}

func (k *Keyboard) ask() State {
	reply, err := xproto.QueryKeymap(k.conn).Reply()
	if err != nil || reply == nil {
		return State{}
	}
	layoutChanged := false
	for event, _ := k.conn.PollForEvent(); event != nil; event, _ = k.conn.PollForEvent() {
		layoutChanged = true // That is the only event which comes unasked.
	}
	if layoutChanged {
		k.readLayout()
	}
	return State{reply.Keys, k.layout}
}

// IsDown reports whether a key is down.
func (s State) IsDown(code Keycode) bool {
	return int(code/8) < len(s.down) && s.down[code/8]&(1<<(code%8)) != 0
}

// Find returns a key that is down and can type the given character or named key.
func (s State) Find(name string) (code Keycode, found bool) {
	for _, keysym := range keysyms(name) {
		if i := slices.IndexFunc(s.layout[keysym], s.IsDown); i >= 0 {
			return s.layout[keysym][i], true
		}
	}
	return 0, false
}

// namedKeys has each key's keysym, and that of its twin on the keypad.
var namedKeys = map[string][]xproto.Keysym{
	"home": {0xff50, 0xff95}, "left": {0xff51, 0xff96}, "up": {0xff52, 0xff97}, "right": {0xff53, 0xff98}, "down": {0xff54, 0xff99},
	"pgup": {0xff55, 0xff9a}, "pgdn": {0xff56, 0xff9b}, "end": {0xff57, 0xff9c}, "insert": {0xff63, 0xff9e}, "delete": {0xffff, 0xff9f},
	"enter": {0xff0d, 0xff8d}, "tab": {0xff09}, "backspace": {0xff08}, "esc": {0xff1b}, "space": {' '},
}

func keysyms(name string) []xproto.Keysym {
	const unicodeBase, keypadBase = 0x1000000, 0xff80
	char, size := utf8.DecodeRuneInString(name)
	switch keysym := xproto.Keysym(char); {
	case size != len(name):
		return namedKeys[name]
	case char >= '*' && char <= '9':
		return []xproto.Keysym{keysym, keypadBase + keysym}
	case char <= 0xff:
		return []xproto.Keysym{keysym}
	default:
		return []xproto.Keysym{unicodeBase + keysym}
	}
}
