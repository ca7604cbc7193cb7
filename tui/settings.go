package tui

import (
	"strings"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// settings is the panel. The whole screen takes on the draft's look as it changes.
type settings struct {
	still
	menu
	restart  Start
	draft    config.Settings
	touched  config.Changes // only these are saved, so a flag is never saved by accident
	toSave   config.Settings
	page     []config.Setting
	bindings bool // the page of keys is showing
	preview  *backdrop
}

func newSettings(s *Session, restart Start) *settings {
	p := &settings{still: still{s}, restart: restart, draft: s.Settings, toSave: s.Saved, touched: config.Changes{}}
	p.build()
	return p
}

func (p *settings) Settings() *config.Settings { return &p.draft }

func (p *settings) build() {
	p.items, p.page = nil, nil
	for _, setting := range config.All() {
		if setting.Binding != p.bindings {
			continue
		}
		it := item{label: setting.Label, detail: setting.Text(&p.draft), about: setting.Help}
		if setting.IsSwitch() {
			it.detail = map[string]string{"true": "on", "false": "off"}[it.detail]
		}
		if setting.Binding {
			it.do = func() { p.askKey(setting) }
		} else {
			it.step = func(by int) {
				next := p.draft
				setting.Step(&next, by)
				p.Mailbox.check("not changed", p.change(setting, setting.Text(&next)))
			}
		}
		p.items, p.page = append(p.items, it), append(p.page, setting)
	}
	apply := item{label: "Apply & restart", key: "r", about: "Save, and start a new match", do: p.apply}
	if p.bindings {
		p.items = append(p.items, apply, item{label: "Other settings", key: terminal.Esc, do: p.turnPage})
	} else {
		p.items = append(p.items, item{label: "Keys", detail: "›", about: "Choose the keys that steer", do: p.turnPage}, apply,
			item{label: "Discard", key: terminal.Esc, about: "Leave everything as it was", do: p.back})
	}

	if setup := p.draft.Setup(engine.Classic, 0); p.preview == nil || p.preview.match.Config().Setup != setup {
		p.Close()
		p.preview = newBackdrop(p.Session, setup)
	}
}

func (p *settings) turnPage() {
	p.bindings, p.at = !p.bindings, 0
	p.build()
}

// change takes a value only if it suits both the settings in force and the stored ones.
func (p *settings) change(setting config.Setting, text string) error {
	change := config.Changes{setting.Name: text}
	draft, err := p.draft.With(change)
	if err != nil {
		return err
	}
	toSave, err := p.toSave.With(change)
	if err != nil {
		return err
	}
	p.draft, p.toSave, p.touched[setting.Name] = draft, toSave, text
	p.build()
	return nil
}

func (p *settings) askKey(setting config.Setting) {
	// It has no buttons, since Enter is a key like any other here.
	d := &dialog{title: strings.ToUpper(setting.Label), lines: []line{{"Press the key to use, or Esc", plainText}}}
	d.keys = func(e terminal.Event) bool {
		if e.Kind != terminal.KeyDown || e.Is(terminal.Esc) {
			return false
		}
		if err := p.change(setting, string(e.Key)); err != nil {
			d.lines = []line{{"Refused: " + err.Error(), badText}, {"Press another", plainText}}
		} else {
			p.closeDialog()
		}
		return true
	}
	p.open(d)
}

func (p *settings) apply() {
	s, touched := p.Session, p.touched
	s.Settings, s.Saved = p.draft, p.toSave
	if len(touched) > 0 {
		s.chore(func() func() {
			s.Mailbox.check("the settings are in force but were not saved", s.Save(touched))
			return nil
		})
	}
	p.restart(s)
}

func (p *settings) Handle(e terminal.Event) {
	if p.preview.stir(); e.Is("q") {
		e.Key = terminal.Esc
	}
	p.menu.handle(e)
}

func (p *settings) Update() needs {
	p.preview.run()
	return p.still.Update()
}

func (p *settings) Draw(area canvas.Rect) {
	const controlsWidth, sideBySide = 31, 66
	c := &p.canvas
	area = area.Centered(140, 40).Inset(1, 0)
	c.Text(area, "SETTINGS", headingText)
	c.Text(area.Row(area.H-1), p.selected().about, mutedText)
	body := area.Inset(0, 1)
	if body.W < sideBySide {
		if p.at < len(p.page) {
			c.TextRight(area, p.page[p.at].Line(&p.toSave), mutedText)
		}
		// The controls can scroll and the preview cannot, so they give way to it.
		const fewestControls, previewHeight = 4, 10
		controls := body
		controls.H = min(len(p.items), max(fewestControls, body.H-previewHeight))
		p.drawPreview(below(body, controls.H))
		p.menu.draw(p.Session, controls)
		return
	}
	side := canvas.Rect{X: body.X + controlsWidth + 2, Y: area.Y, W: body.W - controlsWidth - 2, H: body.H + 1}
	body.W = controlsWidth
	p.menu.draw(p.Session, below(body, min(1, max(0, body.H-len(p.items)))))

	rows := (len(p.page) + 1) / 2
	if file := below(side, side.H-rows-2); side.H >= rows+9 {
		side.H -= file.H
		p.drawFile(file, rows)
	}
	p.drawPreview(side)
}

func (p *settings) drawPreview(area canvas.Rect) {
	p.preview.court.Bare = area.H < 8 // the score would fill the court
	p.preview.draw(area, &p.draft)
}

// drawFile shows the page's settings as they will be saved, in two columns.
func (p *settings) drawFile(box canvas.Rect, rows int) {
	c := &p.canvas
	c.Box(box, canvas.Line)
	c.Text(box.Inset(2, 0), " as they will be saved ", mutedText)
	inside := box.Inset(2, 1)
	for i, setting := range p.page {
		style := mutedText
		if _, touched := p.touched[setting.Name]; touched {
			style = headingText
		}
		cell := inside.Row(i % rows)
		cell.X, cell.W = cell.X+i/rows*(cell.W/2+2), cell.W/2+1-i/rows*3
		c.Text(cell, setting.Line(&p.toSave), style)
	}
}

func (p *settings) Hints() []hint {
	escape, change := hint{"Esc", "discard", terminal.Esc}, hint{"←→", "change", terminal.Enter}
	if p.bindings {
		escape.text, change.label = "back", "Enter"
	}
	return []hint{{"R", "apply & restart", "r"}, escape, {"↑↓", "choose", terminal.Down}, change}
}

func (p *settings) Close() {
	if p.preview != nil {
		p.preview.stop()
	}
}
