package store

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/secure/precis"

	"pong/internal/plain"
)

const (
	// NameWidth is the most cells that a player's name may take.
	NameWidth = 16
	// GuestPrefix starts the name of everyone without a key, and of nobody with one.
	GuestPrefix = "guest"

	botMark      = "bot:"
	brailleBlank = '\u2800' // Unicode files it under symbols, though it shows nothing.
)

// The reasons that a name is refused.
var (
	ErrNameTaken     = errors.New("that name is taken, or looks like one that is")
	ErrNameBlank     = errors.New("a name needs a letter, a digit or a symbol")
	ErrNameInvisible = errors.New("a name cannot hold invisible characters")
	ErrNameMixed     = errors.New("a name cannot mix Latin, Greek and Cyrillic letters")
)

// CleanName returns a name as it will be shown, or why nobody can have it. A name is a
// nickname as RFC 8266 defines one, and looks like another if UTS 39 says that it does.
func CleanName(wish string) (string, error) {
	name := plain.Line(wish, NameWidth)
	if strings.TrimFunc(skeleton(name), unicode.IsMark) == "" {
		return "", ErrNameBlank
	}
	// RFC 8266 has no room for the invisible marks that join and colour emoji. Their parts can stay.
	name = strings.NewReplacer("\ufe0f", "", "\u200d", "").Replace(name)
	name, err := precis.Nickname.String(name)
	if err != nil || strings.ContainsRune(name, brailleBlank) {
		return "", ErrNameInvisible
	}
	name = plain.Line(name, NameWidth) // Normalizing can make it longer.
	if mixesLookalikeScripts(name) {
		return "", ErrNameMixed
	}
	if isReserved(name) {
		return "", ErrNameTaken
	}
	return name, nil
}

// botName marks a name as a bot's, in a way that no person's can be.
func botName(wish string) (string, error) {
	name, err := CleanName(strings.TrimPrefix(wish, botMark))
	return plain.Line(botMark+name, NameWidth), err
}

func mixesLookalikeScripts(name string) bool {
	scripts := 0
	for _, script := range []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			scripts++
		}
	}
	return scripts > 1
}

func isReserved(name string) bool {
	if start, _, hasColon := strings.Cut(confusable.Skeleton(name), ":"); hasColon && LookAlike(start, botMark) {
		return true
	}
	for _, shape := range []string{skeleton(name), skeleton(strings.ToLower(name))} {
		shape = strings.ToLower(shape)
		if slices.Contains([]string{"cpu", "you", "banned"}, shape) || strings.HasPrefix(shape, GuestPrefix) {
			return true
		}
	}
	return false
}

// skeleton returns what a name looks like, leaving out its spaces and punctuation.
func skeleton(name string) string {
	return strings.Map(func(r rune) rune {
		invisible := r == brailleBlank || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
		if invisible || !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number, unicode.Symbol) {
			return -1
		}
		return r
	}, confusable.Skeleton(name))
}

// look is one way in which a name can be read. Two names that share one cannot be told apart.
type look struct {
	skeleton   string
	ignoreCase bool
}

// looks needs both, because "AIice" looks like "Alice" only as it is written.
func looks(name string) [2]look {
	return [2]look{
		{skeleton: skeleton(name)},
		{skeleton: strings.ToLower(skeleton(strings.ToLower(name))), ignoreCase: true},
	}
}

// LookAlike reports whether two names could be taken for each other.
func LookAlike(a, b string) bool { return looks(a)[0] == looks(b)[0] || looks(a)[1] == looks(b)[1] }

// nameIndex finds who has a name. Names stored under an older rule may share a look.
type nameIndex map[look][]string

func (index nameIndex) add(name, id string) {
	for _, l := range looks(name) {
		index[l] = append(index[l], id)
	}
}

func (index nameIndex) remove(name, id string) {
	for _, l := range looks(name) {
		index[l] = slices.DeleteFunc(index[l], func(owner string) bool { return owner == id })
		if len(index[l]) == 0 {
			delete(index, l)
		}
	}
}

func (index nameIndex) isFreeFor(name, id string) bool {
	for _, l := range looks(name) {
		if slices.ContainsFunc(index[l], func(owner string) bool { return owner != id }) {
			return false
		}
	}
	return true
}
