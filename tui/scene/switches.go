package scene

import (
	"image"
	"strconv"

	"pong/config"
	"pong/tui/terminal"
)

// This file has the settings that one key switches, on the title and in any match.

// HandleSwitch reports whether the event was one of their keys.
func (env *Env) HandleSwitch(e terminal.Event) bool {
	settings := &env.Player.Settings
	switch {
	case e.Is("m") && settings.Sound:
		env.switchTo("sound", strconv.FormatBool(false), "Sound off")
	case e.Is("m"):
		env.switchTo("sound", strconv.FormatBool(true), "Sound on")
	case !e.Is("g"):
		return false
	case !env.canDrawPixels():
		env.Host.Say("Smooth graphics need kitty, Konsole or a recent Ghostty, with no tmux between")
	case settings.Graphics == config.PixelGraphics:
		env.switchTo("graphics", string(config.BlockGraphics), "Half blocks")
	default:
		env.switchTo("graphics", string(config.PixelGraphics), "Smooth graphics")
	}
	return true
}

func (env *Env) canDrawPixels() bool {
	return env.Host.Terminal().SpriteCell() != image.Point{} && !env.Player.Settings.ASCII
}

func (env *Env) switchTo(name, value, announcement string) {
	change := config.Changes{name: value}
	for _, settings := range []*config.Settings{&env.Player.Settings, &env.Player.Saved} {
		changed, err := settings.With(change)
		if env.Mailbox.WarnIf("not changed", err) {
			return
		}
		*settings = changed
	}
	env.Host.Say(announcement)
	env.saveSettings(change)
}

func (env *Env) saveSettings(changes config.Changes) {
	env.Host.Async(func() func() {
		env.Mailbox.WarnIf("the settings are in force but were not saved", env.Player.Save(changes))
		return nil
	})
}
