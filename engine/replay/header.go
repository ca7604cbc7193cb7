package replay

import (
	"math"
	"slices"
	"time"

	"pong/engine"
)

// Header says who played, and gives the shape of the court so that it can be drawn without the rules.
type Header struct {
	Played time.Time            `json:"played"`
	Names  [engine.Sides]string `json:"names"`

	Width           float64            `json:"width"`
	Goals           [engine.Sides]bool `json:"goals"`
	Lives           int                `json:"lives"`
	Scoring         engine.Scoring     `json:"scoring"`
	PaddleThickness float64            `json:"paddle_thickness"`
	PaddleInset     float64            `json:"paddle_inset"`
	BallRadius      float64            `json:"ball_radius"`
	Smash           bool               `json:"smash"`
	Teams           bool               `json:"teams,omitempty"`
	TimeLimit       engine.Ticks       `json:"time_limit,omitempty"`
	WinTime         engine.Ticks       `json:"win_time,omitempty"`
	Things          []Thing            `json:"things,omitempty"`
}

// Thing is an engine.Thing in a file. Its kind is a name, so that a reader can tell one that it does not know.
type Thing struct {
	Kind   string       `json:"kind"`
	Pos    pair         `json:"pos"`
	Half   pair         `json:"half"`
	Swing  pair         `json:"swing,omitzero"`
	Period engine.Ticks `json:"period,omitempty"`
	Exit   pair         `json:"exit,omitzero"`
	Pull   float64      `json:"pull,omitempty"`
}

// NewThing describes a thing.
func NewThing(t engine.Thing) Thing {
	return Thing{kindNames()[t.Kind], pairOf(t.Pos), pairOf(t.Half), pairOf(t.Swing), t.Period, pairOf(t.Exit), t.Pull}
}

type pair [2]float64

func pairOf(v engine.Vec) pair { return pair{v.X, v.Y} }
func (p pair) vec() engine.Vec { return engine.Vec{X: p[0], Y: p[1]} }

func kindNames() []string {
	return []string{
		engine.Bumper: "bumper", engine.Brick: "brick", engine.Gate: "gate",
		engine.Portal: "portal", engine.Field: "field", engine.Target: "target",
	}
}

// NewHeader describes a match that starts now.
func NewHeader(r *engine.Rules, names [engine.Sides]string) Header {
	h := Header{
		Played: time.Now().Truncate(time.Second), Names: names,
		Width: r.Width, Goals: r.Goals, Lives: r.Lives, Scoring: r.Scoring, TimeLimit: r.TimeLimit, WinTime: r.WinTime,
		PaddleThickness: r.PaddleThickness, PaddleInset: r.PaddleInset, BallRadius: r.BallRadius, Smash: r.Smash, Teams: r.Teams,
	}
	for _, t := range r.Things() {
		h.Things = append(h.Things, NewThing(t))
	}
	return h
}

// Rules returns as much of the rules as it takes to draw the match. A thing that only a later pong knows is shown as a plain bar.
func (h *Header) Rules() engine.Rules {
	r := engine.Rules{
		Width: h.Width, Goals: h.Goals, Lives: h.Lives, Scoring: h.Scoring, TimeLimit: h.TimeLimit, WinTime: h.WinTime,
		PaddleThickness: h.PaddleThickness, PaddleInset: h.PaddleInset, BallRadius: h.BallRadius, Smash: h.Smash, Teams: h.Teams,
	}
	if r.Scoring > engine.Clearing { // Every way of scoring comes down to lives.
		r.Scoring = engine.Lives
	}
	if len(h.Things) > 0 {
		r.Court = &engine.Court{}
	}
	for _, t := range h.Things {
		kind := engine.Gate
		if known := slices.Index(kindNames(), t.Kind); known >= 0 {
			kind = engine.Kind(known)
		}
		r.Court.Things = append(r.Court.Things, engine.Thing{
			Kind: kind, Pos: t.Pos.vec(), Half: t.Half.vec(), Swing: t.Swing.vec(), Period: t.Period, Exit: t.Exit.vec(), Pull: t.Pull,
		})
	}
	return r
}

func (h *Header) isPlausible() bool {
	small := func(length float64) bool { return length > 0 && length <= 0.2 }
	return h.Width >= 1 && h.Width <= 2 && h.Lives >= 1 && h.Lives <= maxLives && slices.Contains(h.Goals[:], true) &&
		small(h.PaddleThickness) && small(h.PaddleInset) && small(h.BallRadius) &&
		len(h.Things) <= engine.MaxThings && !slices.ContainsFunc(h.Things, Thing.isAbsurd)
}

func (t Thing) isAbsurd() bool {
	isFar := func(p pair) bool { return max(math.Abs(p[0]), math.Abs(p[1])) > 1 }
	return slices.ContainsFunc([]pair{t.Pos, t.Half, t.Swing, t.Exit}, isFar) || min(t.Half[0], t.Half[1]) <= 0 || t.Period < 0
}
