package plain

import (
	"strings"
	"testing"
)

func TestLineIsCleanAndShort(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[2Jann\r":            "[2Jann",
		"a\u009b\u202eb\xff\x00c": "abc",
		"\ttwo\twords\n":          "two words",
		"日本語のなまえ":                 "日本語のな",
		strings.Repeat("x", 1000): "xxxxxxxxxx",
	} {
		if got := Line(text, 10); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
	if got := Line("a"+strings.Repeat("\u0301", 1000), 10); len(got) > 160 {
		t.Errorf("a pile of marks kept %d bytes", len(got))
	}
}

func TestWrapBreaksAtSpacesAndMeasuresCells(t *testing.T) {
	for text, want := range map[string]string{
		"use --data-dir": "use|--data-dir", "日本語日本語": "日本語日本|語", "a\n\n  b  c": "a||  b  c", "abcdefghijklm n": "abcdefghij|klm n",
	} {
		if got := strings.Join(Wrap(text, 10), "|"); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
