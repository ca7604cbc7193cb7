package online

import (
	"fmt"
	"slices"
	"time"

	"pong/server/lobby"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

const readyLabel = "I am ready"

// chooseKnockout goes to the player's own, or else lists the others and offers a new one.
func (p *Presence) chooseKnockout() {
	d := &widget.Dialog{Title: "KNOCKOUT"}
	d.AddLine(fmt.Sprintf("For %d to %d players, seeded by rating.", lobby.FewestEntrants, lobby.MostEntrants), widget.Muted)
	var others []widget.Item
	for _, b := range p.Visitor.Lobby().News().Knockouts {
		if b.IsIn(p.Visitor.ID()) {
			p.showKnockout(b.ID)
			return
		}
		if b.Stage != lobby.Finished {
			others = append(others, p.knockoutItem(b))
		}
	}
	var build func()
	build = func() {
		items := append(slices.Clone(others), widget.Item{Label: "Open a new one", Key: "o", Do: p.openKnockout})
		d.Menu.SetItems(append(items, p.termsItems(build)...))
	}
	build()
	p.env.Host.OpenDialog(d)
}

func (p *Presence) rating() int { return p.Club.Players.Card(p.Visitor.ID()).Rating }

func (p *Presence) openKnockout() {
	if id, err := p.Visitor.OpenKnockout(p.terms.setup(), p.rating()); err != nil {
		p.env.Host.Say(err.Error())
	} else {
		p.showKnockout(id)
	}
}

func (p *Presence) knockoutItem(b *lobby.Bracket) widget.Item {
	item := widget.Item{Label: "Knockout", Detail: "under way", Ink: canvas.Accent, Do: func() { p.showKnockout(b.ID) }}
	switch b.Stage {
	case lobby.SigningUp:
		item.Label = b.Entrants[0].Name + "'s knockout"
		item.Detail = fmt.Sprint(len(b.Entrants), " in")
	case lobby.Finished:
		item.Label = "★ " + b.Champion().Name
		item.Detail = "champion"
	}
	return item
}

// showKnockout also makes it the player's home, until they leave its screen.
func (p *Presence) showKnockout(id int) {
	p.knockout = id
	p.env.Host.Show(&knockoutScene{newsScene: newNewsScene(p), id: id})
}

// knockoutScene is the sign-up, and then the bracket.
type knockoutScene struct {
	newsScene
	id      int
	bracket *lobby.Bracket // nil once the knockout has gone
	menu    widget.Menu
	view    bracketView
}

func (k *knockoutScene) leave() {
	k.presence.knockout = 0
	k.Env.Home()
}

func (k *knockoutScene) Update() tui.Needs {
	needs := k.Base.Update()
	k.bracket = k.news().Bracket(k.id)
	items := []widget.Item{{Label: "To the lobby", Key: terminal.Esc, Do: k.leave}}
	if b, me := k.bracket, k.presence.Visitor.ID(); b != nil {
		items = append(k.choices(), items...)
		if b.IsIn(me) {
			items = append(items, widget.Item{Label: "Withdraw", Do: k.offerToWithdraw})
		}
		if due, _ := b.Due(me); due != nil {
			needs.Wake = k.Env.Host.Now().Add(time.Second)
		}
	}
	chosen := k.menu.Selected().Label // As matches come and go, the cursor stays on its item.
	if items[0].Label == readyLabel && (len(k.menu.Items) == 0 || k.menu.Items[0].Label != readyLabel) {
		chosen = readyLabel
	}
	k.menu.SetItems(items)
	k.menu.Select(chosen)
	return needs
}

func (k *knockoutScene) choices() (items []widget.Item) {
	p, b := k.presence, k.bracket
	me := p.Visitor.ID()
	report := func(err error) {
		if err != nil {
			k.Env.Host.Say(err.Error())
		}
	}
	switch due, isReady := b.Due(me); {
	case due != nil && !isReady:
		items = append(items, widget.Item{Label: readyLabel, Key: "r", Do: p.Visitor.Ready})
	case b.Stage == lobby.SigningUp && !b.IsIn(me):
		items = append(items, widget.Item{Label: "Sign up", Do: func() { report(p.Visitor.SignUp(b.ID, p.rating())) }})
	case b.Stage == lobby.SigningUp && b.Organiser == me:
		items = append(items, widget.Item{Label: "Start it now", Do: func() { report(p.Visitor.StartKnockout()) }})
	}
	for _, round := range b.Rounds {
		for _, tie := range round {
			if tie.Code != "" {
				items = append(items, widget.Item{Label: "Watch " + tie.Players[0].Name + " v " + tie.Players[1].Name, Do: func() { p.watch(tie.Code) }})
			}
		}
	}
	return items
}

func (k *knockoutScene) offerToWithdraw() {
	d := &widget.Dialog{Title: "GIVE UP YOUR PLACE?"}
	d.AddItem("Stay in", terminal.Esc, d.Close)
	d.AddItem("Withdraw", "y", func() {
		d.Close()
		k.presence.Visitor.Withdraw()
	})
	k.Env.Host.OpenDialog(d)
}

func (k *knockoutScene) Handle(e terminal.Event) {
	switch {
	case e.Is("q"):
		k.leave()
	case e.Is(terminal.Right, "l"):
		k.view.page++
	case e.Is(terminal.Left, "h"):
		k.view.page--
	default:
		k.menu.Handle(e)
	}
}

func (k *knockoutScene) Draw(s *widget.Surface, area canvas.Rect) {
	const menuWidth = 44
	menuRows := min(len(k.menu.Items), max(2, area.H/6))
	k.menu.Draw(s, area.Below(area.H-menuRows).Centered(menuWidth, menuRows))
	area.H -= menuRows
	if k.bracket == nil {
		s.Center(area.Row(area.H/2), "This knockout is over.", widget.Muted)
		return
	}
	k.view.me = k.presence.Visitor.ID()
	k.view.draw(s, area, k.bracket, k.Env.Host.Now())
}

func (k *knockoutScene) Hints() []widget.Hint {
	hints := []widget.Hint{widget.KeyHint(terminal.Enter, "select"), widget.KeyHint(terminal.Esc, "lobby"), widget.ChooseHint()}
	if k.view.pages > 1 {
		hints = append(hints, widget.Hint{Label: "←→", Text: "more", Key: terminal.Right})
	}
	return hints
}
