package terminal

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for env, want := range map[string]Profile{
		"TERM=xterm-256color LANG=en_US.UTF-8":     {Depth: Colors256, Charset: Unicode},
		"TERM=xterm-256color COLORTERM=truecolor":  {Depth: TrueColor, Charset: Unicode},
		"TERM=screen-256color COLORTERM=truecolor": {Depth: Colors256, Charset: Unicode},
		"TERM=xterm-ghostty LANG=ja_JP.utf8":       {Depth: TrueColor, Charset: Unicode},
		"TERM=wezterm NO_COLOR=1":                  {Depth: NoColor, Charset: Unicode},
		"TERM=xterm LANG=en_US.UTF-8 LC_ALL=C":     {Depth: Colors8, Charset: ASCII},
		"TERM=made-up LANG=de_DE.ISO-8859-1":       {Depth: Colors16, Charset: ASCII},
		"TERM=linux LC_CTYPE=UTF-8":                {Depth: Colors16, Charset: HalfBlocks, Console: true},
		"TERM=xterm LANG=en_IN":                    {Depth: Colors8, Charset: Unicode},
		"TERM=xterm LANG=POSIX":                    {Depth: Colors8, Charset: ASCII},
		"TERM=vt100":                               {Depth: NoColor, Charset: ASCII},
	} {
		got, err := Detect(func(name string) string {
			_, value, _ := strings.Cut(" "+env, " "+name+"=")
			value, _, _ = strings.Cut(value, " ")
			return value
		})
		got.Name = ""
		if err != nil || got != want {
			t.Errorf("%s: got %+v, %v", env, got, err)
		}
	}
}
