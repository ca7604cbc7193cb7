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
