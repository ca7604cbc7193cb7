package config

import (
	"slices"
	"strings"
)

// edit returns a valid settings file with the changed settings given their values
// in s. Everything else, comments and spelling included, stays as it was written.
func edit(text string, changes Changes, s *Settings) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	top, tables := splitStatements(text)

	// New settings go after the last one there is, which keeps a table with the comments above it.
	end := len(top)
	for tables != "" && end > 0 && top[end-1].key == "" && strings.TrimSpace(top[end-1].text) != "" {
		end--
	}
	for end > 0 && strings.TrimSpace(top[end-1].text) == "" {
		end--
	}
	for _, setting := range All() {
		if _, changed := changes[setting.Name]; !changed {
			continue
		}
		if i := slices.IndexFunc(top, func(st statement) bool { return st.key == setting.Name }); i >= 0 {
			top[i].text = replaceValue(top[i].text, setting.literal(s))
		} else {
			top = slices.Insert(top, end, statement{text: setting.Line(s) + newline})
			end++
		}
	}
	var b strings.Builder
	for _, st := range top {
		b.WriteString(st.text)
	}
	return b.String() + tables
}

// statement is a key with its value, over however many lines, or a line with neither.
type statement struct{ key, text string }

// splitStatements splits what comes before the first table. It knows no TOML
// itself: a statement ends at the first line where the library accepts it.
func splitStatements(text string) (top []statement, tables string) {
	start, end := 0, 0
	for line := range strings.Lines(text) {
		first, bare := start == end, strings.TrimSpace(line)
		if first && strings.HasPrefix(bare, "[") {
			break
		}
		end += len(line)
		key, complete := "", first && (bare == "" || bare[0] == '#')
		if !complete && (first || strings.ContainsAny(line, `"'}`)) {
			key, complete = keyOf(text[start:end])
		}
		if complete {
			top = append(top, statement{key, text[start:end]})
			start = end
		}
	}
	return top, text[start:]
}

func keyOf(text string) (key string, complete bool) {
	table, meta, err := decode(text)
	if err != nil || len(table) == 0 {
		return "", false
	}
	return foldKey(meta.Keys()[0][0]), true
}

// replaceValue keeps the key as it was spelled and any comment after the value.
func replaceValue(text, literal string) string {
	start := strings.IndexByte(text, '=') + 1
	start += len(text[start:]) - len(strings.TrimLeft(text[start:], " \t"))
	end := len(text)
	for i := start; i < end; i++ {
		if text[i] != '#' {
			continue
		}
		if _, outsideQuotes := keyOf(text[:i]); outsideQuotes {
			end = i
		}
	}
	end = len(strings.TrimRight(text[:end], " \t\r\n"))
	return text[:start] + literal + text[end:]
}
