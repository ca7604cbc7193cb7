package steer

import (
	"math"
	"testing"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/tools/script"
)

const length = 0.2

var systems = map[string]Repeat{
	"X11":     {660 * time.Millisecond, time.Second / 25},
	"GNOME":   {500 * time.Millisecond, time.Second / 33},
	"macOS":   {500 * time.Millisecond, time.Second / 12},
	"Windows": {500 * time.Millisecond, time.Second / 30},
}

// keyboard models a terminal without releases: a press, then the system's auto-repeat.
type keyboard struct {
	system  Repeat
	paddle  Controls
	learned Repeat
	now     time.Time
	down    Direction
	nextAt  time.Time
}

// step passes one tick with the given key down, and returns the paddle's speed.
func (k *keyboard) step(down Direction) float64 {
	k.now = k.now.Add(engine.Ticks(1).Duration())
	switch {
	case down == Still:
	case down != k.down:
		k.paddle.Press(k.now, down, length, &k.learned)
		k.nextAt = k.now.Add(k.system.Delay)
	case !k.now.Before(k.nextAt):
		k.paddle.Press(k.now, down, length, &k.learned)
		k.nextAt = k.nextAt.Add(k.system.Interval)
	}
	k.down = down
	in, _ := k.paddle.Input(k.now)
	return in.Move
}

// keep holds a key, or none, for a time. It returns the distance moved and the lowest speed.
func (k *keyboard) keep(down Direction, d time.Duration) (distance, slowest float64) {
	slowest = math.Inf(1)
	for range engine.TicksIn(d) {
		speed := k.step(down)
		distance += speed * engine.PaddleSpeed * engine.Ticks(1).Seconds()
		slowest = min(slowest, math.Abs(speed))
	}
	return distance, slowest
}

func (k *keyboard) tap(times int, gap time.Duration) (distance float64) {
	for range times {
		down, _ := k.keep(Forward, gap/2)
		up, _ := k.keep(Still, gap/2)
		distance += down + up
	}
	rest, _ := k.keep(Still, 2*time.Second)
	return distance + rest
}

func TestTapsAndHoldsOnEachSystem(t *testing.T) {
	for name, system := range systems {
		k := &keyboard{system: system}
		for _, when := range []string{"at first", "once learned"} {
			one := k.tap(1, 100*time.Millisecond)
			if one < length/2 || one > 0.75*length {
				t.Errorf("%s %s: a tap moves %.2f lengths", name, when, one/length)
			}
			if four := k.tap(4, 140*time.Millisecond); four < 3*one {
				t.Errorf("%s %s: four quick taps move as far as %.1f", name, when, four/one)
			}
			if _, slowest := k.keep(Back, system.Delay+system.Interval); slowest == 0 {
				t.Errorf("%s %s: a held key stops dead", name, when)
			}
			if _, slowest := k.keep(Back, time.Second); slowest != 1 {
				t.Errorf("%s %s: a repeating key slows to %v", name, when, slowest)
			}
			k.keep(Still, 2*system.Interval)
			if after, _ := k.keep(Still, 2*time.Second); after != 0 {
				t.Errorf("%s %s: still moving two intervals after release", name, when)
			}
		}
		if (k.learned.Delay-system.Delay).Abs() > 10*time.Millisecond || (k.learned.Interval-system.Interval).Abs() > 5*time.Millisecond {
			t.Errorf("%s: learned %+v", name, k.learned)
		}
	}
}

func TestTapsInOnePacketAddUp(t *testing.T) {
	k := &keyboard{}
	for range 3 {
		k.paddle.Press(k.now, Forward, length, &k.learned)
	}
	if distance, _ := k.keep(Still, time.Second); distance < 1.5*length {
		t.Errorf("moved %.2f lengths", distance/length)
	}
}

func TestNewestHeldKeyWinsAndTheLastDeviceUsedWins(t *testing.T) {
	var p Controls
	for i, step := range []struct {
		do   func()
		want engine.Input
	}{
		{func() { p.KeyDown(1, Back) }, engine.Input{Move: -1}},
		{func() { p.KeyDown(2, Forward) }, engine.Input{Move: 1}},
		{func() { p.KeyDown(1, Back) }, engine.Input{Move: 1}}, // a repeat is not a new press
		{func() { p.KeyUp(2) }, engine.Input{Move: -1}},
		{func() { p.Point(0.25) }, engine.Input{Follow: true, Target: 0.25}},
		{func() { p.Glide(Forward) }, engine.Input{Move: 1}},
		{p.StopGliding, engine.Input{}},
	} {
		step.do()
		if got, _ := p.Input(time.Time{}); got != step.want {
			t.Errorf("step %d: got %+v", i, got)
		}
	}
}

// returnRate plays the script against the normal CPU, and gives the share of balls that it returns.
func returnRate(speed func(key Direction, tick engine.Ticks) float64) float64 {
	returns, misses := 0, 0
	for seed := range uint64(40) {
		s := engine.New(engine.Classic.Rules(engine.Standard()), seed)
		person := script.New(engine.Left, seed)
		opponent := cpu.New(engine.Right, cpu.Normal.Style(), 1, seed)
		for s.Phase != engine.Over {
			s.Step(&engine.Inputs{{Move: speed(Direction(person.Key(&s)), s.Tick)}, opponent.Input(&s)})
		}
		returns += s.Paddles[engine.Left].Returns
		misses += s.Paddles[engine.Left].Conceded
	}
	return float64(returns) / float64(returns+misses)
}

func TestScriptMakesMostOfItsReturnsWithoutReleases(t *testing.T) {
	exact := returnRate(func(key Direction, _ engine.Ticks) float64 { return float64(key) })
	t.Logf("with releases it returns %.0f%% of balls", 100*exact)
	for name, system := range systems {
		k := &keyboard{system: system}
		holding := returnRate(func(key Direction, _ engine.Ticks) float64 { return k.step(key) }) / exact

		k = &keyboard{system: system}
		var wanted Direction
		var since engine.Ticks
		tapping := returnRate(func(key Direction, tick engine.Ticks) float64 {
			if key != wanted {
				wanted = key
				since = tick
			}
			if period := engine.Second / 6; (tick-since)%period > period/2 {
				key = Still
			}
			return k.step(key)
		}) / exact

		t.Logf("%s: %.0f%% as many when holding keys, %.0f%% when tapping six times a second", name, 100*holding, 100*tapping)
		if holding < 0.85 || tapping < 0.85 {
			t.Error("want at least 85%")
		}
	}
}
