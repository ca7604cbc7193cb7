package contest

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/replay"
)

// Game is one match of a series. Each pair in it is in the order of the contest's players, whichever sides they had.
type Game struct {
	Number  int // from 0
	Winner  int
	Points  [2]int
	Ticks   engine.Ticks
	Reports [2]Report
	Replay  *replay.Replay // of the first game only
}

// Play runs some games in lockstep, on every core. Each seed is played twice, with the sides swapped. It calls
// played with each game as it ends, one call at a time.
func (c Contest) Play(ctx context.Context, games int, seed uint64, played func(Game)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var mu sync.Mutex
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for number := int(next.Add(1)) - 1; number < games && ctx.Err() == nil; number = int(next.Add(1)) - 1 {
				game, err := c.playOne(ctx, number, seed+uint64(number/2))
				if err != nil {
					stop(err)
				}
				mu.Lock()
				if ctx.Err() == nil {
					played(game)
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (c Contest) playOne(ctx context.Context, number int, seed uint64) (Game, error) {
	config := match.Config{Setup: c.Setup(), Seed: seed}
	swapped := number % 2
	if swapped == 1 { // The court stays the same.
		c.Players[0], c.Players[1] = c.Players[1], c.Players[0]
		config.Rules.ExtraLength = c.Setup().Rules.ExtraLength
	}
	if number == 0 {
		config.Finish = func(match.Outcome) {} // This has it recorded.
	}
	finish, err := c.Seat(&config, Lockstep)
	if err != nil {
		return Game{}, err
	}
	defer context.AfterFunc(ctx, func() { finish() })()
	outcome := match.Run(config)
	reports := finish()
	game := Game{Number: number, Winner: int(outcome.Winner) ^ swapped, Ticks: outcome.Final.Tick, Replay: outcome.Replay}
	for player := range game.Points {
		side := engine.Side(player ^ swapped)
		game.Points[player] = outcome.Final.Score(side)
		game.Reports[player] = reports[side]
	}
	return game, nil
}

// Interval returns the range in which a player's true share of wins lies, with 95% confidence, by Wilson's method.
func Interval(wins, games int) (low, high float64) {
	const z = 1.96
	n := float64(games)
	share := float64(wins) / n
	middle := (share + z*z/(2*n)) / (1 + z*z/n)
	spread := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return max(0, middle-spread), min(1, middle+spread)
}
