package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pong/config"
	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

const otherGames = "Other games"

// title is the menu of games.
type title struct {
	Base
	menu        widget.Menu
	unfinished  []store.Unfinished
	offered     int // which of them
	records     store.Records
	showsOthers bool // the second page
}

// titleWithBackdrop is the title with a match of CPUs behind it.
type titleWithBackdrop struct {
	title
	backdrop *backdrop
}

// Title shows the menu of games.
func Title(env *Env) {
	if env.Place.InLobby {
		env.Host.Show(&title{Env: env})
	} else {
		env.Host.Show(&titleWithBackdrop{Env: env})
	}
}

func (t *title) Open() {
	env := t.Env
	t.buildMenu()
	t.menu.Select(env.titleItem)
	env.Host.Async(func() func() {
		unfinished, err := env.Player.Records.Unfinished()
		if env.Mailbox.WarnIf("cannot read the records", err) {
			return nil
		}
		records, _ := env.Player.Records.Records() // It was read a moment ago.
		return func() {
			selected := t.menu.Selected().Label
			t.unfinished = unfinished
			t.records = records
			t.buildMenu()
			t.menu.Select(selected)
		}
	})
}

func (t *title) Close() { t.Env.titleItem = t.menu.Selected().Label }

// buildMenu has the first game and the series. The other games are one step further in.
func (t *title) buildMenu() {
	env := t.Env
	games := slices.DeleteFunc(engine.Games(), func(game engine.Game) bool { return game.Title == "" })
	first := t.gameItem(games[0])
	first.Detail = string(t.Settings().CPULevel)
	first.About = fmt.Sprintf("First to %d", t.Settings().WinScore)
	first.Step = t.stepLevel
	items := []widget.Item{first}
	if len(t.unfinished) > 0 {
		items = append(items, t.continueItem())
	}
	var others []widget.Item
	for _, game := range games[1:] {
		item := t.gameItem(game)
		if game.Series == engine.NoSeries {
			others = append(others, item)
		} else {
			item.Detail = t.standing(game.Series)
			items = append(items, item)
		}
	}

	last := widget.Item{Label: "Back", About: "To the lobby", Do: t.leave}
	if !env.Place.InLobby {
		last = widget.Item{Label: env.Place.QuitLabel, About: "Back to work", Do: t.leave}
		others = append(others, widget.Item{Label: "Play over SSH", About: "Your opponent installs nothing", Do: t.explainSSH})
	}
	if t.showsOthers {
		t.menu.SetItems(append(others, widget.Item{Label: "Back", Key: terminal.Esc, Do: t.turnPage}))
		return
	}
	t.menu.SetItems(append(items,
		widget.Item{Label: otherGames, Detail: "›", About: "Duel, solo, arcade and party", Do: t.turnPage},
		widget.Item{Label: "Records", About: "Results, bests and replays", Do: func() { Records(env) }},
		widget.Item{Label: "Settings", About: "Themes, ball, speed and keys", Do: func() { Settings(env) }},
		last,
	))
}

func (t *title) turnPage() {
	t.showsOthers = !t.showsOthers
	t.buildMenu()
	t.menu.Select(otherGames)
}

// standing says in a few cells how far the player has come in a series.
func (t *title) standing(series engine.Series) string {
	if series == engine.Tour {
		return fmt.Sprintf("★ %d/%d", t.records.Tour.Stars, tour.AllStars)
	}
	now := t.Env.Host.Now()
	standing := "new"
	if today := t.records.Dailies[now.Format(time.DateOnly)]; today.Done {
		standing = "done"
	} else if today.Tries > 0 {
		standing = "tried"
	}
	if streak := t.records.DailyStreak(now); streak > 0 {
		standing += fmt.Sprintf(" · streak %d", streak)
	}
	return standing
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
		item.Detail = "v " + cmp.Or(u.Character, string(u.Level))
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
	case e.Is("q"), e.Is(terminal.Esc) && t.Env.Place.InLobby && !t.showsOthers:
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
