package scene

import (
	"strings"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/tui"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// settingsPanel edits a draft. The whole screen takes on the draft's look as it changes.
type settingsPanel struct {
	Base
	back      func() // leaves the panel
	restart   func() // starts a new match under the settings in force
	overMatch bool

	draft   config.Settings
	toSave  config.Settings // the stored settings with the same changes
	touched config.Changes  // Only these are saved, so a flag is never saved by accident.

	menu       widget.Menu
	page       []config.Setting
	onKeysPage bool
	preview    *backdrop
}

// Settings shows the settings, and then the title.
func Settings(env *Env) {
	env.Host.Show(newSettings(env, func() { Title(env) }, func() { Play(engine.Classic, 1)(env) }))
}

func newSettings(env *Env, back, restart func()) *settingsPanel {
	return &settingsPanel{
		Env: env, back: back, restart: restart,
		draft: env.Player.Settings, toSave: env.Player.Saved, touched: config.Changes{},
	}
}

func (p *settingsPanel) Open() {
	p.preview = newBackdrop(p.Env, p.previewSetup())
	p.buildMenu()
}

func (p *settingsPanel) Close()                     { p.preview.stop() }
func (p *settingsPanel) Settings() *config.Settings { return &p.draft }

func (p *settingsPanel) previewSetup() match.Setup { return p.draft.Setup(engine.Classic, 0) }

func (p *settingsPanel) buildMenu() {
	var items []widget.Item
	p.page = nil
	for _, setting := range config.All() {
		if setting.Binding == p.onKeysPage {
			items = append(items, p.itemFor(setting))
			p.page = append(p.page, setting)
		}
	}
	if !p.onKeysPage {
		items = append(items, widget.Item{Label: "Keys", Detail: "›", About: "Choose the keys that steer", Do: p.turnPage})
	}
	items = append(items,
		widget.Item{Label: "Apply & go back", Key: "b", About: "Save, without restarting a match", Do: p.applyAndGoBack},
		widget.Item{Label: "Apply & restart", Key: "r", About: "Save, and start a new match", Do: p.applyAndRestart},
	)
	if p.onKeysPage {
		items = append(items, widget.Item{Label: "Other settings", Key: terminal.Esc, Do: p.turnPage})
	} else {
		items = append(items, widget.Item{Label: "Discard", Key: terminal.Esc, About: "Leave everything as it was", Do: p.offerToDiscard})
	}
	p.menu.SetItems(items)
}

func (p *settingsPanel) itemFor(setting config.Setting) widget.Item {
	item := widget.Item{Label: setting.Label, Detail: setting.Text(&p.draft), About: setting.Help}
	if setting.IsSwitch() {
		item.Detail = map[string]string{"true": "on", "false": "off"}[item.Detail]
	}
	if setting.Binding {
		item.Do = func() { p.askKey(setting) }
		return item
	}
	item.Step = func(by int) {
		next := p.draft
		setting.Step(&next, by)
		p.Env.Mailbox.WarnIf("not changed", p.change(setting, setting.Text(&next)))
	}
	return item
}

func (p *settingsPanel) turnPage() {
	p.onKeysPage = !p.onKeysPage
	p.menu.Cursor = 0
	p.buildMenu()
}

// change takes a value only if it suits both the settings in force and the stored ones.
func (p *settingsPanel) change(setting config.Setting, text string) error {
	change := config.Changes{setting.Name: text}
	draft, err := p.draft.With(change)
	if err != nil {
		return err
	}
	toSave, err := p.toSave.With(change)
	if err != nil {
		return err
	}
	p.draft = draft
	p.toSave = toSave
	p.touched[setting.Name] = text
	p.buildMenu()
	if p.previewSetup() != p.preview.view.Match.Setup() {
		p.preview.stop()
		p.preview.start(p.previewSetup())
	}
	return nil
}

func (p *settingsPanel) askKey(setting config.Setting) {
	// It has no buttons, since Enter is a key like any other here.
	d := &widget.Dialog{Title: strings.ToUpper(setting.Label)}
	d.AddLine("Press the key to use, or Esc", widget.Plain)
	d.Keys = func(e terminal.Event) bool {
		if e.Kind != terminal.KeyDown || e.Is(terminal.Esc) {
			return false
		}
		if err := p.change(setting, string(e.Key)); err != nil {
			d.Lines = nil
			d.AddLine("Refused: "+err.Error(), widget.Bad)
			d.AddLine("Press another", widget.Plain)
		} else {
			d.Close()
		}
		return true
	}
	p.Env.Host.OpenDialog(d)
}

func (p *settingsPanel) offerToDiscard() {
	if len(p.draft.Since(p.Env.Player.Settings)) == 0 {
		p.back()
		return
	}
	d := &widget.Dialog{Title: "KEEP YOUR CHANGES?"}
	d.AddItem("Apply them", "y", p.applyAndGoBack)
	d.AddItem("Discard them", "n", p.back)
	d.AddItem("Go on editing", terminal.Esc, d.Close)
	p.Env.Host.OpenDialog(d)
}

func (p *settingsPanel) applyAndGoBack() {
	if p.overMatch && p.previewSetup() != p.Env.Player.Settings.Setup(engine.Classic, 0) {
		p.Env.Host.Say("Speeds, sizes, the level and the score change from the next match")
	}
	p.apply()
	p.back()
}

func (p *settingsPanel) applyAndRestart() {
	p.apply()
	p.restart()
}

func (p *settingsPanel) apply() {
	env := p.Env
	env.Player.Settings = p.draft
	env.Player.Saved = p.toSave
	if len(p.touched) > 0 {
		env.saveSettings(p.touched)
	}
}

func (p *settingsPanel) Handle(e terminal.Event) {
	p.preview.noteInput()
	if e.Is("q") {
		e.Key = terminal.Esc
	}
	p.menu.Handle(e)
}

func (p *settingsPanel) Update() tui.Needs {
	p.preview.update()
	return p.Base.Update()
}

func (p *settingsPanel) Hints() []widget.Hint {
	escape := widget.KeyHint(terminal.Esc, "discard")
	change := widget.Hint{Label: "←→", Text: "change", Key: terminal.Enter}
	if p.onKeysPage {
		escape.Text = "back"
		change.Label = "Enter"
	}
	return []widget.Hint{widget.KeyHint("b", "apply"), escape, widget.KeyHint("r", "apply & restart"), widget.ChooseHint(), change}
}
