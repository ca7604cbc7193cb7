package terminal

import (
	"slices"
	"strings"
	"unicode"
)

// This file finds where a key is on a US keyboard, so that WASD can go by place on any layout.

// letterPlace knows some standard layouts, for terminals that send only the letter.
func letterPlace(letter rune) Key {
	if letter <= unicode.MaxLatin1 && letter != '\'' {
		return ""
	}
	const us = "qwertyuiopasdfghjklzxcvbnm"
	for _, layout := range []string{
		"йцукенгшщзфывапролдячсмить",
		"...........і..............", // Ukrainian, where it differs
		".ςερτυθιοπασδφγηξκλζχψωβνμ",
		".'קראטוןםפשדגכעיחלךזסבהנמצ",
		".׳........................", // the newer Hebrew
		"ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",
		"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
		"ｑｗｅｒｔｙｕｉｏｐａｓｄｆｇｈｊｋｌｚｘｃｖｂｎｍ", // from a Chinese or Japanese input method
	} {
		if i := slices.Index([]rune(layout), letter); i >= 0 {
			return Key(us[i : i+1])
		}
	}
	return ""
}

// byScanCode has the three rows of letters, at their scan codes.
const byScanCode = "                qwertyuiop    asdfghjkl     zxcvbnm,./"

func scanCodePlace(scan int) Key {
	if scan < 0 || scan >= len(byScanCode) {
		return ""
	}
	return Key(strings.TrimSpace(byScanCode[scan : scan+1]))
}

func placeScanCode(place Key) int { return strings.Index(byScanCode, string(place)) }
