package terminal

import (
	"slices"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// character returns the press of a key that a terminal sends as one character.
// Its Key is empty if the character is no key.
func character(r rune) Event {
	e := Event{Kind: KeyDown}
	switch {
	case r == '\r', r == '\n':
		e.Key = Enter
	case r == '\t':
		e.Key = Tab
	case r == ansi.ESC:
		e.Key = Esc
	case r == ansi.BS, r == ansi.DEL:
		e.Key = Backspace
	case r == ' ':
		e.Key, e.Text = Space, r
	case r >= 1 && r <= 26:
		e.Key = Key("ctrl+" + string('a'+r-1))
	case unicode.IsGraphic(r) && r != unicode.ReplacementChar:
		lower := unicode.ToLower(r)
		e.Key, e.Base, e.Text = Key(lower), usPlace(lower), r
	}
	return e
}

// usPlace finds letters of the standard Russian, Greek and Hebrew layouts on a
// US keyboard, for terminals that send only the letter.
func usPlace(r rune) Key {
	if r <= unicode.MaxLatin1 {
		return ""
	}
	const us = "qwertyuiopasdfghjklzxcvbnm"
	for _, layout := range []string{
		"йцукенгшщзфывапролдячсмить",
		"...........і..............", // Ukrainian, where it differs
		".ςερτυθιοπασδφγηξκλζχψωβνμ",
		"..קראטוןםפשדגכעיחלךזסבהנמצ",
	} {
		if i := slices.Index([]rune(layout), r); i >= 0 {
			return Key(us[i : i+1])
		}
	}
	return ""
}

// letterKey names the keys sent as CSI or SS3 and a letter.
func letterKey(final byte) Key {
	return map[byte]Key{'A': Up, 'B': Down, 'C': Right, 'D': Left, 'H': Home, 'F': End, 'Z': Backtab}[final]
}

// tildeKey names the keys sent as CSI, a number and a tilde.
func tildeKey(number int) Key {
	return map[int]Key{1: Home, 2: "insert", 3: "delete", 4: End, 5: "pgup", 6: "pgdn", 7: Home, 8: End}[number]
}

// releasing reports whether the terminal has confirmed that it is reporting releases.
func (d *decoder) releasing() bool { return d.kittyFlags&2 != 0 }

// csiKey decodes the kitty form, CSI code:shifted:base ; modifiers:event final,
// of which the old function-key sequences are a part.
func (d *decoder) csiKey(final byte, params ansi.Params) {
	const shift, ctrl, repeat, release = 1, 4, 2, 3
	code, modifiers, action := field(params, 0, 0), max(0, field(params, 1, 0)-1), field(params, 1, 1)
	e := Event{Kind: KeyDown}
	switch final {
	case 'u':
		e = kittyKey(code, field(params, 0, 1), field(params, 0, 2), modifiers&shift != 0)
	case '~':
		e.Key, code = tildeKey(code), -code
	default:
		e.Key, code = letterKey(final), -int(final)
	}
	if e.Key == "" {
		return
	}
	if modifiers&ctrl != 0 {
		e = e.withCtrl()
	}
	if d.releasing() || action != 0 {
		e.Code, e.Repeat = code, action == repeat
	}
	if action == release {
		e.Kind = KeyUp
	}
	d.emit(e)
}

func kittyKey(code, shifted, base int, shift bool) Event {
	const keypadEnter, keypadLeft = 57414, 57417
	switch {
	case code == keypadEnter:
		code = '\r'
	case code >= keypadLeft && code < keypadLeft+4:
		return Event{Kind: KeyDown, Key: []Key{Left, Right, Up, Down}[code-keypadLeft]}
	case shift && code == '\t':
		return Event{Kind: KeyDown, Key: Backtab}
	case shift && shifted != 0:
		code = shifted
	}
	e := character(rune(code)) // modifier and lock keys have private-use codes, so they are no key
	if base != 0 {
		e.Base = character(rune(base)).Key
	}
	return e
}

// withCtrl names a letter pressed with Ctrl as a terminal without modifiers would send it.
func (e Event) withCtrl() Event {
	for _, letter := range []Key{e.Key, e.Base} {
		if len(letter) == 1 {
			return Event{Kind: e.Kind, Key: "ctrl+" + letter}
		}
	}
	return e
}

// win32Key decodes CSI virtual-key ; scan-code ; character ; down ; modifiers ; count _.
// The count is ignored: a key is down or it is not.
func (d *decoder) win32Key(params ansi.Params) {
	virtual, scan, char, down := field(params, 0, 0), field(params, 1, 0), field(params, 2, 0), field(params, 3, 0) != 0
	if d.nested {
		return
	}
	if virtual == 0 { // not a key, but a piece of a mouse report or a reply
		if down {
			d.unwrap(rune(char))
		}
		return
	}
	d.win32 = true
	e := character(rune(char))
	const pageUp = 0x21
	if named := []Key{"pgup", "pgdn", End, Home, Left, Up, Right, Down}; virtual >= pageUp && virtual < pageUp+len(named) {
		e.Key = named[virtual-pageUp]
	}
	for start, row := range map[int]string{0x10: "qwertyuiop", 0x1e: "asdfghjkl", 0x2c: "zxcvbnm,./"} {
		if i := scan - start; i >= 0 && i < len(row) && e.Text != 0 {
			e.Base = Key(row[i : i+1])
		}
	}
	if e.Code = virtual; !down {
		e.Kind = KeyUp
	}
	if e.Key != "" || !down {
		d.emit(e)
	}
}

func (d *decoder) unwrap(r rune) {
	if d.inner == nil {
		d.inner = newDecoder()
		d.inner.nested = true
	}
	d.inner.feed([]byte(string(r)))
	for _, e := range d.inner.events {
		d.emit(e)
	}
	d.identities += d.inner.identities
	d.inner.events, d.inner.identities = d.inner.events[:0], 0
}
