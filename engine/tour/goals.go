package tour

import (
	"fmt"
	"math"

	"pong/engine"
)

// Feat is something that is counted through a match, for the player on the left.
type Feat uint8

// The feats. A point is put down to the last shot of its rally.
const (
	Conceded Feat = iota
	SecondsPlayed
	LongestRally
	PointsInARow
	QuickPoints // within three returns
	BankPoints
	SmashPoints
	SpinPoints
	BumperHits
	BricksBroken
	PortalTrips

	featCount
)

// Goal is a count to reach, or for Conceded and SecondsPlayed not to pass.
type Goal struct {
	Feat  Feat
	Count int
}

// IsLimit reports whether the goal is met until the count is passed.
func (g Goal) IsLimit() bool { return g.Feat == Conceded || g.Feat == SecondsPlayed }

// IsMet reports whether the feats so far would earn the goal's star.
func (g Goal) IsMet(feats *Feats) bool {
	if g.IsLimit() {
		return feats.Counts[g.Feat] <= g.Count
	}
	return feats.Counts[g.Feat] >= g.Count
}

func (g Goal) String() string {
	if g == (Goal{Conceded, 0}) {
		return "Let in nothing"
	}
	return fmt.Sprintf([featCount]string{
		Conceded:      "Let in at most %d",
		SecondsPlayed: "Win in %d s of play",
		LongestRally:  "Play a rally of %d",
		PointsInARow:  "Score %d in a row",
		QuickPoints:   "Score %d in 3 returns",
		BankPoints:    "Score %d off a wall",
		SmashPoints:   "Score %d by smashing",
		SpinPoints:    "Score %d with spin",
		BumperHits:    "Hit %d bumpers",
		BricksBroken:  "Break %d bricks",
		PortalTrips:   "Hit %d into a portal",
	}[g.Feat], g.Count)
}

// Feats counts them. The zero value is ready for a new match.
type Feats struct {
	Counts [featCount]int

	run  int // points in a row, up to now
	shot shot
}

// shot is the ball's flight since the last return.
type shot struct {
	rally                   int
	isMine, isSmash, isSpun bool
	isBanked                bool
}

// Observe must see the state after every step.
func (f *Feats) Observe(s *engine.State) {
	f.Counts[Conceded] = s.Paddles[engine.Left].Conceded
	f.Counts[SecondsPlayed] = int(s.InPlay / engine.Second)
	f.Counts[LongestRally] = s.LongestRally
	switch {
	case s.Phase == engine.Rally:
		f.followBall(s)
	case s.Phase == engine.Point && s.PhaseAt == s.Tick:
		f.countPoint(s.Miss.Side == engine.Right)
	}
}

func (f *Feats) followBall(s *engine.State) {
	const clearSpin, atWall = 0.3, 0.01
	ball := &s.Balls[0]
	if s.Rally != f.shot.rally {
		f.shot = shot{rally: s.Rally, isMine: ball.HitBy == engine.Left, isSmash: ball.Smashed, isSpun: math.Abs(ball.Spin) > clearSpin}
	}
	if math.Abs(ball.Pos.Y) > 0.5-s.Rules.BallRadius-atWall {
		f.shot.isBanked = true
	}
	if s.Touch.At == s.Tick && f.shot.isMine {
		kind := s.Rules.Court.Things[s.Touch.Thing].Kind
		f.add(BumperHits, kind == engine.Bumper)
		f.add(BricksBroken, kind == engine.Brick)
		f.add(PortalTrips, kind == engine.Portal)
	}
}

func (f *Feats) countPoint(won bool) {
	last := f.shot
	f.shot = shot{}
	if !won {
		f.run = 0
		return
	}
	f.run++
	f.Counts[PointsInARow] = max(f.Counts[PointsInARow], f.run)
	f.add(QuickPoints, last.rally <= 3)
	f.add(BankPoints, last.isMine && last.isBanked)
	f.add(SmashPoints, last.isMine && last.isSmash)
	f.add(SpinPoints, last.isMine && last.isSpun)
}

func (f *Feats) add(feat Feat, happened bool) {
	if happened {
		f.Counts[feat]++
	}
}
