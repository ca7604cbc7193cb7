package online

import (
	"fmt"

	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/scene"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// Account is what a player can do to their own. Its methods may wait for a disk.
type Account interface {
	Rename(name string) error
	SetMuted(account string, muted bool) error
	// NewLinkCode returns a code with which another key can join the account.
	NewLinkCode() (string, error)
	// Link joins the player's key to the account that a code is for, and ends their sessions.
	Link(code string) error
}

func (p *Presence) isGuest() bool { return p.env.Player.Records.Kind() == store.OfGuest }

func (p *Presence) openAccount() {
	d := &widget.Dialog{Title: p.Visitor.Name()}
	if p.isGuest() {
		d.AddLine("Connect with an SSH key to have a name, a rating and records.", widget.Plain)
	} else {
		add := func(label string, do func()) {
			d.AddItem(label, "", func() {
				d.Close()
				do()
			})
		}
		add("Your page", func() { p.openPage(p.Visitor.ID()) })
		add("Change your name", func() { p.ask("YOUR NAME", "What others will see", store.NameWidth, p.Club.Account.Rename) })
		add("Get a code to link another key", p.showLinkCode)
		add("Enter a code from another key", p.offerToLink)
	}
	d.AddItem("Back", terminal.Esc, d.Close)
	p.env.Host.OpenDialog(d)
}

// offerToLink first makes sure, if this key has anything to lose.
func (p *Presence) offerToLink() {
	const longestCode = 12
	askCode := func() {
		p.ask("LINK THIS KEY", "The code that your other key was shown", longestCode, p.Club.Account.Link)
	}
	card := p.Club.Players.Card(p.Visitor.ID())
	if card.Games == 0 {
		askCode()
		return
	}
	d := &widget.Dialog{Title: "GIVE UP THIS ACCOUNT?", Ink: canvas.Bad}
	d.AddLine(fmt.Sprintf("This key would give up %s and the records of %d games, for good. To keep them, get the code with this key.", card.Name, card.Games), widget.Plain)
	d.AddItem("Keep it", terminal.Esc, d.Close)
	d.AddItem("Give it up", "", func() {
		d.Close()
		askCode()
	})
	p.env.Host.OpenDialog(d)
}

// ask puts a question until try, which may wait for a disk, takes the answer.
func (p *Presence) ask(title, prompt string, width int, try func(answer string) error) {
	host := p.env.Host
	asker := host.Top()
	host.OpenDialog(widget.NewQuestion(title, prompt, width, func(answer string) {
		host.Async(func() func() {
			err := try(answer)
			return func() { // The session also draws after this, with whatever has changed.
				if err != nil && host.Top() == asker {
					p.ask(title, widget.Capitalize(err.Error()), width, try)
				}
			}
		})
	}))
}

func (p *Presence) showLinkCode() {
	code, err := p.Club.Account.NewLinkCode()
	if err != nil {
		p.env.Host.Say(err.Error())
		return
	}
	d := &widget.Dialog{Title: "LINK ANOTHER KEY"}
	d.AddLine(code, widget.Heading)
	d.AddLine("Within five minutes, connect with the other key and enter this under Your account. Whoever has it can become you.", widget.Plain)
	d.AddItem("Close", terminal.Esc, d.Close)
	p.env.Host.OpenDialog(d)
}

// Introduce asks a hosted game's guest for a name, and then takes them to its room.
func (p *Presence) Introduce(code string) scene.Start {
	return func(env *scene.Env) {
		if p.Visitor.Table() != nil || p.Visitor.Offer().Kind != lobby.NoOffer { // They are back for their seat.
			p.Join(code)(env)
			return
		}
		env.Host.Show(&blank{Env: env})
		p.introduce("Or only Enter, to be "+p.Visitor.Name(), code)
	}
}

func (p *Presence) introduce(prompt, code string) {
	d := widget.NewQuestion("YOUR NAME", prompt, store.NameWidth, func(name string) {
		if name != "" {
			if err := p.Visitor.TakeName(name); err != nil {
				p.introduce(widget.Capitalize(err.Error()), code)
				return
			}
		}
		p.Join(code)(p.env)
	})
	d.Menu.Items[1] = widget.Item{Label: "Leave", Key: terminal.Esc, Do: p.env.Host.Quit}
	d.Keys = func(e terminal.Event) bool {
		if e.Is(terminal.Esc) {
			p.env.Host.Quit()
		}
		return e.Is(terminal.Esc)
	}
	p.env.Host.OpenDialog(d)
}

// blank is a scene for a dialog to stand on.
type blank struct{ scene.Base }

func (*blank) Handle(terminal.Event) {}
func (*blank) Hints() []widget.Hint  { return nil }

func (*blank) Draw(s *widget.Surface, area canvas.Rect) {
	const logoRows = 20
	if area.H >= logoRows {
		s.Logo(area.Row(2), 2)
	}
}
