package scene

import (
	"fmt"
	"slices"

	"pong/config"
	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// continueRow is where Continue goes when there is a match to continue.
const continueRow = 1

// title is the menu of games.
type title struct {
	Base
	menu       widget.Menu
	unfinished []store.Unfinished
	offered    int // which of them
}

// titleWithBackdrop is the title with a match of CPUs behind it.
type titleWithBackdrop struct {
	title
	backdrop *backdrop
}

// Title shows the menu of games.
func Title(env *Env) {
	if env.Place.InLobby {
		env.Host.Show(&title{Base: Base{env}})
	} else {
		env.Host.Show(&titleWithBackdrop{title: title{Base: Base{env}}})
	}
}

func (t *title) Open() {
	t.menu.Cursor = t.Env.titleRow
	t.buildMenu()
	t.Env.Host.Async(func() func() {
		unfinished, err := t.Env.Player.Records.Unfinished()
		if t.Env.Mailbox.WarnIf("cannot read the records", err) || len(unfinished) == 0 {
			return nil
		}
		return func() {
			t.unfinished = unfinished
			if t.menu.Cursor >= continueRow { // The cursor stays on the same item.
				t.menu.Cursor++
			}
			t.buildMenu()
		}
	})
}

func (t *title) Close() {
	t.Env.titleRow = t.menu.Cursor
	if len(t.unfinished) > 0 && t.menu.Cursor >= continueRow {
		t.Env.titleRow--
	}
}

func (t *title) buildMenu() {
	env := t.Env
	var items, dailies []widget.Item
	for _, game := range engine.Games() {
		switch {
		case game.Title == "":
		case game.IsDaily:
			dailies = append(dailies, t.gameItem(game))
		default:
			items = append(items, t.gameItem(game))
		}
	}
	// The first game is the one that is played most, so its level can be chosen here.
	items[0].Detail = string(t.Settings().CPULevel)
	items[0].About = fmt.Sprintf("First to %d", t.Settings().WinScore)
	items[0].Step = t.stepLevel
	if len(t.unfinished) > 0 {
		items = slices.Insert(items, continueRow, t.continueItem())
	}

	last := widget.Item{Label: "Back", About: "To the lobby", Do: t.leave}
	if !env.Place.InLobby {
		last = widget.Item{Label: env.Place.QuitLabel, About: "Back to work", Do: t.leave}
		items = append(items, widget.Item{Label: "Play over SSH", About: "Your opponent installs nothing", Do: t.explainSSH})
	}
	t.menu.SetItems(slices.Concat(items, dailies, []widget.Item{
		{Label: "Records", About: "Results, bests and replays", Do: func() { Records(env) }},
		{Label: "Settings", About: "Themes, ball, speed and keys", Do: func() { Settings(env) }},
		last,
	}))
}

func (t *title) gameItem(game engine.Game) widget.Item {
	item := widget.Item{Label: game.Title, About: game.About, Do: func() { PlayGame(game)(t.Env) }}
	if game.AllowsSecond {
		item.Do = func() {
			d := &widget.Dialog{Title: game.Title}
			d.AddItem("One player", "1", func() { Play(game.Mode, 1)(t.Env) })
			d.AddItem("Two at this keyboard", "2", func() { Play(game.Mode, 2)(t.Env) })
			t.Env.Host.OpenDialog(d)
		}
	}
	return item
}

func (t *title) continueItem() widget.Item {
	u, count := t.unfinished[t.offered], len(t.unfinished)
	item := widget.Item{Label: "Continue", Detail: string(u.Mode), About: "The match that you left"}
	item.Do = func() { Continue(u)(t.Env) }
	switch {
	case u.Mode == engine.Classic && u.People > 1:
		item.Detail = "duel"
	case u.Mode == engine.Classic:
		item.Detail = "v " + string(u.Level)
	}
	if u.Rules.Scoring == engine.Points {
		first := u.Rules.Seats()[0]
		item.Detail += fmt.Sprintf(" %d-%d", u.Conceded[first.Opposite()], u.Conceded[first])
	}
	if count > 1 {
		item.About = fmt.Sprintf("Match %d of %d that you left", t.offered+1, count)
		item.Step = func(by int) {
			t.offered = (t.offered + by + count) % count
			t.buildMenu()
		}
	}
	return item
}

// stepLevel changes the level for this visit only. The settings screen is for keeping one.
func (t *title) stepLevel(by int) {
	t.Settings().CPULevel = config.Neighbour(cpu.Levels(), t.Settings().CPULevel, by)
	t.buildMenu()
}

func (t *title) explainSSH() {
	d := &widget.Dialog{Title: "PLAY OVER SSH"}
	d.AddLine("pong host", widget.Strong)
	d.AddLine("gives you a line to send to a colleague", widget.Muted)
	d.AddLine("pong serve", widget.Strong)
	d.AddLine("runs a server with a lobby and a ladder", widget.Muted)
	d.AddItem("Back", "", d.Close)
	t.Env.Host.OpenDialog(d)
}

func (t *title) leave() {
	t.menu.Cursor = 0
	if t.Env.Place.InLobby {
		t.Env.Home()
	} else {
		t.Env.Quit()
	}
}

func (t *title) Handle(e terminal.Event) {
	switch {
	case e.Is("q"), e.Is(terminal.Esc) && t.Env.Place.InLobby:
		t.leave()
	case t.Env.HandleSwitch(e):
	case e.Is("?"):
		t.Env.OpenHelp(t.Settings().Setup(engine.Classic, 1))
	default:
		t.menu.Handle(e)
	}
}

func (t *title) Draw(s *widget.Surface, area canvas.Rect) {
	t.Env.DrawFrontPage(s, area, &t.menu, "")
	if t.Settings().Graphics == config.OfferGraphics && t.Env.canDrawPixels() {
		row := area.Row(area.H - 1)
		s.Center(row, " Press G for smooth graphics ", widget.Chosen)
		s.OnClick(row, func() { t.Handle(terminal.Event{Kind: terminal.KeyDown, Key: "g"}) })
	}
}

func (t *title) Hints() []widget.Hint {
	return []widget.Hint{
		widget.KeyHint(terminal.Enter, "select"), widget.ChooseHint(), widget.KeyHint("q", "quit"),
		{Label: "←→", Text: "change", Key: terminal.Right}, widget.KeyHint("?", "help"), widget.KeyHint("m", "sound"),
	}
}

func (t *titleWithBackdrop) Open() {
	setup := match.NewSetup(engine.Classic, engine.Standard())
	setup.Level = cpu.Hard
	t.backdrop = newBackdrop(t.Env, setup)
	t.title.Open()
}

func (t *titleWithBackdrop) Handle(e terminal.Event) {
	t.backdrop.noteInput()
	t.title.Handle(e)
}

func (t *titleWithBackdrop) Update() tui.Needs {
	t.backdrop.update()
	return t.title.Update()
}

func (t *titleWithBackdrop) Draw(s *widget.Surface, area canvas.Rect) {
	t.backdrop.view.Court.Bare = true
	t.backdrop.view.Draw(s, area, t.Settings())
	t.title.Draw(s, area)
}

func (t *titleWithBackdrop) Close() {
	t.backdrop.stop()
	t.title.Close()
}
