package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"golang.org/x/crypto/ssh"

	"pong/engine"
	"pong/tui"
	"pong/tui/report"
	"pong/tui/terminal"
)

var errIdle = errors.New("disconnected after no input")

// refusal is an error that is the visitor's to read. Any other is for the log alone.
type refusal struct{ error }

// visit is a session from its command to its exit status.
type visit struct {
	*connection
	device  *device
	env     map[string]string
	hasPTY  bool
	command string
}

func (v *visit) run(ctx context.Context) {
	defer v.device.Close()
	err, status := v.dispatch(ctx), uint32(1)
	_, refused := errors.AsType[refusal](err)
	switch {
	case err == nil, errors.Is(err, tui.ErrInterrupted):
		status = 0
	case errors.Is(err, terminal.ErrGone), errors.Is(err, net.ErrClosed):
	case refused, errors.Is(err, errIdle), errors.Is(err, errFlood):
		v.print(v.device.Stderr(), "pong: "+err.Error())
	case errors.Is(err, context.Cause(ctx)): // the server is stopping, through no fault of theirs
		status = 0
		v.print(v.device.Stderr(), "pong: "+err.Error())
	default:
		v.Log.Error("visit failed", "address", v.conn.RemoteAddr(), "error", err)
		v.print(v.device.Stderr(), "pong: something went wrong on the server")
	}
	_, _ = v.device.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{status}))
}

// print writes lines outside the game. With a PTY there is one stream, and the client's terminal is raw.
func (v *visit) print(to io.Writer, lines ...string) {
	newline := "\n"
	if v.hasPTY {
		to, newline = v.device.Channel, "\r\n"
	}
	_, _ = io.WriteString(to, strings.Join(lines, newline)+newline)
}

// dispatch matches the command against a fixed list. It is never run, nor taken for a path.
func (v *visit) dispatch(ctx context.Context) error {
	name, argument, _ := strings.Cut(strings.ToLower(strings.TrimSpace(v.command)), " ")
	start := map[string]tui.Start{
		"": tui.Home, "quick": tui.Quick, "join": tui.Join(argument), "daily": tui.Daily,
		"cpu": tui.Play(engine.Classic, 1), "duel": tui.Play(engine.Classic, 2), "demo": tui.Play(engine.Classic, 0),
		"solo": tui.Play(engine.Solo, 1), "arcade": tui.Play(engine.Arcade, 1), "party": tui.Play(engine.Party, 1),
	}[name]
	switch {
	case v.Players == nil && name != "":
		return refusal{errors.New("a hosted game takes no command")}
	case name == "leaderboard":
		standings, err := community{connection: v.connection}.Leaderboard()
		if err == nil {
			v.print(v.device.Channel, report.Leaderboard(standings)...)
		}
		return err
	case start == nil || (name == "join") != (argument != ""):
		return refusal{errors.New("the commands are quick, join CODE, cpu, duel, solo, arcade, party, daily, demo and leaderboard")}
	case !v.hasPTY:
		return refusal{errors.New("the game needs a terminal: connect with ssh -t")}
	}
	return v.play(ctx, start)
}

func (v *visit) play(ctx context.Context, start tui.Start) error {
	profile, err := terminal.Detect(func(name string) string { return v.env[name] })
	if err != nil {
		return refusal{err}
	}
	mailbox := tui.NewMailbox()
	link := newLink(v.conn, &v.Limits, &v.pace, mailbox.Wake)
	v.device.link = link
	v.spawn(func() { link.watch(ctx) })

	player, who := v.identify(mailbox)
	visitor := v.Lobby.Enter(who, link, mailbox.Wake)
	defer visitor.Drop()
	player.Link, player.Online = link, &tui.Online{Visitor: visitor}
	if v.Players != nil {
		player.Online.Community = community{v.connection, who.Account}
	} else if visitor.Table() == nil {
		if err := visitor.Join(v.Room); err != nil {
			return refusal{fmt.Errorf("the game is over: %w", err)}
		}
	}

	term, err := terminal.Open(v.device, profile, terminal.Size{Cols: largestCols, Rows: largestRows})
	if err != nil {
		return err
	}
	log := v.Log.With("name", who.Name, "key", who.Account, "address", v.conn.RemoteAddr())
	log.Info("joined")
	err = tui.Run(ctx, term, player, start)
	log.Info("left", "reason", err)
	if err == nil || errors.Is(err, tui.ErrInterrupted) || errors.Is(err, errIdle) {
		visitor.Leave() // they chose to go, so no seat is held
	}
	return err
}
