package tui

import (
	"time"

	"pong/config"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Start opens a session's first scene.
type Start func(*Session)

// scene is one screen. Only the top one of a session's stack is called, until Close.
type scene interface {
	// Handle is called for each event that no dialog or button has taken.
	Handle(terminal.Event)
	// Interrupt is called when the player has looked away: focus lost, Ctrl-Z, a window too small.
	Interrupt()
	// Update is called each time that the session wakes.
	Update() needs
	// Draw and Hints follow Update, unless the link is behind.
	Draw(canvas.Rect)
	Hints() []hint
	// Settings returns the settings to draw with.
	Settings() *config.Settings
	Close()
}

// needs is what a scene asks of the session until its next Update.
type needs struct {
	Wake      time.Time // zero if it will not change by itself
	Reporting terminal.Reporting
}

// still is embedded by scenes, and does what one that only waits for keys would do.
type still struct{ *Session }

func (still) Interrupt()                   {}
func (still) Update() needs                { return needs{Reporting: terminal.Clicks} }
func (s still) Settings() *config.Settings { return &s.Player.Settings }
func (still) Close()                       {}

// layer is a scene and the dialogs open over it.
type layer struct {
	scene   scene
	dialogs []*dialog
}

func (s *Session) topLayer() *layer { return &s.layers[len(s.layers)-1] }
func (s *Session) top() scene       { return s.topLayer().scene }

// push covers the current scene until back.
func (s *Session) push(next scene) {
	s.layers, s.spots = append(s.layers, layer{scene: next}), s.spots[:0]
}

// show replaces every scene.
func (s *Session) show(next scene) {
	s.closeScenes()
	s.push(next)
}

// back returns to the covered scene, or else home.
func (s *Session) back() {
	if len(s.layers) == 1 {
		s.home()
		return
	}
	s.top().Close()
	s.layers, s.spots = s.layers[:len(s.layers)-1], s.spots[:0]
}

func (s *Session) closeScenes() {
	for _, l := range s.layers {
		l.scene.Close()
	}
	s.layers = nil
}

// home shows the screen that everything else returns to.
func (s *Session) home() {
	s.closeScenes() // first, so that the title finds a match that was just left
	switch table := s.waitingTable(); {
	case s.Online == nil:
		s.push(newTitle(s))
	case table != nil:
		s.push(newWaitingRoom(s, table))
	default:
		s.push(newLobbyMenu(s))
		// A hosted game has nothing but its one room.
		if s.Online.Community == nil && s.Online.Visitor.Table() == nil {
			s.quit()
		}
	}
}

// Home starts at the title, the lobby or the waiting room, whichever the player has.
func Home(s *Session) { s.home() }
