// Package config holds what the user writes: settings, key bindings and themes,
// from defaults, a file and flags.
package config

import (
	"fmt"
	"maps"
	"slices"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
)

// Steering is how keys move a paddle.
type Steering string

// The ways to steer.
const (
	HoldSteering  Steering = "hold"  // it moves while the key is down
	GlideSteering Steering = "glide" // it moves until another key stops or turns it
)

// Effects is how much decoration is drawn.
type Effects string

// The amounts of decoration.
const (
	FullEffects Effects = "full"
	CalmEffects Effects = "calm"
	NoEffects   Effects = "off"
)

// Graphics is what the court is drawn with.
type Graphics string

// The kinds of graphics.
const (
	OfferGraphics Graphics = "offer" // half blocks, with a line on the title where pixels would work
	BlockGraphics Graphics = "blocks"
	PixelGraphics Graphics = "pixels" // sprites, where the terminal is known to draw them properly
)

// PixelBall is the ball drawn in blocks, as opposed to a character.
const PixelBall = "pixel"

// Settings is everything that a player can choose. All describes each field.
type Settings struct {
	Ball       string
	Theme      string
	BallSpeed  float64
	CPULevel   cpu.Level
	CPUSpeed   float64
	WinScore   int
	PaddleSize float64
	Steering   Steering
	Effects    Effects
	Sound      bool
	Graphics   Graphics
	ASCII      bool
	X11Keys    bool
	Keys       Bindings

	ownThemes []Theme
}

// Changes maps the names of settings to new values, written as for a flag.
type Changes map[string]string

// Defaults returns the settings of a player who has chosen nothing.
func Defaults() Settings {
	var s Settings
	for _, setting := range All() {
		if err := setting.Set(&s, setting.Default); err != nil {
			panic(err) // The table contradicts itself.
		}
	}
	return s
}

// With returns the settings with some of them changed.
func (s Settings) With(changes Changes) (Settings, error) {
	all := All()
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		i := slices.IndexFunc(all, func(setting Setting) bool { return setting.Name == name })
		if i < 0 {
			return s, fmt.Errorf("unknown key %s: the keys are %s", quote(name), List(namesOf(all), "and"))
		}
		if err := all[i].Set(&s, changes[name]); err != nil {
			return s, fmt.Errorf("%s: %w", name, err)
		}
	}
	return s, s.Keys.check()
}

// Since returns the changes that turn old into s.
func (s Settings) Since(old Settings) Changes {
	changes := Changes{}
	for _, setting := range All() {
		if text := setting.Text(&s); text != setting.Text(&old) {
			changes[setting.Name] = text
		}
	}
	return changes
}

// Setup returns a match of the given mode under these settings.
func (s Settings) Setup(mode engine.Mode, people int) match.Setup {
	setup := match.NewSetup(mode, engine.Tuning{BallSpeed: s.BallSpeed, PaddleSize: s.PaddleSize, WinScore: s.WinScore})
	setup.People = people
	setup.Level = s.CPULevel
	setup.CPUSpeed = s.CPUSpeed
	return setup
}

func namesOf(all []Setting) []string {
	names := make([]string, len(all))
	for i, setting := range all {
		names[i] = setting.Name
	}
	return names
}
