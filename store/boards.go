package store

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Card is what everyone on a server may know of a player.
type Card struct {
	Account string `json:"-"`
	Name    string `json:"name"`
	Rating  int    `json:"rating"`
	Tally          // of rated matches
	IsBot   bool   `json:"bot,omitempty"`

	Games    int     `json:"-"`
	Stars    int     `json:"-"`
	BestSolo float64 `json:"-"`
	Daily    Daily   `json:"-"` // of the latest date played
	IsBanned bool    `json:"-"`

	exactRating float64
}

func (p *player) card(id string) Card {
	c := Card{
		Account: id, Name: p.Name, Rating: round(p.Rating), Tally: p.Rated, IsBot: strings.HasPrefix(id, botPrefix),
		Games: p.Records.Games, Stars: p.Records.Tour.Stars, Daily: p.Records.Daily, IsBanned: p.Banned, exactRating: p.Rating,
	}
	if len(p.Records.Solo) > 0 {
		c.BestSolo = p.Records.Solo[0].Seconds
	}
	return c
}

// Board is one way to rank players.
type Board uint8

// The boards.
const (
	Ladder Board = iota
	DailyBoard
	TourBoard
	SoloBoard
	BotLadder

	boardCount
)

// admits reports whether a player has a place on the board. Only the daily's goes by the date.
func (b Board) admits(c *Card, date string) bool {
	switch {
	case c.IsBanned || c.IsBot != (b == BotLadder):
		return false
	case b == DailyBoard:
		return c.Daily.Date == date && c.Daily.Goal != ""
	case b == TourBoard:
		return c.Stars > 0
	case b == SoloBoard:
		return c.BestSolo > 0
	}
	return c.Tally != Tally{}
}

// isAhead reports whether one player ranks above another.
func (b Board) isAhead(x, y *Card) bool {
	switch b {
	case DailyBoard:
		return x.Daily.Beats(y.Daily.Run)
	case TourBoard:
		return x.Stars > y.Stars
	case SoloBoard:
		return x.BestSolo > y.BestSolo
	default:
		return x.exactRating > y.exactRating
	}
}

// ranking is a board as it was last sorted.
type ranking struct {
	cards   []*Card
	date    string
	isFresh bool
}

// Board returns everyone who is on a board, best first. Neither the list nor its cards ever change. It does not wait for a disk.
func (ps *Players) Board(b Board, date string) []*Card {
	index := &ps.index
	index.mu.Lock()
	defer index.mu.Unlock()
	r := &index.rankings[b]
	if r.isFresh && (b != DailyBoard || r.date == date) {
		return r.cards
	}
	*r = ranking{date: date, isFresh: true}
	for _, card := range index.cards {
		if b.admits(card, date) {
			r.cards = append(r.cards, card)
		}
	}
	slices.SortFunc(r.cards, func(x, y *Card) int {
		switch {
		case b.isAhead(x, y):
			return -1
		case b.isAhead(y, x):
			return 1
		}
		return cmp.Compare(x.Account, y.Account)
	})
	return r.cards
}

// Card returns an account's card, which is empty if there is no such account. It does not wait for a disk.
func (ps *Players) Card(account string) Card {
	ps.index.mu.Lock()
	defer ps.index.mu.Unlock()
	if card := ps.index.cards[account]; card != nil {
		return *card
	}
	return Card{}
}

// Page is what a player's page shows beyond their card.
type Page struct {
	Ratings []int // after each of their latest rated matches, oldest first
	Rivals  []Rival
}

// Rival is a head-to-head record as it is shown.
type Rival struct {
	Name string
	Tally
}

// Page reads an account's page.
func (ps *Players) Page(account string) (Page, error) {
	state, err := ps.Profile(account).read()
	page := Page{Ratings: state.Ratings}
	for _, r := range state.Rivals {
		if card := ps.Card(r.ID); card.Name != "" && !card.IsBanned {
			page.Rivals = append(page.Rivals, Rival{card.Name, r.Tally})
		}
	}
	return page, err
}

func round(rating float64) int { return int(math.Round(rating)) }
