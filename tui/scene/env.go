// Package scene has the screens that need nobody else: the title, a match, the settings, the records and so on.
package scene

import (
	"pong/config"
	"pong/store"
	"pong/tui"
	"pong/tui/sound"
	"pong/tui/steer"
	"pong/tui/terminal"
)

// Env is what the scenes of one session share.
type Env struct {
	Host    tui.Host
	Mailbox *tui.Mailbox
	Link    tui.Link
	Player  Player
	Place   Place
	Speaker *sound.Speaker // nil if the player is not at this machine
	Parting string         // a line to leave in the shell when the session ends

	keyRepeat steer.Repeat
	pointer   pointerKind
	titleItem string // the label of the item that the title menu was left on
}

// pointerKind is what the player points with, as far as matches have shown.
type pointerKind uint8

const (
	unknownPointer pointerKind = iota
	finger                     // It has clicked, and never moved.
	mouse
)

// Player is whoever is at the terminal, and what belongs to them.
type Player struct {
	Settings config.Settings // in force
	Saved    config.Settings // as stored, without this run's flags
	Save     func(config.Changes) error
	Records  *store.Profile
	Seed     func() uint64
}

// Place is how the scenes fit into what is around them: a shell, a server's lobby or a running command.
type Place struct {
	Home      Start // shows the screen that everything else returns to
	Quit      Start // takes the player back to their work
	QuitLabel string
	// InLobby makes the title a page of the lobby, with no match behind it, since a menu on a server should cost nothing.
	InLobby bool
	// IsWarmUp reports whether a match would only pass the time until others come.
	IsWarmUp func() bool
}

// AtShell returns the place of a game that was started by itself.
func AtShell() Place {
	return Place{
		Home:      Title,
		Quit:      func(env *Env) { env.Host.Quit() },
		QuitLabel: "Quit",
		IsWarmUp:  func() bool { return false },
	}
}

// Start shows a scene in place of all others.
type Start func(*Env)

// Begin returns what tui.Run calls to show the first scene.
func (env *Env) Begin(first Start) func(tui.Host) {
	return func(host tui.Host) {
		env.Host = host
		first(env)
	}
}

// Home shows the screen that everything else returns to.
func (env *Env) Home() { env.Place.Home(env) }

// Quit takes the player back to their work.
func (env *Env) Quit() { env.Place.Quit(env) }

// loadRecords reads the player's records, and then calls use on the session's goroutine. If they cannot be read, it says so, and they are empty.
func (env *Env) loadRecords(use func(store.Records)) {
	env.Host.Async(func() func() {
		records, err := env.Player.Records.Records()
		env.Mailbox.WarnIf("cannot read the records", err)
		return func() { use(records) }
	})
}

// Base is embedded by scenes. It does what a scene that only waits for keys would do.
type Base struct{ Env *Env }

// Open does nothing.
func (Base) Open() {}

// Interrupt does nothing.
func (Base) Interrupt() {}

// Update asks for clicks, and never to be woken.
func (Base) Update() tui.Needs { return tui.Needs{Reporting: terminal.Clicks} }

// Settings returns the player's.
func (b Base) Settings() *config.Settings { return &b.Env.Player.Settings }

// Close does nothing.
func (Base) Close() {}
