package engine

import "slices"

// Mode names a set of Rules. The name is what records store.
type Mode string

// The modes that other code refers to by name. A new mode needs only a row in modeTable.
const (
	Classic Mode = "classic"
	Solo    Mode = "solo"
	Arcade  Mode = "arcade"
	Party   Mode = "party"
	Doubles Mode = "doubles"
)

// modeRow is all that the program knows about one mode.
type modeRow struct {
	mode   Mode
	help   string       // the rules in a sentence or two, for the help dialog
	adjust func(*Rules) // how it differs from classicRules
	games  []Game
}

// Game is one way to start a mode. Each is a command, locally and over SSH.
type Game struct {
	Mode    Mode   // filled in from the row that it stands in
	Command string // its name on the command line
	Summary string // for --help
	Title   string // its line on the menu, or "" to leave it off
	About   string // for the menu, in at most 38 cells

	People       int  // how many play at the keyboard; the CPU takes the other seats
	AllowsSecond bool // A second person may take the next seat.
	Series       Series
}

// Series is what a game is part of, if anything. A series chooses its own court and rules.
type Series uint8

// The series.
const (
	NoSeries Series = iota
	Tour
	Daily
)

// modeTable feeds the commands, the menus, help, SSH and the records.
var modeTable = []modeRow{
	{
		mode:   Classic,
		help:   "The paddle's ends angle the ball.",
		adjust: func(*Rules) {},
		games: []Game{
			{Command: "cpu", Summary: "Play against the CPU", Title: "Play the CPU", People: 1},
			{Command: "tour", Summary: "Sixteen opponents in four cups", Title: "Tour",
				About: "Sixteen opponents in four cups", People: 1, Series: Tour},
			{Command: "duel", Summary: "Two players on one keyboard", Title: "Duel", About: "Two players, one keyboard", People: 2},
			{Command: "demo", Summary: "Watch the CPU play itself, without end"},
		},
	},
	{
		mode: Solo,
		help: "Keep the ball off the floor.",
		adjust: func(r *Rules) {
			r.Width = 1
			r.Goals = [Sides]bool{Bottom: true}
			r.Scoring = Survival
			r.Lives = 1
			r.PaddleLength = 0.25
			r.PaddleInset = 0.05
			r.StartSpeed = 0.65
			r.ServeFromPaddle = true
			r.Scatter = 15 * Degree
		},
		games: []Game{
			{Command: "solo", Summary: "Keep the ball off the floor", Title: "Solo", About: "How long can you last?", People: 1},
			{Command: "daily", Summary: "Today's challenge, the same for everyone", Title: "Daily challenge",
				About: "New each day, the same for everyone", People: 1, Series: Daily},
		},
	},
	{
		mode: Arcade,
		help: "A moving paddle curves the ball. Four returns earn a smash. " +
			"Hit the ball through GROW, SHRINK (theirs), MULTI, SHIELD or SLOW to take it.",
		adjust: func(r *Rules) {
			r.StartSpeed = 0.84
			r.Spin = true
			r.Smash = true
			r.PowerUps = true
		},
		games: []Game{
			{Command: "arcade", Summary: "Pong with spin, smashes and power-ups", Title: "Arcade",
				About: "Spin, smashes and power-ups", People: 1, AllowsSecond: true},
		},
	},
	{
		mode:   Party,
		help:   "Three lives each. The last one left wins.",
		adjust: fourSides,
		games: []Game{
			{Command: "party", Summary: "Four paddles, three lives each", Title: "Party",
				About: "Four paddles, three lives each", People: 1, AllowsSecond: true},
		},
	},
	{
		mode: Doubles,
		help: "Left and top against right and bottom, with three lives each.",
		adjust: func(r *Rules) {
			fourSides(r)
			r.Teams = true
		},
		games: []Game{
			{Command: "doubles", Summary: "A party of two against two", Title: "Doubles", About: "A party of two against two", People: 1},
		},
	},
}

func fourSides(r *Rules) {
	r.Width = 1
	r.Goals = [Sides]bool{true, true, true, true}
	r.Scoring = Lives
	r.Lives = 3
	r.PaddleInset = 0.05
	r.StartSpeed = 0.5
}

// Modes returns every mode, in the table's order.
func Modes() (modes []Mode) {
	for _, row := range modeTable {
		modes = append(modes, row.mode)
	}
	return modes
}

// VersusModes returns the modes that have an opponent.
func VersusModes() []Mode {
	return slices.DeleteFunc(Modes(), func(m Mode) bool { return !m.HasOpponent() })
}

// Games returns every way to start a game, in the table's order.
func Games() (games []Game) {
	for _, row := range modeTable {
		for _, game := range row.games {
			game.Mode = row.mode
			games = append(games, game)
		}
	}
	return games
}

// FindGame returns the game that a command starts.
func FindGame(command string) (Game, bool) {
	for _, game := range Games() {
		if game.Command == command {
			return game, true
		}
	}
	return Game{}, false
}

// row takes a mode that is not in the table, as from a newer pong's records, for the first.
func (m Mode) row() *modeRow {
	return &modeTable[max(0, slices.IndexFunc(modeTable, func(row modeRow) bool { return row.mode == m }))]
}

// Help returns the mode's rules in a sentence or two.
func (m Mode) Help() string { return m.row().help }

// HasOpponent reports whether the mode is won or lost, as opposed to survived.
func (m Mode) HasOpponent() bool {
	rules := m.Rules(Standard())
	return !rules.IsSolitary()
}

// Rules returns the mode's rules under the given tuning.
func (m Mode) Rules(t Tuning) Rules {
	r := classicRules(t.WinScore)
	m.row().adjust(&r)
	r.PaddleLength *= t.PaddleSize
	r.StartSpeed *= t.BallSpeed
	r.MaxSpeed = topSpeedInWidths * r.Width * t.BallSpeed
	return r
}
