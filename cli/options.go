package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pong/config"
	"pong/engine"
	"pong/store"
)

// options is the flags that most commands share.
type options struct {
	flags         *pflag.FlagSet
	file          string
	dataDir       string
	seed          uint64
	levelArgument string // as in "pong cpu hard"
}

// settingFlag holds a setting as text, which can be checked only once the file's themes are known.
type settingFlag struct{ text, kind string }

func (f *settingFlag) String() string { return f.text }
func (f *settingFlag) Type() string   { return f.kind }

func (f *settingFlag) Set(text string) error {
	f.text = text
	return nil
}

const levelSetting = "cpu_level"

// flagNames returns a setting's flags. Help shows only the last.
func flagNames(setting config.Setting) []string {
	names := []string{strings.ReplaceAll(setting.Name, "_", "-")}
	if setting.Name == levelSetting {
		names = append(names, "level")
	}
	return names
}

// looks returns the settings that matter where no game is played.
func looks() []string { return []string{"ball", "theme", "effects", "graphics", "ascii"} }

// addSettingFlags gives the command --config and a flag for each setting, or for only those named.
func (o *options) addSettingFlags(cmd *cobra.Command, only ...string) {
	o.flags = cmd.Flags()
	for _, setting := range config.All() {
		if len(only) > 0 && !slices.Contains(only, setting.Name) {
			continue
		}
		names := flagNames(setting)
		for _, name := range names {
			addSettingFlag(cmd, name, setting)
		}
		o.hideFlags(names[:len(names)-1]...)
	}
	o.flags.StringVar(&o.file, "config", "", "The settings `FILE` to use, in place of the usual one")
}

// flagHelp has the help of each setting's flag. It is made once, since a dozen commands have these flags.
var flagHelp = sync.OnceValue(func() map[string]string {
	defaults := config.Defaults()
	help := map[string]string{}
	for _, setting := range config.All() {
		help[setting.Name] = setting.Help
		if !setting.IsSwitch() && !setting.Binding {
			help[setting.Name] += ": " + setting.Allowed(&defaults)
		}
	}
	return help
})

func addSettingFlag(cmd *cobra.Command, name string, setting config.Setting) {
	help := flagHelp()[setting.Name]
	if setting.IsSwitch() {
		cmd.Flags().Bool(name, false, help)
		return
	}
	cmd.Flags().Var(&settingFlag{setting.Default, setting.Kind}, name, help)
	_ = cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return setting.Suggestions(), cobra.ShellCompDirectiveNoFileComp
	})
}

func (o *options) addDataDir(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.dataDir, "data-dir", "", "The `DIR` for records and the host key, in place of the usual one")
}

// addGameFlags gives the command every flag of a game.
func (o *options) addGameFlags(cmd *cobra.Command) {
	o.addSettingFlags(cmd)
	o.addDataDir(cmd)
	o.flags.Uint64Var(&o.seed, "seed", 0, "Make the game's chance repeat, from the number `N`")
	for _, setting := range config.All() {
		if setting.Binding {
			o.hideFlags(flagNames(setting)...)
		}
	}
}

// hideFlags leaves flags out of the command's help. They still work.
func (o *options) hideFlags(names ...string) {
	for _, name := range names {
		o.flags.Lookup(name).Hidden = true
	}
}

// addModeFlag gives the command --mode, and returns the function that checks it.
func addModeFlag(cmd *cobra.Command, allowed []engine.Mode) (chosen func() (engine.Mode, error)) {
	list := config.List(allowed, "or")
	text := cmd.Flags().String("mode", string(allowed[0]), "The `GAME`: "+list)
	_ = cmd.RegisterFlagCompletionFunc("mode", cobra.FixedCompletions(texts(allowed), cobra.ShellCompDirectiveNoFileComp))
	return func() (engine.Mode, error) {
		mode := engine.Mode(strings.ToLower(*text))
		if !slices.Contains(allowed, mode) {
			return mode, usage(fmt.Errorf("--mode: %q is not allowed: use %s", *text, list))
		}
		return mode, nil
	}
}

func (o *options) configFile() config.File { return cmp.Or(config.File(o.file), config.DefaultFile()) }

// dir returns the data folder, or "" if there is none.
func (o *options) dir() string { return cmp.Or(o.dataDir, store.DefaultDir()) }

// settings returns the file's settings, and those with the flags on top.
func (o *options) settings() (saved, inForce config.Settings, err error) {
	saved, err = o.configFile().Load()
	if err != nil {
		return saved, saved, usage(err)
	}
	if _, err := os.Stat(o.file); o.file != "" && errors.Is(err, fs.ErrNotExist) {
		complain(o.file + " does not exist yet, so the settings are the defaults")
	}
	changes := config.Changes{}
	for _, setting := range config.All() {
		text, typedAs := o.typedValue(setting)
		if typedAs == "" {
			continue
		}
		trial := saved
		if err := setting.Set(&trial, text); err != nil {
			return saved, saved, usage(fmt.Errorf("%s: %w", typedAs, err))
		}
		changes[setting.Name] = text
	}
	inForce, err = saved.With(changes)
	if err != nil {
		return saved, saved, usage(err)
	}
	return saved, inForce, nil
}

// typedValue returns a setting's value on the command line and what it was called there, or nothing.
func (o *options) typedValue(setting config.Setting) (text, typedAs string) {
	if setting.Name == levelSetting && o.levelArgument != "" {
		return o.levelArgument, "LEVEL"
	}
	o.flags.Visit(func(flag *pflag.Flag) { // It goes in the order that they were typed, so the last one wins.
		if slices.Contains(flagNames(setting), flag.Name) {
			text = flag.Value.String()
			typedAs = "--" + flag.Name
		}
	})
	return text, typedAs
}
