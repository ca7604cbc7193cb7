// Package bot lets another program play a paddle, through lines of JSON. docs/bots.md has the protocol.
package bot

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"strings"

	"pong/engine"
	"pong/engine/replay"
)

const (
	version = 1
	// turn is the time from one question to the next.
	turn = engine.Second / 60
)

// Rules returns the rules as they are when a bot plays. Two programs would never miss an ordinary ball, so this one
// goes on speeding up, and chance turns each return a little.
func Rules(rules engine.Rules) engine.Rules {
	rules.MaxSpeed = 12
	rules.Scatter = 10 * engine.Degree
	return rules
}

type greeting struct {
	Protocol int    `json:"protocol"`
	Seed     uint32 `json:"seed"`
	Rules    rules  `json:"rules"`
}

type rules struct {
	Points       int            `json:"points"`
	WallY        float64        `json:"wall_y"`
	PaddleX      float64        `json:"paddle_x"`
	Reach        float64        `json:"reach"`
	PaddleSpeed  float64        `json:"paddle_speed"`
	BallRadius   float64        `json:"ball_radius"`
	MaxAngle     float64        `json:"max_angle"`
	Scatter      float64        `json:"scatter"`
	SpeedUp      float64        `json:"speed_up"`
	MaxSpeed     float64        `json:"max_speed"`
	Spin         bool           `json:"spin"`
	Smash        bool           `json:"smash"`
	Things       []replay.Thing `json:"things,omitempty"`
	TurnsASecond int            `json:"turns_per_second"`
}

// newGreeting gives the lengths that a ball's centre goes by, so that a bot need not add up radii.
func newGreeting(r engine.Rules, side engine.Side, seed uint64) greeting {
	g := greeting{Protocol: version, Seed: uint32(seed), Rules: rules{
		Points: r.Lives, WallY: rounded(0.5 - r.BallRadius), PaddleX: rounded(r.Face(side) - r.BallRadius),
		Reach: rounded((r.PaddleLength+r.ExtraLength[side])/2 + r.BallRadius), PaddleSpeed: engine.PaddleSpeed, BallRadius: r.BallRadius,
		MaxAngle: rounded(float64(engine.MaxAim)), Scatter: rounded(float64(r.Scatter)), SpeedUp: engine.SpeedUp, MaxSpeed: r.MaxSpeed,
		Spin: r.Spin, Smash: r.Smash, TurnsASecond: int(engine.Second / turn),
	}}
	for _, t := range r.Things() {
		t.Pos = asSeenBy(side, t.Pos)
		t.Exit = asSeenBy(side, t.Exit)
		t.Swing = asSeenBy(side, t.Swing)
		g.Rules.Things = append(g.Rules.Things, replay.NewThing(t))
	}
	return g
}

// question is the game as a bot on the left would see it.
type question struct {
	Time   float64  `json:"time"`
	Phase  string   `json:"phase"`
	Ball   ball     `json:"ball"`
	You    float64  `json:"you"`
	Them   float64  `json:"them"`
	Score  [2]int   `json:"score"`
	Charge *int     `json:"charge,omitempty"`
	Things []*point `json:"things,omitempty"`
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type ball struct {
	point
	VX float64 `json:"vx"`
	VY float64 `json:"vy"`
}

func newQuestion(s *engine.State, side engine.Side) question {
	at, speed := asSeenBy(side, s.Balls[0].Pos), asSeenBy(side, s.Balls[0].Vel)
	q := question{
		Time: rounded(s.Tick.Seconds()), Phase: [...]string{"serve", "rally", "point", "over"}[s.Phase], Ball: ball{point(at), speed.X, speed.Y},
		You: rounded(s.Paddles[side].Pos), Them: rounded(s.Paddles[side.Opposite()].Pos), Score: [2]int{s.Score(side), s.Score(side.Opposite())},
	}
	if s.Rules.Smash {
		q.Charge = new(s.Paddles[side].Charge)
	}
	for i, t := range s.Rules.Things() {
		q.Things = append(q.Things, nil)
		if !s.Broken.Has(i) {
			q.Things[i] = new(point(asSeenBy(side, t.At(s.Tick))))
		}
	}
	return q
}

func asSeenBy(side engine.Side, v engine.Vec) engine.Vec {
	along, out := side.Split(v)
	return engine.Vec{X: rounded(-out), Y: rounded(along)}
}

// rounded keeps lines short. Adding zero turns -0 into 0.
func rounded(x float64) float64 { return math.Round(x*1e5)/1e5 + 0 }

// parseAnswer refuses a key that it does not know, since a misspelt one would leave its author wondering.
func parseAnswer(line []byte) (engine.Input, error) {
	var answer *struct {
		Move   float64  `json:"move"`
		Target *float64 `json:"target"`
		Smash  bool     `json:"smash"`
	}
	err := json.Unmarshal(line, &answer, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))
	if err != nil || answer == nil {
		return engine.Input{}, mistakeIn(err)
	}
	if answer.Target != nil {
		return engine.Input{Follow: true, Target: *answer.Target, Smash: answer.Smash}, nil
	}
	return engine.Input{Move: max(-1, min(1, answer.Move)), Smash: answer.Smash}, nil
}

// mistakeIn says what is wrong with an answer, in a bot author's terms.
func mistakeIn(err error) error {
	if errors.Is(err, jsontext.ErrDuplicateName) {
		return errors.New("a key is given twice")
	}
	if _, isMalformed := errors.AsType[*jsontext.SyntacticError](err); isMalformed {
		return errors.New("that is not one JSON value")
	}
	if wrong, isWrong := errors.AsType[*json.SemanticError](err); isWrong {
		switch key := strings.ToLower(wrong.JSONPointer.LastToken()); key {
		case "move", "target":
			return fmt.Errorf("%q must be a number", key)
		case "smash":
			return fmt.Errorf("%q must be true or false", key)
		}
	}
	return errors.New(`an answer is a JSON object, with at most "move", "target" and "smash"`)
}
