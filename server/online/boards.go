package online

import (
	"fmt"
	"slices"
	"time"

	"pong/store"
	"pong/tui"
	"pong/tui/canvas"
	"pong/tui/report"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// boardNames are in the order of store.Board, and then there are the champions.
func boardNames() []string { return []string{"LADDER", "DAILY", "TOUR", "SOLO", "BOTS", "CHAMPIONS"} }

const championsTab = int(store.BotLadder) + 1

// boards shows one board at a time.
type boards struct {
	newsScene
	tab  int
	menu widget.Menu
}

func newBoards(p *Presence) *boards { return &boards{newsScene: newNewsScene(p)} }

func (p *Presence) board(board store.Board) []*store.Card {
	return p.Club.Players.Board(board, p.env.Host.Now().Format(time.DateOnly))
}

func (p *Presence) listBoard(menu *widget.Menu, board store.Board) {
	cards := p.board(board)
	menu.SetList(len(cards), func(i int) widget.Item {
		card := cards[i]
		item := widget.Item{Label: fmt.Sprintf("%d %s", i+1, card.Name), Detail: report.Standing(board, card), Do: func() { p.openPage(card.Account) }}
		if card.Account == p.Visitor.ID() {
			item.Ink = canvas.Accent
		}
		return item
	})
}

// listResults puts the newest first.
func (p *Presence) listResults(menu *widget.Menu, history []store.Played) {
	menu.SetList(len(history), func(i int) widget.Item {
		played := p.Club.Players.AsOfNow(history[len(history)-1-i])
		item := widget.Item{Do: func() { p.openReplay(played) }}
		item.Label, item.Detail = report.Played(played)
		if played.Knockout > 0 {
			item.Ink = canvas.Accent
		}
		return item
	})
}

func (p *Presence) listChampions(menu *widget.Menu) {
	finals := slices.DeleteFunc(slices.Clone(p.Club.Players.History()), func(played store.Played) bool { return played.Knockout == 0 })
	menu.SetList(len(finals), func(i int) widget.Item {
		final := p.Club.Players.AsOfNow(finals[len(finals)-1-i])
		return widget.Item{
			Label: "★ " + final.Winner.Name, Detail: fmt.Sprintf("of %d, %s", final.Knockout, final.Played.Format("Jan 2")),
			Do: func() { p.openReplay(final) },
		}
	})
}

func (p *Presence) openReplay(played store.Played) {
	env := p.env
	if played.ReplayBytes == 0 {
		env.Host.Say("Replays are kept only of recent rated matches and finals")
		return
	}
	env.OpenReplay(p.Club.Players.Replay, played.ID, fmt.Sprintf("This is replay %d", played.ID))
}

func (b *boards) Update() tui.Needs {
	if b.tab == championsTab {
		b.presence.listChampions(&b.menu)
	} else {
		b.presence.listBoard(&b.menu, store.Board(b.tab))
	}
	return b.Base.Update()
}

func (b *boards) turnTo(tab int) {
	b.tab = (tab + len(boardNames())) % len(boardNames())
	b.menu.Cursor = 0
}

func (b *boards) Handle(e terminal.Event) {
	switch {
	case e.Is(terminal.Esc, "q"):
		b.Env.Host.Pop()
	case e.Is(terminal.Tab, terminal.Right, "l"):
		b.turnTo(b.tab + 1)
	case e.Is(terminal.Backtab, terminal.Left, "h"):
		b.turnTo(b.tab - 1)
	default:
		b.menu.Handle(e)
	}
}

func (b *boards) Draw(s *widget.Surface, area canvas.Rect) {
	const width = 52
	area = area.Centered(width, max(23, area.H*4/5))
	s.DrawTabs(area, boardNames(), b.tab, b.turnTo)
	s.Fill(area.Row(1), '─', canvas.Style{Ink: canvas.Line})
	if b.menu.Count == 0 {
		s.Center(area.Row(3), "Nobody is on this board yet.", widget.Muted)
	}
	b.menu.Draw(s, area.Below(2))
}

func (b *boards) Hints() []widget.Hint {
	enter := widget.KeyHint(terminal.Enter, "their page")
	if b.tab == championsTab {
		enter.Text = "the final"
	}
	return []widget.Hint{{Label: "←→", Text: "boards", Key: terminal.Tab}, widget.KeyHint(terminal.Esc, "back"), enter}
}
