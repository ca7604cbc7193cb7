package replay

import (
	"bytes"
	"compress/gzip"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/tour"
)

// record plays CPUs for at most the given time, and returns the file and the true frames.
func record(tb testing.TB, mode engine.Mode, length engine.Ticks) ([]byte, []engine.Snapshot) {
	tb.Helper()
	rules := mode.Rules(engine.Tuning{BallSpeed: 1, PaddleSize: 1, WinScore: 21})
	s := engine.New(rules, 3)
	recorder := NewRecorder(NewHeader(&rules, [4]string{"LEFT\x1b[2J", "RIGHT"}))
	var players [engine.Sides]*cpu.Player
	for side := range engine.Sides {
		players[side] = cpu.New(side, cpu.Normal.Style(), 1, 3)
	}
	var truth []engine.Snapshot
	for s.Tick <= length && s.Phase != engine.Over {
		if s.Tick%Interval == 0 {
			recorder.Add(s.Snapshot)
			truth = append(truth, s.Snapshot)
		}
		var in engine.Inputs
		for side, p := range players {
			in[side] = p.Input(&s)
		}
		s.Step(&in)
	}
	r, err := recorder.Replay()
	if err != nil {
		tb.Fatal(err)
	}
	file, err := r.Encode()
	if err != nil {
		tb.Fatal(err)
	}
	return file, truth
}

func mustRead(tb testing.TB, file []byte) *Replay {
	tb.Helper()
	r, err := Read(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func TestThreeMinutesPlayBackFaithfullyFromUnder100KB(t *testing.T) {
	for _, mode := range engine.Modes() {
		file, truth := record(t, mode, 180*engine.Second)
		t.Logf("%s: %d bytes for %d s", mode, len(file), len(truth)/60)
		if len(file) > 100_000 {
			t.Errorf("%s is too large", mode)
		}
		r := mustRead(t, file)
		if r.Names[0] != "LEFT[2J" {
			t.Errorf("name %q", r.Names[0])
		}
		for i := len(truth) - 1; i >= 0; i -= 7 {
			got, want := r.At(truth[i].Tick), truth[i]
			same := got.Tick == want.Tick && got.Phase == want.Phase && got.Pickup.Power == want.Pickup.Power &&
				got.Balls[1].Live == want.Balls[1].Live && got.Balls[0].Pos.Sub(want.Balls[0].Pos).Len() < 0.001
			for side, p := range want.Paddles {
				q := got.Paddles[side]
				same = same && math.Abs(p.Pos-q.Pos) < 0.001 && p.Conceded == q.Conceded && p.Powers == q.Powers
			}
			if !same {
				t.Fatalf("%s frame %d:\n%+v\nwant\n%+v", mode, i, got, want)
			}
		}
	}
}

func TestBestKeepsOnlyTheLongestRally(t *testing.T) {
	file, truth := record(t, engine.Classic, 120*engine.Second)
	best, err := mustRead(t, file).Best()
	if want := truth[len(truth)-1].LongestRally; err != nil || len(best.Rallies) != 1 || best.Rallies[0].Returns != want {
		t.Errorf("rallies %+v, want one of %d returns (%v)", best.Rallies, want, err)
	}
}

func TestFormat1SampleStillOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.pongreplay")
	if err != nil {
		t.Fatal(err)
	}
	r := mustRead(t, file)
	end, middle := r.At(r.Length()), r.At(20*engine.Second)
	got := []any{r.Names[1], len(r.Rallies), end.Score(engine.Left), end.Score(engine.Right), end.LongestRally,
		middle.Balls[0].Pos, middle.Paddles[engine.Right].Pos, middle.Pickup.Power}
	want := []any{"RIGHT", 3, 1, 1, 10, engine.Vec{X: -0.61865234375, Y: 0.17626953125}, 0.2392578125, engine.SlowBall}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("got %#v\nwant %#v", got, want)
		}
	}
}

