package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"pong/internal/plain"
)

const (
	maxThemes = 100
	// The TOML library's memory grows steeply with depth: a megabyte of "a.a.a" or of "[" takes gigabytes.
	maxNesting = 3000
)

// parse reads the text of a settings file over the defaults.
func parse(text string) (Settings, error) {
	s := Defaults()
	if err := checkNesting(text); err != nil {
		return s, err
	}
	raw, _, err := decode(text)
	if err != nil {
		if syntax, ok := errors.AsType[toml.ParseError](err); ok {
			err = fmt.Errorf(`line %d: %s (set each key once, as in theme = "space", ball_speed = 0.5 or sound = true)`,
				syntax.Position.Line, plain.Line(syntax.Message, 120))
		}
		return s, err
	}
	table, err := foldKeys(raw, foldKey)
	if err != nil {
		return s, err
	}
	if themes, present := table["themes"]; present {
		delete(table, "themes")
		s.ownThemes, err = parseThemes(themes)
		if err != nil {
			return s, err
		}
	}
	return s.With(texts(table))
}

// checkNesting counts everything that can open a level of nesting, outside comment lines.
func checkNesting(text string) error {
	nesting, number := 0, 0
	for line := range strings.Lines(text) {
		number++
		// A line that starts with # may be the last of a long string, with more after the quotes.
		endsString := strings.Contains(line, `"""`) || strings.Contains(line, "'''")
		if endsString || !strings.HasPrefix(strings.TrimSpace(line), "#") {
			nesting += strings.Count(line, ".") + strings.Count(line, "{") + strings.Count(line, "[")
		}
		if nesting > maxNesting {
			return fmt.Errorf("line %d: over the limit of %d dots and brackets", number, maxNesting)
		}
	}
	return nil
}

// decode reads TOML, and also True and FALSE, which TOML has only in lower case.
func decode(text string) (table map[string]any, meta toml.MetaData, err error) {
	meta, err = toml.Decode(boolean().ReplaceAllStringFunc(text, strings.ToLower), &table)
	return table, meta, err
}

var boolean = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`=[ \t]*(?i:true|false)\b`) })

func parseThemes(value any) ([]Theme, error) {
	errShape := fmt.Errorf("themes: write each as a [themes.NAME] table, at most %d of them", maxThemes)
	raw, ok := value.(map[string]any)
	if !ok || len(raw) > maxThemes {
		return nil, errShape
	}
	tables, err := foldKeys(raw, fold)
	if err != nil {
		return nil, err
	}
	var themes []Theme
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		raw, ok := tables[name].(map[string]any)
		if !ok {
			return nil, errShape
		}
		table, err := foldKeys(raw, foldKey)
		if err != nil {
			return nil, err
		}
		theme, err := parseTheme(name, texts(table))
		if err != nil {
			return nil, err
		}
		themes = append(themes, theme)
	}
	return themes, nil
}

// foldKey makes Ball-Speed the same key as ball_speed.
func foldKey(key string) string { return strings.NewReplacer("-", "_", " ", "_").Replace(fold(key)) }

func foldKeys(table map[string]any, canonical func(string) string) (map[string]any, error) {
	folded := map[string]any{}
	for key, value := range table {
		key = canonical(key)
		if _, twice := folded[key]; twice {
			return nil, fmt.Errorf("%s is set twice, in different spellings: keep one", quote(key))
		}
		folded[key] = value
	}
	return folded, nil
}

// texts writes each value as it would be for a flag, so that both are checked alike.
func texts(table map[string]any) map[string]string {
	result := map[string]string{}
	for key, value := range table {
		result[key] = fmt.Sprint(value)
	}
	return result
}
