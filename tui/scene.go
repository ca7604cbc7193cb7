package tui

import (
	"image"
	"time"

	"pong/config"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// Scene is one screen. Between Open and Close, it is called only while it is the top one
// of its session's stack, and always on the session's goroutine.
type Scene interface {
	// Open is called once the scenes that it replaces have been closed.
	Open()
	// Handle is called for each event that no dialog or hitbox has taken.
	Handle(terminal.Event)
	// Interrupt is called when the player has looked away: focus lost, Ctrl-Z, a window too small.
	Interrupt()
	// Update is called each time that the session wakes, unless its MatchOnScreen stands in.
	Update() Needs
	// Draw and Hints follow Update, unless the link is behind.
	Draw(*widget.Surface, canvas.Rect)
	Hints() []widget.Hint
	// Settings returns the settings to draw with.
	Settings() *config.Settings
	Close()
}

// Needs is what a scene asks of the session until its next Update.
type Needs struct {
	Wake      time.Time // zero if it will not change by itself
	Reporting terminal.Reporting
	Steering  bool          // The keys and the mouse steer a paddle, which shows with the match's next frame.
	SteerAt   time.Time     // when the steering changes by itself, or zero
	Match     MatchOnScreen // nil unless the scene shows a match
}

// MatchOnScreen is the part of a scene that shows a match. While nothing happens but steering and WakeForFrame, the session
// calls it in place of its scene and the monitors.
type MatchOnScreen interface {
	Update() Needs
	// DrawMoving draws again what moves. If more has changed, it reports false, and the scene is updated and drawn after all.
	DrawMoving() bool
}

// Monitor follows something outside the scenes, such as a room or a running command, whichever scene is showing.
type Monitor interface {
	// Handle sees each event before anything else does.
	Handle(terminal.Event) (taken bool)
	// Update is called before each of the scene's. It returns when to wake again, or zero.
	Update() time.Time
	// DrawTopLine reports whether it had anything to draw there.
	DrawTopLine(*widget.Surface, canvas.Rect) bool
}

// Host is all that a scene or a monitor can ask of its session.
type Host interface {
	Stack
	// Now returns when the session last woke.
	Now() time.Time
	Terminal() Terminal
	// TooSmall reports whether the window is too small to show any scene.
	TooSmall() bool
	// Say shows a message for a few seconds.
	Say(text string)
	// Async runs work that may wait for a disk, in order and off the session's goroutine.
	// What it returns, if not nil, then runs back on the session's.
	Async(work func() (then func()))
	AddMonitor(Monitor)
	// Suspend pauses the scene, and gives the terminal back for as long as away runs. If that says not to come back, the session ends.
	Suspend(away func() (comeBack bool))
	// Quit ends the session.
	Quit()
	// Fail ends the session with err, unless that is nil.
	Fail(err error)
}

// Stack is a session's scenes, each with the dialogs that are open over it.
type Stack interface {
	// Show replaces every scene.
	Show(Scene)
	// Push covers the current scene until Pop.
	Push(Scene)
	Pop()
	Top() Scene
	// OpenDialog opens a dialog over the top scene, until the dialog's Close.
	OpenDialog(*widget.Dialog)
	// Dialog returns the dialog that has the keys, or nil.
	Dialog() *widget.Dialog
}

// Terminal is what scenes may know of the terminal, and do to it.
type Terminal interface {
	Profile() terminal.Profile
	Size() terminal.Size
	SpriteCell() image.Point
	Releases() terminal.Releases
	Bell()
	ShowTitle(text string)
	Copy(text string)
}

// Link is what lies between the game and the terminal. Its methods are called from any goroutine.
type Link interface {
	// RequestFrame reports whether a frame may be sent now. If not, it wakes the Mailbox later.
	RequestFrame() bool
	// RequestRepaint reports whether a whole screen of so many cells may be drawn now.
	RequestRepaint(cells int) bool
	// FrameTime returns the least time between the frames of a match, or 0 for all that it has.
	FrameTime() time.Duration
	// Lead returns how far ahead to show a player their match.
	Lead() time.Duration
}

// LocalLink is the Link to a terminal on this machine.
type LocalLink struct{}

// RequestFrame is always true.
func (LocalLink) RequestFrame() bool { return true }

// RequestRepaint is always true.
func (LocalLink) RequestRepaint(int) bool { return true }

// FrameTime is zero.
func (LocalLink) FrameTime() time.Duration { return 0 }

// Lead is zero.
func (LocalLink) Lead() time.Duration { return 0 }

// RoundTrip is zero. A lobby asks for it.
func (LocalLink) RoundTrip() time.Duration { return 0 }

// Earliest returns the earlier of two wake times, taking the zero time for never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
