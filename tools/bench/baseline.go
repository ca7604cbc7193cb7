//go:build linux

package main

import (
	"errors"
	"io"
	"net"
	"os"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/crypto/ssh"

	"pong/tools/rig"
)

// runBaseline is the least that a program could do: one pixel, sixty times a second.
func runBaseline(args []string) error {
	switch args[0] {
	case "bare":
		tty, err := tcell.NewDevTty()
		if err != nil {
			return err
		}
		return bareLoop(tty)
	case "bare-ssh-tcell":
		return bareServer(func(channel ssh.Channel) error { return bareLoop(&channelTty{Channel: channel}) })
	default:
		return bareServer(func(channel ssh.Channel) (err error) {
			for tick := time.Tick(time.Second / 60); err == nil; <-tick {
				_, err = channel.Write(make([]byte, 24))
			}
			return err
		})
	}
}

// bareLoop is two goroutines on a screen whose terminfo entry is tuned for few bytes.
func bareLoop(tty tcell.Tty) error {
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(&quietTty{tty}, &terminfo.Terminfo{
		Name: "bare", SetCursor: "\x1b[%i%p1%d;%p2%dH", AttrOff: "\x1b[m", HideCursor: "$<0>",
	})
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return err
	}
	events := make(chan tcell.Event)
	go screen.ChannelEvents(events, nil)
	cols, rows := screen.Size()
	x, paddle := 0, rows/2
	for tick := time.Tick(time.Second / 60); ; screen.Show() {
		screen.Put(0, paddle, "█", tcell.StyleDefault)
		select {
		case <-tick:
			screen.Put(cols/4+x, 0, " ", tcell.StyleDefault)
			x = (x + 1) % (cols / 2)
			screen.Put(cols/4+x, 0, "▀", tcell.StyleDefault)
		case event := <-events:
			switch event := event.(type) {
			case *tcell.EventKey:
				screen.Put(0, paddle, " ", tcell.StyleDefault)
				paddle ^= 1
				screen.Put(0, paddle, "█", tcell.StyleDefault)
			case *tcell.EventError:
				return event
			}
		}
	}
}

// quietTty drops the empty write that tcell makes after each frame.
type quietTty struct{ tcell.Tty }

func (t *quietTty) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	return t.Tty.Write(p)
}

type channelTty struct{ ssh.Channel }

func (*channelTty) Start() error        { return nil }
func (*channelTty) Stop() error         { return nil }
func (*channelTty) Drain() error        { return nil }
func (*channelTty) NotifyResize(func()) {}
func (*channelTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 80, Height: 24}, nil
}

func bareServer(serve func(ssh.Channel) error) error {
	config := &ssh.ServerConfig{NoClientAuth: true}
	config.AddHostKey(rig.NewKey())
	listener, err := net.Listen("tcp", "127.0.0.1:"+os.Getenv("PORT"))
	for err == nil {
		var tcp net.Conn
		tcp, err = listener.Accept()
		if err == nil {
			go func() { _ = errors.Join(bareConnection(tcp, config, serve), tcp.Close()) }()
		}
	}
	return err
}

func bareConnection(tcp net.Conn, config *ssh.ServerConfig, serve func(ssh.Channel) error) error {
	_, channels, requests, err := ssh.NewServerConn(tcp, config)
	if err != nil {
		return err
	}
	go ssh.DiscardRequests(requests)
	offer := <-channels
	if offer == nil {
		return io.EOF
	}
	channel, requests, err := offer.Accept()
	if err != nil {
		return err
	}
	go func() {
		for request := range requests {
			_ = request.Reply(true, nil)
		}
	}()
	return serve(channel)
}
