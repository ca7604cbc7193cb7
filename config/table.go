package config

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"pong/engine/cpu"
)

// Setting describes one setting. The panel, the flags, validation, the printed
// file and the reference page all come from these.
type Setting struct {
	Name    string // its key in the file; with hyphens, its flag
	Label   string
	Default string
	Help    string
	Binding bool // it is set by pressing a key
	value
}

// All returns every setting, in the order that they are shown. The slice is shared, and must not be changed.
var All = sync.OnceValue(table)

func table() []Setting {
	all := []Setting{
		{Name: "ball", Label: "Ball", Default: PixelBall, Help: "How the ball looks",
			value: ball(func(s *Settings) *string { return &s.Ball })},
		{Name: "theme", Label: "Theme", Default: "neon", Help: "The colours",
			value: choice(func(s *Settings) *string { return &s.Theme }, (*Settings).ThemeNames)},
		{Name: "ball_speed", Label: "Ball speed", Default: "1", Help: "The ball's speed, times the usual",
			value: number(func(s *Settings) *float64 { return &s.BallSpeed }, 0.25, 5, 0.25)},
		{Name: "cpu_level", Label: "CPU level", Default: string(cpu.Normal), Help: "How well the CPU plays",
			value: choice(func(s *Settings) *cpu.Level { return &s.CPULevel }, fixed(cpu.Levels()...))},
		{Name: "cpu_speed", Label: "CPU speed", Default: "1", Help: "The CPU's top speed, times its level's; never above yours",
			value: number(func(s *Settings) *float64 { return &s.CPUSpeed }, 0.25, 2, 0.25)},
		{Name: "win_score", Label: "Winning score", Default: "7", Help: "The points that win a match",
			value: number(func(s *Settings) *int { return &s.WinScore }, 1, 99, 1)},
		{Name: "paddle_size", Label: "Paddle size", Default: "1", Help: "The paddles' length, times the usual",
			value: number(func(s *Settings) *float64 { return &s.PaddleSize }, 0.5, 2, 0.25)},
		{Name: "steering", Label: "Steering", Default: string(HoldSteering), Help: "Move while a key is held, or glide until stopped",
			value: choice(func(s *Settings) *Steering { return &s.Steering }, fixed(HoldSteering, GlideSteering))},
		{Name: "effects", Label: "Effects", Default: string(FullEffects), Help: "Trail, flashes and confetti; calm keeps only the trail",
			value: choice(func(s *Settings) *Effects { return &s.Effects }, fixed(FullEffects, CalmEffects, NoEffects))},
		{Name: "graphics", Label: "Graphics", Default: string(OfferGraphics), Help: "Half blocks, or smooth pixels in a terminal that has them",
			value: choice(func(s *Settings) *Graphics { return &s.Graphics }, fixed(OfferGraphics, BlockGraphics, PixelGraphics))},
		{Name: "sound", Label: "Sound", Default: "false", Help: "Blips, or the terminal's bell where they cannot be played",
			value: toggle(func(s *Settings) *bool { return &s.Sound })},
		{Name: "ascii", Label: "ASCII only", Default: "false", Help: "Draw with ASCII characters only",
			value: toggle(func(s *Settings) *bool { return &s.ASCII })},
		{Name: "x11_keys", Label: "X11 keys", Default: "true", Help: "Ask a local X server when a key comes up, if the terminal does not say",
			value: toggle(func(s *Settings) *bool { return &s.X11Keys })},
	}
	for player, defaults := range defaultKeys {
		for action := range Actions {
			all = append(all, Setting{
				Name: bindingName(player, action), Label: fmt.Sprintf("Player %d %s", player+1, action),
				Default: string(defaults[action]), Help: fmt.Sprintf("Player %d's keys for %s", player+1, action), Binding: true,
				value: keyList(func(s *Settings) *KeyList { return &s.Keys[player][action] }),
			})
		}
	}
	return all
}

// Set checks text and stores it in s.
func (setting Setting) Set(s *Settings, text string) error {
	if !setting.parse(s, text) {
		return fmt.Errorf("%s is not allowed: use %s", quote(text), setting.Allowed(s))
	}
	return nil
}

// Text returns the setting's value in the form that Set takes.
func (setting Setting) Text(s *Settings) string { return fmt.Sprint(setting.get(s)) }

// Line returns the setting as a line of TOML.
func (setting Setting) Line(s *Settings) string { return setting.Name + " = " + setting.literal(s) }

// Suggestions returns the values that the panel offers, for a shell to complete.
func (setting Setting) Suggestions() (texts []string) {
	s := Defaults()
	for setting.Step != nil && !slices.Contains(texts, setting.Text(&s)) {
		texts = append(texts, setting.Text(&s))
		setting.Step(&s, 1)
	}
	return texts
}

// IsSwitch reports whether the setting is only on or off.
func (setting Setting) IsSwitch() bool {
	_, is := setting.get(&Settings{}).(bool)
	return is
}

func (setting Setting) literal(s *Settings) string {
	switch setting.get(s).(type) {
	case bool, int, float64:
		return setting.Text(s)
	default:
		return strconv.Quote(setting.Text(s)) // the same as TOML's, for text with no control codes
	}
}
