package bot

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pong/engine"
	"pong/engine/tour"
)

func FuzzAnswer(f *testing.F) {
	for _, line := range []string{`{}`, `{"move":-7}`, ` {"target":0.2,"smash":true}` + "\r\n", `null`, `{} {}`, `{"move":"up"}`} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		if input, err := parseAnswer(line); err == nil && (!json.Valid([]byte(strings.TrimSpace(string(line)))) || input.Move*input.Move > 1) {
			t.Errorf("%q gave %+v", line, input)
		}
		if shown := quoted(line); strings.ContainsAny(shown, "\x1b\r\n") || len(shown) > 1000 {
			t.Errorf("%q is quoted as %q", line, shown)
		}
	})
}

func TestBotOnTheRightSeesItselfOnTheLeft(t *testing.T) {
	s := engine.New(tour.Find("sniper").Rules(engine.Standard()), 1)
	s.Balls[0].Pos = engine.Vec{X: 0.5, Y: 0.1}
	s.Balls[0].Vel = engine.Vec{X: 1, Y: -0.25}
	s.Paddles[engine.Right] = engine.Paddle{Pos: 0.3, Conceded: 2, Charge: 4}
	got, _ := json.Marshal(newQuestion(&s, engine.Right))
	want := `{"time":0,"phase":"serve","ball":{"x":-0.5,"y":0.1,"vx":-1,"vy":-0.25},"you":0.3,"them":0,"score":[0,2],"charge":4,` +
		`"things":[{"x":0.1,"y":0},{"x":-0.1,"y":0}]}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLateAnswerRepeatsTheLastAndSilenceForfeitsAtFiveSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		questions, toBot := io.Pipe()
		fromBot, answers := io.Pipe()
		defer answers.Close()
		s := engine.New(engine.Classic.Rules(engine.Standard()), 1)
		s.Tick = turn - 1
		seat := NewLive(NewConn(toBot, fromBot, s.Rules, engine.Left, 1)).Playing(engine.Left)
		lines := bufio.NewScanner(questions)
		next := func() engine.Input {
			synctest.Wait()
			return seat.Input(&s)
		}
		lines.Scan()
		next()
		lines.Scan()
		_, _ = io.WriteString(answers, `{"move":1}`+"\n")
		next()
		lines.Scan()
		time.Sleep(4900 * time.Millisecond)
		if input := next(); input.Move != 1 || seat.Fault() != nil {
			t.Errorf("while it thinks: %+v, %v", input, seat.Fault())
		}
		time.Sleep(200 * time.Millisecond)
		if fault := seat.Fault(); fault == nil || !strings.Contains(fault.Error(), "silent for 5s") {
			t.Errorf("the fault is %v", fault)
		}
	})
}
