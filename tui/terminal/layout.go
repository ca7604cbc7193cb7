package terminal

import (
	"slices"
	"unicode"
)

// This file finds where a key is on a US keyboard, so that WASD can go by place on any layout.

// letterPlace knows the standard Russian, Ukrainian, Greek and Hebrew layouts, for terminals that send only the letter.
func letterPlace(letter rune) Key {
	if letter <= unicode.MaxLatin1 {
		return ""
	}
	const us = "qwertyuiopasdfghjklzxcvbnm"
	for _, layout := range []string{
		"йцукенгшщзфывапролдячсмить",
		"...........і..............", // Ukrainian, where it differs
		".ςερτυθιοπασδφγηξκλζχψωβνμ",
		"..קראטוןםפשדגכעיחלךזסבהנמצ",
	} {
		if i := slices.Index([]rune(layout), letter); i >= 0 {
			return Key(us[i : i+1])
		}
	}
	return ""
}

// scanCodePlace knows the three rows of letters, whose scan codes run from left to right.
func scanCodePlace(scan int) Key {
	for _, row := range []struct {
		first int
		keys  string
	}{{0x10, "qwertyuiop"}, {0x1e, "asdfghjkl"}, {0x2c, "zxcvbnm,./"}} {
		if i := scan - row.first; i >= 0 && i < len(row.keys) {
			return Key(row.keys[i : i+1])
		}
	}
	return ""
}
