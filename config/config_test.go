package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pong/engine"
)

func write(t *testing.T, text string) File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return File(path)
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestDefaultsAreTheStandardRules(t *testing.T) {
	if got := Defaults().Setup(engine.Classic, 1).Tuning; got != engine.Standard() {
		t.Errorf("got %+v", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "theme = \"space\"\nball_speed = 3\nwin_score = 5\n"
	want := Changes{"theme": "space", "ball_speed": "3", "win_score": "5"}
	for _, text := range []string{
		clean,
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"  Theme=' Space '\t# mine\nBall-Speed = 3.0\nSound = False\n\nWIN_SCORE = 5.0",
		"\"theme\" = \"\"\"\nspace\"\"\"\nball_speed = \"3\"\nwin_score = +5\n",
	} {
		s, err := write(t, text).Load()
		if got := s.Since(Defaults()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadFilesNameTheCauseAndWhatIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		"ball_speed = nan":                               `ball_speed: "NaN" is not allowed: use a number from 0.25 to 5`,
		"ball_speed = -1":                                "from 0.25 to 5",
		"cpu_speed = 1e300":                              "cpu_speed",
		"win_score = 2.5":                                "a whole number from 1 to 99",
		`ball = "\u001b"`:                                `ball: "\x1b" is not allowed`,
		`ball = "\u202e"`:                                "one character or emoji",
		`ball = "ab"`:                                    "one character or emoji",
		`theme = "nope"`:                                 "use neon, classic",
		"colour = 1":                                     `unknown key "colour": the keys are ball, theme`,
		"\ntheme = space":                                "line 2",
		"theme = 'neon'\nTheme = 'space'":                "set twice",
		`p1_up = "j"`:                                    `"j" cannot be both p1_up and p2_down`,
		`p2_smash = "Q"`:                                 "both leaving and p2_smash",
		"[themes.mine]\nball = 'puce'":                   `themes.mine.ball: "puce" is not allowed`,
		"[themes.mine]\nwin_score = 3":                   "themes.mine: unknown key",
		strings.Repeat("a.", 400_000) + "a = 1":          "dots and brackets",
		"themes = 3":                                     "[themes.NAME]",
		"#" + strings.Repeat("x", 1<<20):                 "1 MiB",
		"a = " + strings.Repeat("[", 500000):             "line 1: over the limit",
		"a = ['''\n#''', " + strings.Repeat("[", 500000): "line 2: over the limit",
	} {
		file := write(t, text)
		_, err := file.Load()
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), string(file)) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestPrintedSettingsReadBackTheSame(t *testing.T) {
	s, err := parse(`ball = "👩‍🚀"` + "\np1_smash = '\" \\'\ntheme = 'Mïne'\n[themes.'Mïne']\nbase = 'terminal'\nball = '#FF8800'\nstars = true")
	if err != nil {
		t.Fatal(err)
	}
	if again, err := parse(s.TOML()); err != nil || !reflect.DeepEqual(again, s) {
		t.Errorf("%v:\n%s", err, s.TOML())
	}
}

func TestSteppingNeverLeavesWhatIsAllowed(t *testing.T) {
	for _, setting := range All() {
		s := Defaults()
		for i := 0; i < 300 && !setting.Binding; i++ {
			setting.Step(&s, 1-i/120%2*2)
			if err := setting.Set(&s, setting.Text(&s)); err != nil {
				t.Fatalf("%s: %v", setting.Name, err)
			}
		}
	}
}

func TestSaveKeepsWhatTheUserWrote(t *testing.T) {
	const before = "# my pong\r\nBall  =  '#'   # a hash # really\r\nTheme = \"mine\"\r\n\r\n# for evenings\r\n[themes.mine]\r\nball = \"red\" # not the setting"
	const after = "# my pong\r\nBall  =  \"🏐\"   # a hash # really\r\nTheme = \"mine\"\r\nwin_score = 3\r\n\r\n# for evenings\r\n[themes.mine]\r\nball = \"red\" # not the setting\r\n"
	file := write(t, before)
	if err := file.Save(Changes{"ball": "🏐", "win_score": "3"}); err != nil {
		t.Fatal(err)
	}
	if got := contents(t, string(file)); got != after {
		t.Errorf("got %q", got)
	}
}

func TestSaveChangesASwitchWrittenInCapitals(t *testing.T) {
	file := write(t, "Sound = TRUE # beep\nascii = True\n")
	if err := file.Save(Changes{"sound": "false"}); err != nil || contents(t, string(file)) != "Sound = false # beep\nascii = True\n" {
		t.Errorf("%v: %q", err, contents(t, string(file)))
	}
}

func TestSaveFollowsSymlinksEvenToANewFile(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link.toml")
	if err := os.Symlink(filepath.Join("dotfiles", "pong.toml"), link); err != nil {
		t.Skip(err)
	}
	for _, theme := range []string{"light", "space"} {
		if err := File(link).Save(Changes{"theme": theme}); err != nil {
			t.Fatal(err)
		}
		if got := contents(t, filepath.Join(dir, "dotfiles", "pong.toml")); got != fmt.Sprintf("theme = %q\n", theme) {
			t.Errorf("the link's target holds %q", got)
		}
	}
}

func TestSavesAtTheSameMomentAreAllKept(t *testing.T) {
	file := write(t, "")
	want := Changes{"theme": "light", "win_score": "3", "sound": "true", "ascii": "true", "ball": "O", "effects": "off"}
	var panels sync.WaitGroup
	for name, value := range want {
		panels.Go(func() {
			if err := file.Save(Changes{name: value}); err != nil {
				t.Error(err)
			}
		})
	}
	panels.Wait()
	saved, err := file.Load()
	if got := saved.Since(Defaults()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSaveLeavesAFileThatBrokeMeanwhile(t *testing.T) {
	file := write(t, "theme = ")
	if err := file.Save(Changes{"sound": "true"}); err == nil || contents(t, string(file)) != "theme = " {
		t.Errorf("got %v", err)
	}
}

func TestWASDGoesByPlaceUnlessAKeyWasChosen(t *testing.T) {
	chosen := defaultKeys
	chosen[1][Smash] = "r"
	for name, c := range map[string]struct {
		keys             Bindings
		key, place, want string
	}{
		"Colemak's S":  {defaultKeys, "s", "d", "right"},
		"Dvorak's E":   {defaultKeys, "e", "d", "right"},
		"AZERTY's Q":   {defaultKeys, "q", "a", "left"},
		"Dvorak's H":   {defaultKeys, "h", "j", "left"},
		"Bépo's P":     {defaultKeys, "p", "e", ""},
		"a chosen key": {chosen, "r", "s", "smash"},
	} {
		got := ""
		if _, action, found := c.keys.ForKey(c.key, c.place); found {
			got = action.String()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReferencePageListsEverySettingAndColour(t *testing.T) {
	page, s := contents(t, "../docs/settings.md"), Defaults()
	var want []string
	for _, setting := range All() {
		allowed := setting.Allowed(&s)
		if setting.Binding {
			want = append(want, allowed)
			allowed = "keys"
		}
		want = append(want, fmt.Sprintf("| `%s` | `%s` | %s | %s |", setting.Name, setting.literal(&s), allowed, setting.Help))
	}
	for _, name := range append(roleNames(), s.ThemeNames()...) {
		want = append(want, "`"+name+"`")
	}
	for _, text := range want {
		if !strings.Contains(page, text) {
			t.Errorf("docs/settings.md lacks:\n%s", text)
		}
	}
	for _, block := range strings.Split(page, "```toml\n")[1:] {
		example, _, _ := strings.Cut(block, "```")
		if _, err := parse(example); err != nil {
			t.Errorf("an example in docs/settings.md: %v", err)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("# c\ntheme = '''\nspace''' # d\nthemes.a.ball = 'red'\n[themes.b]\n")
	f.Add(Defaults().TOML())
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if err != nil || strings.HasPrefix(text, "\ufeff") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
			return
		}
		changes := Changes{"theme": "light", "ball": "#"}
		want, _ := s.With(changes)
		edited := edit(text, changes, &want)
		if got, err := parse(edited); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q became %q: %v", text, edited, err)
		}
	})
}