func TestEveryCourtIsRecordedWithWhatBrokeOnIt(t *testing.T) {
	for _, opponent := range tour.Opponents() {
		rules := opponent.Rules(engine.Standard())
		recorder := NewRecorder(NewHeader(&rules, [4]string{}))
		want := engine.Snapshot{Touch: engine.Touch{Thing: 63, At: 99}, Broken: 1<<63 | 1<<31 | 5}
		recorder.Add(engine.Snapshot{Broken: 1 << 30})
		recorder.Add(want)
		recorded, _ := recorder.Replay()
		file, _ := recorded.Encode()
		r := mustRead(t, file)
		if got, drawn := r.At(Interval), r.Rules(); got != want || !slices.Equal(drawn.Things(), rules.Things()) {
			t.Errorf("%s: %+v on %+v", opponent.Name, got, drawn.Court)
		}
	}
}

func TestWhatOnlyALaterPongKnowsIsSkipped(t *testing.T) {
	header := strings.Replace(goodHeader, "{", `{"weather":"fog","scoring":9,"things":[{"kind":"magnet","pos":[0,0.2],"half":[0.1,0.1],"gauss":3}],`, 1)
	const field300, rallyOf7 = "\xac\x02\x10", "\x03\x0e"
	r := mustRead(t, pack(header+"\x02"+field300+rallyOf7))
	if rules := r.Rules(); r.At(0).Rally != 7 || rules.Things()[0].Pos.Y != 0.2 || rules.Scoring != engine.Lives {
		t.Errorf("%+v under %+v", r.At(0), rules)
	}
}

func pack(body string) []byte {
	file := bytes.NewBufferString(magic + "\x01")
	w := gzip.NewWriter(file)
	_, _ = w.Write([]byte(body))
	_ = w.Close()
	return file.Bytes()
}

const goodHeader = `{"width":1,"goals":[true,true,false,false],"lives":1,"paddle_thickness":0.1,"paddle_inset":0.1,"ball_radius":0.1}` + "\n"

func TestBadFilesNameTheirFault(t *testing.T) {
	good, _ := record(t, engine.Classic, 10*engine.Second)
	flipped := bytes.Clone(good)
	flipped[len(good)-6] ^= 1
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":      {nil, "not a pong replay"},
		"foreign":    {[]byte("GIF89a and so on"), "not a pong replay"},
		"newer":      {[]byte(magic + "\x03"), "upgrade"},
		"truncated":  {good[:len(good)/2], "cut short"},
		"bit flip":   {flipped, "damaged"},
		"bomb":       {pack(strings.Repeat("\x00", 20<<20)), "over the limit"},
		"too long":   {pack(goodHeader + strings.Repeat("\x00", maxFrames+1)), "over the limit"},
		"vast court": {pack(`{"width":1e9}` + "\n\x00"), "damaged"},
		"vast thing": {pack(strings.Replace(goodHeader, "{", `{"things":[{"half":[1e9,1]}],`, 1) + "\x00"), "damaged"},
		"no frames":  {pack(goodHeader), "damaged"},
	} {
		if _, err := Read(bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	good, _ := record(f, engine.Arcade, 3*engine.Second)
	f.Add(good)
	f.Add(mustRead(f, good).frames)
	f.Fuzz(func(t *testing.T, data []byte) {
		// As a whole file, and as frames inside a valid one, which a checksum would otherwise guard.
		for _, file := range [][]byte{data, pack(goodHeader + string(data))} {
			r, err := Read(bytes.NewReader(file))
			if err != nil {
				continue
			}
			if s := r.At(r.Length()/2 + 1); s.Phase > engine.Over || s.Pickup.Power >= engine.Powers {
				t.Fatalf("out of range: %+v", s)
			}
			if _, err := r.Best(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkSeek(b *testing.B) {
	file, _ := record(b, engine.Arcade, 180*engine.Second)
	r, at := mustRead(b, file), engine.Ticks(0)
	for b.Loop() {
		at = (at + 7919) % r.Length()
		r.At(at)
	}
}
