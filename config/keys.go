package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Action is something that a player's key does in a match.
type Action uint8

// The actions. Left and Right move a paddle that lies flat; the pair that a paddle
// has no use for stops it gliding.
const (
	Up Action = iota
	Down
	Left
	Right
	Smash

	Actions // the number of actions
)

func (a Action) String() string { return [Actions]string{"up", "down", "left", "right", "smash"}[a] }

// KeyList is the names of the keys for one action, separated by spaces.
type KeyList string

// First returns the key to name on screen.
func (l KeyList) First() string {
	first, _, _ := strings.Cut(string(l), " ")
	return first
}

// Bindings holds the keys of the two people who can share a keyboard. One person alone has both sets.
type Bindings [2][Actions]KeyList

// defaultKeys has Z, which is where W would be on an AZERTY keyboard.
var defaultKeys = Bindings{{"w z", "s", "a", "d", "e"}, {"up k", "down j", "left h", "right l", "/"}}

// reservedKeys says what each key that cannot be bound is for.
var reservedKeys = map[string]string{"p": "pause", "space": "pause", "q": "leaving", "esc": "leaving", "?": "help"}

// ForKey returns whose key this is and what it does. Its place is the key that a US keyboard has there, or "".
// A key that the user chose comes first. Then come the places of WASD, whatever letters a layout has put there.
func (b *Bindings) ForKey(key, place string) (player int, action Action, found bool) {
	player, action, found = b.find(key)
	if place == "" || found && b[player][action] != defaultKeys[player][action] {
		return player, action, found
	}
	placePlayer, placeAction, placeFound := b.find(place)
	isWASD := placeFound && slices.Contains([]string{"w", "a", "s", "d"}, place) && b[placePlayer][placeAction] == defaultKeys[placePlayer][placeAction]
	if isWASD || !found && reservedKeys[key] == "" {
		return placePlayer, placeAction, placeFound
	}
	return player, action, found
}

func (b *Bindings) find(key string) (player int, action Action, found bool) {
	for player := range b {
		for action := range Actions {
			for bound := range strings.SplitSeq(string(b[player][action]), " ") {
				if bound == key {
					return player, action, true
				}
			}
		}
	}
	return 0, 0, false
}

// check refuses a key that would do two things.
func (b *Bindings) check() error {
	users := maps.Clone(reservedKeys)
	for player := range b {
		for action := range Actions {
			name := bindingName(player, action)
			for key := range strings.FieldsSeq(string(b[player][action])) {
				if other, taken := users[key]; taken && other != name {
					return fmt.Errorf("%s cannot be both %s and %s", quote(key), other, name)
				}
				users[key] = name
			}
		}
	}
	return nil
}

func bindingName(player int, action Action) string { return fmt.Sprintf("p%d_%s", player+1, action) }

func keyList(field func(*Settings) *KeyList) value {
	const most = 4
	named := []string{"up", "down", "left", "right", "enter", "tab", "backspace", "insert", "delete", "home", "end", "pgup", "pgdn"}
	unknown := func(key string) bool {
		return !slices.Contains(named, key) && key != "space" && key != "esc" && (utf8.RuneCountInString(key) != 1 || !isCharacter(key))
	}
	return value{
		Kind: "KEYS",
		Allowed: func(*Settings) string {
			return fmt.Sprintf("up to %d keys with spaces between, each a character or %s", most, List(named, "or"))
		},
		get: func(s *Settings) any { return *field(s) },
		parse: func(s *Settings, text string) bool {
			keys := strings.Fields(fold(text))
			ok := len(keys) > 0 && len(keys) <= most && !slices.ContainsFunc(keys, unknown)
			if ok {
				*field(s) = KeyList(strings.Join(keys, " "))
			}
			return ok
		},
	}
}
