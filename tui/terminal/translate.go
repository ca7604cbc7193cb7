package terminal

import (
	"cmp"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// translate returns the Event for what tcell parsed, which may be nil, and the filter's note on it.
func translate(parsed tcell.Event, note Event) Event {
	switch parsed := parsed.(type) {
	case *tcell.EventKey:
		return translateKey(parsed, note)
	case *tcell.EventMouse:
		if note.Kind != ignored {
			return translateMouse(parsed, note)
		}
	case *tcell.EventFocus:
		if !parsed.Focused {
			return Event{Kind: FocusLost}
		}
	}
	if note.Kind == KeyDown && note.Base != "" { // A dead key, or one that an input method has taken, has only its place.
		note.Key = note.Base
		return note
	}
	if note.Kind == 0 || note.Kind == KeyDown {
		return Event{Kind: ignored}
	}
	return note
}

func translateMouse(mouse *tcell.EventMouse, note Event) Event {
	e := Event{Kind: ignored, X: note.X, Y: note.Y}
	switch mouse.Buttons() {
	case tcell.ButtonNone:
		e.Kind = Motion
	case tcell.Button1:
		e.Kind = Click
	case tcell.WheelUp:
		e.Kind = Scroll
		e.Key = Up
	case tcell.WheelDown:
		e.Kind = Scroll
		e.Key = Down
	}
	return e
}

var namedKeys = map[tcell.Key]Key{
	tcell.KeyUp: Up, tcell.KeyDown: Down, tcell.KeyLeft: Left, tcell.KeyRight: Right,
	tcell.KeyEnter: Enter, tcell.KeyCtrlJ: Enter, tcell.KeyEsc: Esc, tcell.KeyTab: Tab, tcell.KeyBacktab: Backtab,
	tcell.KeyBackspace: Backspace, tcell.KeyInsert: "insert", tcell.KeyDelete: "delete",
	tcell.KeyHome: Home, tcell.KeyEnd: End, tcell.KeyPgUp: "pgup", tcell.KeyPgDn: "pgdn",
}

func translateKey(key *tcell.EventKey, note Event) Event {
	e := note
	e.Kind = cmp.Or(note.Kind, KeyDown)
	if e.Kind == KeyDown && key.Modifiers()&(tcell.ModAlt|tcell.ModMeta) != 0 {
		return Event{Kind: ignored}
	}
	withCtrl := key.Modifiers()&tcell.ModCtrl != 0
	switch code := key.Key(); {
	case namedKeys[code] != "":
		e.Key = namedKeys[code]
		return e
	case code >= tcell.KeyCtrlA && code <= tcell.KeyCtrlUnderscore && withCtrl:
		e.Key = printableKey('A' + rune(code-tcell.KeyCtrlA))
	case code == tcell.KeyRune && printableKey(key.Rune()) != "":
		e.Key = printableKey(key.Rune())
		e.Text = key.Rune()
		e.Base = cmp.Or(e.Base, letterPlace(unicode.ToLower(e.Text)))
	}
	e.Key = cmp.Or(e.Key, e.Base)
	if withCtrl {
		e = e.asCtrl()
	}
	if e.Key == "" && e.Kind == KeyDown {
		e.Kind = ignored
	}
	return e
}

// printableKey names the key that types a character, or returns "". Kitty's codes for modifiers and locks are not printable.
func printableKey(char rune) Key {
	switch {
	case char == ' ':
		return Space
	case !unicode.IsGraphic(char) || unicode.IsSpace(char) || char == unicode.ReplacementChar:
		return ""
	}
	return Key(unicode.ToLower(char))
}

// asCtrl names a key that was pressed with Ctrl by its ASCII character, or else by its place.
func (e Event) asCtrl() Event {
	for _, name := range []Key{e.Key, e.Base} {
		if len(name) == 1 {
			return Event{Kind: e.Kind, Key: "ctrl+" + name, Code: e.Code, Repeat: e.Repeat}
		}
	}
	return e
}
