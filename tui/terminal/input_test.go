package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

func describe(events []Event) string {
	var words []string
	for _, e := range events {
		if e.Kind >= ignored {
			continue
		}
		word := [...]string{KeyDown: "", KeyUp: "release:", Pasted: "paste:", Click: "click", Motion: "move", Scroll: "scroll:", FocusLost: "blur"}[e.Kind] + string(e.Key)
		switch {
		case e.Kind == Pasted:
			word += string(e.Text)
		case e.Kind == Click || e.Kind == Motion:
			word += fmt.Sprintf("@%d,%d", e.X, e.Y)
		case e.Kind == KeyDown && e.Code != 0:
			word = "hold:" + word
		}
		if e.Base != "" && e.Base != e.Key {
			word += "/" + string(e.Base)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

const releasesOn = "\x1b[?15u"

var samples = map[string]string{
	"wW?\r \x7f\x03\x1a":                                     "w w ? enter space backspace ctrl+c ctrl+z",
	"\x1b[A\x1bOB\x1b[1;2C\x1b[Z\x1b[5~":                     "up down right backtab pgup",
	"\x1b\x1b[A\x1bq":                                        "esc up",
	"\x1bx\x1bé\x1b[121;3u\x1b[89;21;121;1;2;1_w":            "w",
	"\x1b[27;2;87~\x1b[27;5;99~\x1b[27;1;13~\x1b[27;3;120~":  "w ctrl+c enter",
	"\x1b[45;82;0;1;256;1_\x1b[46;83;0;1;256;1_":             "hold:insert hold:delete",
	"\x1b[229;17;0;1;0;1_\x1b[81;16;47;1;9;1_":               "hold:w hold://q",
	"\x1b[221;27;29;1;8;1_\x1d\x1b[93;5u":                    "hold:ctrl+] ctrl+] ctrl+]",
	"'ｗㅈص":                                                   "'/w ｗ/w ㅈ/w ص/w",
	"цЫς":                                                    "ц/w ы/s ς/w",
	"\xff\xc3w\x9bA\xe2\x82\x1b[B":                           "w a down",
	"\x1b[[Aw\x1bOPs\x1b[15~":                                "w s",
	"\x1b[?62;22c\x1bP>|kitty\x1b\\\x1b]11;x\aw":             "w",
	"\x1b]never ends\x03w":                                   "ctrl+c w",
	"\x1b[I\x1b[O":                                           "blur",
	"\x1b[200~q\r\x1b[Aé\x1b[201~w":                          "paste:q paste:é w",
	"\x1b[<0;5;3M\x1b[<0;5;3m\x1b[<35;400;110M":              "click@4,2 move@399,109",
	"\x1b[<32;2;2M\x1b[<65;1;1M\x1b[<2;1;1M":                 "move@1,1 scroll:down",
	"\x1b[M %#\x1b[M@\xa1#\x1b[M#%#w":                        "click@4,2 move@128,2 w",
	releasesOn + "\x1b[119u\x1b[119;1:3u":                    "hold:w release:w",
	releasesOn + "\x1b[A\x1b[1;1:3A\x1b[?0u\x1b[A":           "hold:up release:up up",
	releasesOn + "\x1b[119;65u\x1b[119:87;130:3u":            "hold:w release:w",
	releasesOn + "\x1b[122::119u\x1b[1094::119u":             "hold:z/w hold:ц/w",
	releasesOn + "\x1b[57441;2u\x1b[47:63;2u":                "hold:?",
	releasesOn + "\x1b[1089::99;5u\x1b[27u":                  "hold:ctrl+c hold:esc",
	releasesOn + "\x1b[57419u\x1b[57414;129u":                "hold:up hold:enter",
	"\x1b[87;17;119;1;0;999999_\x1b[87;17;119;0;0;1_":        "hold:w release:w",
	"\x1b[38;72;0;1;0;1_\x1b[16;42;0;1;16;1_":                "hold:up",
	"\x1b[90;17;122;1;0;1_\x1b[67;46;3;1;8;1_":               "hold:z/w hold:ctrl+c",
	"\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;79;1;0;1_": "blur",
}

// pipeline is the input's way from bytes to events, through one of the drivers.
type pipeline struct {
	*input
	driver driver
	events []Event
}

func newPipeline(tb testing.TB, newDriver newDriver) *pipeline {
	tb.Helper()
	p := &pipeline{input: newInput()}
	p.input.events = make(chan []Event, 1)
	var err error
	p.driver, err = newDriver(io.Discard, p.parsed)
	if err != nil {
		tb.Fatal(err)
	}
	p.driver.Clear(Size{400, 110}, tcell.ColorDefault)
	tb.Cleanup(p.driver.close)
	return p
}

// feed returns once the bytes have been all the way through.
func (p *pipeline) feed(input string) {
	p.filter.feed([]byte(input))
	p.collect()
}

func (p *pipeline) collect() {
	p.filtered.pass("", Event{Kind: identityReply})
	p.filtered.pass("", Event{Kind: endOfRead})
	p.notes = p.filtered.notes
	p.taken = 0
	p.driver.parse(p.filtered.sequences)
	p.filtered = filtered{}
	p.events = append(p.events, <-p.input.events...)
}

func TestInputDecodesTheSameThroughBothDriversWhereverItIsCut(t *testing.T) {
	for name, newDriver := range map[string]newDriver{"screen": newScreenDriver, "direct": newDirectDriver} {
		t.Run(name, func(t *testing.T) {
			p := newPipeline(t, newDriver)
			for input, want := range samples {
				for cut := range len(input) {
					p.filter = newFilter(&p.filtered)
					p.events = nil
					p.feed(input[:cut])
					p.feed(input[cut:])
					if got := describe(p.events); got != want {
						t.Errorf("%q cut at %d: got %q, want %q", input, cut, got, want)
						break
					}
				}
			}
		})
	}
}

func TestSilenceEndsWhatWasLeftOpen(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"\x1b", "P", "esc p"},
		{"\x1b", "[A", "esc up"},
		{"\x1b]0;title", "w", "w"},
		{"\x1b[1;", "w", "w"},
		{"\x1b[200~", "w", "w"},
	} {
		p := newPipeline(t, newDirectDriver)
		p.feed(c.before)
		if p.filter.patience() == 0 {
			t.Errorf("%q: nothing to wait for", c.before)
		}
		p.filter.expire()
		p.feed(c.after)
		if got := describe(p.events); got != c.want || p.filter.patience() != 0 {
			t.Errorf("%q, silence, %q: got %q", c.before, c.after, got)
		}
	}
}

func TestEndlessSequencesNeverReachTcellAndTakeNoMemory(t *testing.T) {
	for start, filler := range map[string]string{"\x1b]": "x", "\x1bP": "q", "\x1b[": "1;", "\x1b[200~": "q\r", "": "\x80"} {
		var out filtered
		f, chunk := newFilter(&out), []byte(strings.Repeat(filler, 1000))
		f.feed([]byte(start))
		f.feed(chunk)
		out = filtered{}
		if allocs := testing.AllocsPerRun(100, func() { f.feed(chunk) }); len(out.sequences) > 0 || allocs > 0 {
			t.Errorf("%q: %d bytes passed, %v allocations", start, len(out.sequences), allocs)
		}
	}
}

func FuzzInput(f *testing.F) {
	for input := range samples {
		f.Add([]byte(input))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		p := newPipeline(t, newDirectDriver)
		p.filter.feed(input)
		if !utf8.Valid(p.filtered.sequences) || len(p.filtered.notes) > len(input) || len(p.filter.partial) > 4 {
			t.Fatalf("passed %q, with %d notes", p.filtered.sequences, len(p.filtered.notes))
		}
		p.collect()
		if slices.ContainsFunc(p.events, func(e Event) bool { return strings.ContainsFunc(string(e.Key), func(r rune) bool { return r <= ' ' }) }) {
			t.Fatalf("a control code in %+v", p.events)
		}
		if slices.ContainsFunc(p.events, func(e Event) bool { return strings.ContainsFunc(e.program, unicode.IsControl) }) {
			t.Fatalf("a control code in the name in %+v", p.events)
		}
		p.feed("\x03w")
		if !strings.HasSuffix(describe(p.events), "ctrl+c w") {
			t.Fatalf("deaf after %q", input)
		}
	})
}
