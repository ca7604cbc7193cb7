package terminal

// Kind is the sort of thing that happened.
type Kind uint8

// The kinds of event.
const (
	KeyDown Kind = iota + 1
	KeyUp
	Pasted // one character from the start of a paste; never a key
	Click
	Motion
	Scroll
	FocusLost
	Redraw // The size changed or the screen may hold anything, so all of it must be drawn again.
	Reply  // The terminal has said something about itself.

	// The rest never leave this package.
	ignored
	endOfRead
	endOfInput
	identityReply // X is the class of terminal that it claims to be.
	nameReply
	kittyReply // X is the keyboard flags in force.
)

// Key names a key: its character in lower case, a word, or "ctrl+" and a letter.
type Key string

// The keys that the game itself gives a meaning to.
const (
	Up            Key = "up"
	Down          Key = "down"
	Left          Key = "left"
	Right         Key = "right"
	Enter         Key = "enter"
	Esc           Key = "esc"
	Tab           Key = "tab"
	Backtab       Key = "backtab"
	Space         Key = "space"
	Backspace     Key = "backspace"
	Home          Key = "home"
	End           Key = "end"
	CtrlC         Key = "ctrl+c"
	CtrlL         Key = "ctrl+l"
	CtrlZ         Key = "ctrl+z"
	CtrlBackslash Key = `ctrl+\`
	FlipKey       Key = "ctrl+]" // between the game and a running command
)

// Event is one thing that the player or their terminal did.
type Event struct {
	Kind Kind

	Key    Key  // for Scroll, Up or Down
	Base   Key  // the key in the same place on a US keyboard, where that is known
	Text   rune // what it typed, if anything
	Code   int  // not 0 if a KeyUp with the same Code will end this KeyDown
	Repeat bool // known to be auto-repeat

	X, Y int // the pointer's cell

	program string // for a nameReply, the terminal's name and version
}

const lastLatinLetter = 0x2ff

// Is reports whether the event is a press of one of the keys. On a layout
// without Latin letters, that goes by the key's place.
func (e Event) Is(keys ...Key) bool {
	for _, key := range keys {
		if e.Kind == KeyDown && (e.Key == key || e.Base == key && e.Text > lastLatinLetter) {
			return true
		}
	}
	return false
}
