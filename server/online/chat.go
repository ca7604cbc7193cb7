package online

import (
	"slices"

	"pong/server/lobby"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// chatLine is the line that a player types chat on.
type chatLine struct {
	presence *Presence
	field    *widget.Field // nil unless they are typing
}

func (c *chatLine) isOpen() bool { return c.field != nil }

// handle reports whether the event was for the chat. While a line is being typed, every key is.
func (c *chatLine) handle(e terminal.Event) bool {
	switch {
	case !c.isOpen():
		if e.Is("t") {
			c.field = &widget.Field{Width: lobby.ChatWidth}
		}
		return c.isOpen()
	case e.Is(terminal.Esc):
		c.field = nil
	case e.Is(terminal.Enter):
		if err := c.presence.Visitor.Tell(c.field.Text(), c.presence.MessageLimit); err != nil {
			c.presence.env.Host.Say(err.Error())
		} else {
			c.field = nil
		}
	default:
		c.field.Handle(e)
	}
	return true
}

func (c *chatLine) draw(s *widget.Surface, row canvas.Rect) {
	if c.isOpen() {
		row = s.Text(row, "Say: ", widget.Heading)
		s.Text(row, c.field.Shown(row.W), widget.Strong)
	}
}

func (c *chatLine) hints() []widget.Hint {
	return []widget.Hint{widget.KeyHint(terminal.Enter, "send"), widget.KeyHint(terminal.Esc, "cancel")}
}

func (p *Presence) isMuted(id string) bool { return slices.Contains(p.Muted, id) }

func (p *Presence) unmuted(chat lobby.Chat) lobby.Chat {
	if len(p.Muted) == 0 {
		return chat
	}
	return slices.DeleteFunc(slices.Clone(chat), func(line lobby.ChatLine) bool { return p.isMuted(line.From) })
}

// muteItem stores the choice if it is about an account. A guest's name does not outlast their visit.
func (p *Presence) muteItem(id string, then func()) widget.Item {
	wasMuted := p.isMuted(id)
	item := widget.Item{Label: "Mute their chat and challenges", Key: "m"}
	if wasMuted {
		item.Label = "Unmute them"
	}
	item.Do = func() {
		then()
		p.Muted = slices.DeleteFunc(p.Muted, func(other string) bool { return other == id })
		if !wasMuted {
			p.Muted = append(p.Muted, id)
		}
		if p.Club != nil && p.Club.Players.Card(id).Name != "" {
			p.env.Host.Async(func() func() {
				p.env.Mailbox.WarnIf("it lasts only for this visit", p.Club.Account.SetMuted(id, !wasMuted))
				return nil
			})
		}
	}
	return item
}

// askWhomToMute is for a watcher, who has no list of people.
func (p *Presence) askWhomToMute(chat lobby.Chat) {
	d := &widget.Dialog{Title: "MUTE"}
	listed := []string{p.Visitor.ID()}
	for _, line := range slices.Backward(p.unmuted(chat)) {
		if !slices.Contains(listed, line.From) {
			listed = append(listed, line.From)
			d.AddItem(line.Name, "", p.muteItem(line.From, d.Close).Do)
		}
	}
	d.AddItem("Nobody", terminal.Esc, d.Close)
	p.env.Host.OpenDialog(d)
}
