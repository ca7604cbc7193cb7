package tour

import (
	"pong/engine"
	"pong/engine/cpu"
)

var cups = [...]Cup{
	{Name: "Pinball Cup", Lesson: "Your paddle's ends angle the ball."},
	{Name: "Wrecking Cup", Lesson: "A smash ploughs through bricks.", Smash: true},
	{Name: "Weather Cup", Lesson: "Wind and a moving paddle bend it.", Smash: true, Spin: true},
	{Name: "Clockwork Cup", Lesson: "Time your shots to gates and portals.", Smash: true, Spin: true},
}

// Reaction times. A watchful opponent waits to see what the player does after a shot.
const (
	quick    = engine.Second / 6
	usual    = engine.Second / 4
	slow     = engine.Second / 3
	watchful = engine.Second * 9 / 20
)

// opponents is in the order of play. calibration_test.go holds each to a win rate against a script.
var opponents = [len(cups) * PerCup]Opponent{
	{
		Name: "Puppy", Portrait: puppyFace, Court: backYard, Goals: [2]Goal{{BankPoints, 3}, {LongestRally, 10}},
		Says:   "Ball! Ball! I'll go wherever it goes!",
		Beaten: "Again! Throw it again!",
		Hint:   "It runs after the ball, not ahead of it. Bounce a steep one off a wall.",
		Style:  cpu.Style{TopSpeed: 0.42, Misread: 0.02},
	},
	{
		Name: "Sleepyhead", Portrait: sleepyheadFace, Court: pillows, Goals: [2]Goal{{QuickPoints, 4}, {BumperHits, 4}},
		Says:   "Five more minutes... I wake up as a rally goes on.",
		Beaten: "Was that the match? I missed it.",
		Hint:   "It is slowest just after the serve. Send your first return far from it.",
		Style: cpu.Style{
			TopSpeed: 0.8, Reads: true, Reaction: slow, Misread: 0.108, Aim: 0.3,
			WarmUp: 6,
		},
	},
	{
		Name: "Wall", Portrait: wallFace, Court: pillars, Goals: [2]Goal{{LongestRally, 14}, {Conceded, 1}},
		Says:   "I never attack. I only send it back.",
		Beaten: "So that is what a crack feels like.",
		Hint:   "It crumbles in a long rally. Play safe, with the middle of your paddle.",
		Style: cpu.Style{
			TopSpeed: 0.9, Reads: true, Reaction: usual, Misread: 0.09,
			Shots: cpu.Flat, Weakness: cpu.LongRallies, LastMoment: 0,
		},
	},
	{
		Name: "Angler", Portrait: anglerFace, Court: pinball, Goals: [2]Goal{{BumperHits, 6}, {PointsInARow, 4}},
		Says:   "Straight lines bore me. Mind the corners.",
		Beaten: "Hooked on my own line.",
		Hint:   "It expects an angle, and a dead straight ball makes it tremble.",
		Style: cpu.Style{
			TopSpeed: 0.9, Reads: true, Reaction: usual, Misread: 0.068, Aim: 0.6,
			Shots: cpu.Sharp, Weakness: cpu.StraightShots, LastMoment: 0.05,
		},
	},
	{
		Name: "Slugger", Portrait: sluggerFace, Court: brickyard, Goals: [2]Goal{{SmashPoints, 2}, {BricksBroken, 5}},
		Says:   "Four returns, then BANG. Every time.",
		Beaten: "Nobody said that you could hit back.",
		Hint:   "It cannot take what it gives. Smash as soon as your meter is full.",
		Style: cpu.Style{
			TopSpeed: 0.7, Reads: true, Reaction: usual, Misread: 0.089, Aim: 0.1, Smashes: 1,
			Weakness: cpu.AnySmash, LastMoment: 0,
		},
	},
	{
		Name: "Mirror", Portrait: mirrorFace, Court: mirrorHall, Goals: [2]Goal{{QuickPoints, 3}, {LongestRally, 12}},
		Says:   "Whatever you do, I do. I do.",
		Beaten: "I have only myself to blame. Blame.",
		Hint:   "It stays level with you. Shoot one way, then lead it the other.",
		Style: cpu.Style{
			TopSpeed: 0.8, Reads: true, Reaction: usual, Misread: 0.081, Aim: 0.6, Smashes: 0.1,
			Shots: cpu.Copied, Waits: cpu.Mirroring, LastMoment: 0.36,
		},
	},
	{
		Name: "Camper", Portrait: camperFace, Court: campsite, Goals: [2]Goal{{BricksBroken, 7}, {Conceded, 1}},
		Says:   "I like it here. Why would I move?",
		Beaten: "Time to pack up the tent.",
		Hint:   "It stays where it last hit the ball. Send yours to the other end.",
		Style: cpu.Style{
			TopSpeed: 0.5, Reads: true, Reaction: slow, Misread: 0.077, Aim: 0.3, Smashes: 0.3,
			Waits: cpu.WhereItIs,
		},
	},
	{
		Name: "Bulldozer", Portrait: bulldozerFace, Court: ruins, Goals: [2]Goal{{SmashPoints, 2}, {BricksBroken, 12}}, ExtraLength: 0.1,
		Says:   "Big blade. No brakes. Move.",
		Beaten: "Engine... stalled.",
		Hint:   "A smash leaves it out of breath. Save yours, and smash straight back.",
		Style: cpu.Style{
			TopSpeed: 0.7, Reads: true, Reaction: usual, Misread: 0.129, Aim: 0.1, Smashes: 1,
			Weakness: cpu.SmashInReply, LastMoment: 0,
		},
	},
	{
		Name: "Spinner", Portrait: spinnerFace, Court: crosswind, Goals: [2]Goal{{SpinPoints, 2}, {LongestRally, 12}},
		Says:   "Watch it bend. Then watch it go by.",
		Beaten: "I feel a little dizzy.",
		Hint:   "It reads only its own spin. Keep your paddle moving as it hits.",
		Style: cpu.Style{
			TopSpeed: 0.95, Reads: true, Reaction: usual, Misread: 0.092, Aim: 0.45, Swings: 1, Smashes: 0.3,
			Weakness: cpu.AnySpin, LastMoment: 0.1,
		},
	},
	{
		Name: "Kite", Portrait: kiteFace, Court: updraught, Goals: [2]Goal{{BankPoints, 3}, {SecondsPlayed, 75}},
		Says:   "Up, up! Everything is better up here.",
		Beaten: "What goes up...",
		Hint:   "It waits up high, and hates to look down. Send the ball downward.",
		Style: cpu.Style{
			TopSpeed: 0.95, Reads: true, Reaction: usual, Misread: 0.03, Aim: 0.55, Smashes: 0.5,
			Shots: cpu.Upward, Waits: cpu.AtTheTop, Weakness: cpu.FallingShots, LastMoment: 0.33,
		},
	},
	{
		Name: "Fidget", Portrait: fidgetFace, Court: gusts, Goals: [2]Goal{{Conceded, 1}, {SpinPoints, 3}},
		Says:   "Can't stop, won't stop, why aren't YOU moving?",
		Beaten: "Fine. I'll sit down. No, I won't.",
		Hint:   "Calm unnerves it. After your shot, do not move at all.",
		Style: cpu.Style{
			TopSpeed: 1.1, Reads: true, Reaction: watchful, Misread: 0.067, Aim: 0.45, Smashes: 0.2, Swings: 0.3,
			Waits: cpu.Pacing, Weakness: cpu.Stillness, LastMoment: 0.25,
		},
	},
	{
		Name: "Cyclone", Portrait: cycloneFace, Court: stormsEye, Goals: [2]Goal{{SmashPoints, 1}, {PointsInARow, 4}},
		Says:   "Spin, speed and a chance of showers.",
		Beaten: "Downgraded to a light breeze.",
		Hint:   "It blows itself out when the ball climbs. Send it upward.",
		Style: cpu.Style{
			TopSpeed: 1.1, Reads: true, Reaction: quick, Misread: 0.067, Aim: 0.4, Smashes: 0.3, Swings: 0.4,
			Shots: cpu.Sharp, Weakness: cpu.RisingShots, LastMoment: 0.2,
		},
	},
	{
		Name: "Sentry", Portrait: sentryFace, Court: gatehouse, Goals: [2]Goal{{LongestRally, 14}, {QuickPoints, 2}},
		Says:   "Halt. I am watching your every move.",
		Beaten: "You may pass.",
		Hint:   "It watches you, not the ball. After your shot, go one way and then the other.",
		Style: cpu.Style{
			TopSpeed: 1.1, Reads: true, Reaction: watchful, Misread: 0.058, Aim: 0.6, Smashes: 0.6,
			Weakness: cpu.Feints, LastMoment: 0.2,
		},
	},
	{
		Name: "Trickster", Portrait: tricksterFace, Court: wormholes, Goals: [2]Goal{{PortalTrips, 7}, {Conceded, 2}},
		Says:   "Now you see it. Now it's over there.",
		Beaten: "How did you DO that?",
		Hint:   "It falls for its own trick. Put the ball through a portal.",
		Style: cpu.Style{
			TopSpeed: 1.1, Reads: true, Reaction: quick, Misread: 0.065, Aim: 0.6, Smashes: 0.5,
			Shots: cpu.AtPortals, Weakness: cpu.PortalShots, LastMoment: 0.35,
		},
	},
	{
		Name: "Sniper", Portrait: sniperFace, Court: gallery, Goals: [2]Goal{{QuickPoints, 2}, {LongestRally, 12}},
		Says:   "I aim where you are not.",
		Beaten: "I never saw it coming.",
		Hint:   "It needs time to settle. Save a smash for your first return of a rally.",
		Style: cpu.Style{
			TopSpeed: 1.1, Reads: true, Reaction: quick, Misread: 0.043, Aim: 0.65, Smashes: 0.5,
			Shots: cpu.AwayShots, Weakness: cpu.OpeningSmash, LastMoment: 0,
		},
	},
	{
		Name: "Machine", Portrait: machineFace, Court: clockwork, Goals: [2]Goal{{PortalTrips, 4}, {SmashPoints, 2}},
		Says:   "I have studied all fifteen. I am all of them.",
		Beaten: "Unexpected result. Well played.",
		Hint:   "It has a plan for spin, and one for a smash. It has none for both at once.",
		Style: cpu.Style{
			TopSpeed: engine.PaddleSpeed, Reads: true, Reaction: quick, Misread: 0.07, Aim: 0.5, Smashes: 0.4, Swings: 0.4,
			Weakness: cpu.SpunSmash, LastMoment: 0,
		},
	},
}
