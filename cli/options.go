package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pong/config"
	"pong/store"
	"pong/tui"
	"pong/tui/terminal"
)

// options is the flags that most commands share.
type options struct {
	flags   *pflag.FlagSet
	file    string
	dataDir string
	seed    uint64
	records *store.Local
}

// settingFlag holds a setting as text, which can be checked only once the file's themes are known.
type settingFlag struct{ text, kind string }

func (f *settingFlag) String() string { return f.text }
func (f *settingFlag) Type() string   { return f.kind }

func (f *settingFlag) Set(text string) error {
	f.text = text
	return nil
}

func flagName(setting config.Setting) string { return strings.ReplaceAll(setting.Name, "_", "-") }

// looks returns the settings that matter where no game is played.
func looks() []string { return []string{"ball", "theme", "effects", "ascii"} }

// addSettings gives the command --config and a flag for each setting, or for only those named.
func (o *options) addSettings(cmd *cobra.Command, only ...string) {
	defaults := config.Defaults()
	o.flags = cmd.Flags()
	o.flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "level" {
			name = "cpu-level"
		}
		return pflag.NormalizedName(name)
	})
	for _, setting := range config.All() {
		if len(only) > 0 && !slices.Contains(only, setting.Name) {
			continue
		}
		name, help := flagName(setting), setting.Help
		if name == "cpu-level" {
			help += " (also --level)"
		}
		if setting.IsSwitch() {
			o.flags.Bool(name, false, help)
			continue
		}
		if !setting.Binding {
			help += ": " + setting.Allowed(&defaults)
		}
		o.flags.Var(&settingFlag{setting.Default, setting.Kind}, name, help)
		_ = cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return setting.Suggestions(), cobra.ShellCompDirectiveNoFileComp
		})
	}
	o.flags.StringVar(&o.file, "config", "", "The settings `FILE` to use, in place of the usual one")
}

func (o *options) addDataDir(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.dataDir, "data-dir", "", "The `DIR` for records and the host key, in place of the usual one")
}

// addAll gives the command every flag of a game.
func (o *options) addAll(cmd *cobra.Command) {
	o.addSettings(cmd)
	o.addDataDir(cmd)
	o.flags.Uint64Var(&o.seed, "seed", 0, "Make the game's chance repeat, from the number `N`")
}

func (o *options) configFile() config.File {
	if o.file == "" {
		return config.DefaultFile()
	}
	return config.File(o.file)
}

func (o *options) dir() string {
	if o.dataDir == "" {
		return store.DefaultDir()
	}
	return o.dataDir
}

// settings returns the file's settings, and those with the flags on top.
func (o *options) settings() (saved, inForce config.Settings, err error) {
	if saved, err = o.configFile().Load(); err != nil {
		return saved, saved, usage(err)
	}
	if _, err := os.Stat(o.file); o.file != "" && errors.Is(err, fs.ErrNotExist) {
		complain(o.file + " does not exist yet, so the settings are the defaults")
	}
	changes := config.Changes{}
	for _, setting := range config.All() {
		if flag := o.flags.Lookup(flagName(setting)); flag != nil && flag.Changed {
			scratch := saved
			if err := setting.Set(&scratch, flag.Value.String()); err != nil {
				return saved, saved, usage(fmt.Errorf("--%s: %w", flag.Name, err))
			}
			changes[setting.Name] = flag.Value.String()
		}
	}
	if inForce, err = saved.With(changes); err != nil {
		return saved, saved, usage(err)
	}
	return saved, inForce, nil
}

// player returns the person at this machine.
func (o *options) player() (player tui.Player, err error) {
	player = tui.Player{Mailbox: tui.NewMailbox(), Save: o.configFile().Save, Seed: rand.Uint64, Link: tui.Direct{}}
	o.records = store.OpenLocal(o.dir(), player.Mailbox.Warn)
	player.Records = o.records.Profile
	player.Suspend = func() { o.records.WhileUnlocked(terminal.StopJob) }
	player.Flush = func() {
		terminal.IgnoreStops()
		o.records.Close()
	}
	if o.flags.Changed("seed") {
		var matches atomic.Uint64 // a host's guests start matches too
		player.Seed = func() uint64 { return o.seed + matches.Add(1) - 1 }
	}
	player.Saved, player.Settings, err = o.settings()
	return player, err
}
