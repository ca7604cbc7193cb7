package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pong/internal/userfile"
)

const maxFileSize = 1 << 20

// File is the path of a settings file, which need not exist.
type File string

// DefaultFile returns the file in the platform's config folder, or "" for a user with no home.
func DefaultFile() File {
	dir := userfile.Folder(xdg.ConfigHome, "XDG_CONFIG_HOME")
	if dir == "" {
		return ""
	}
	return File(filepath.Join(dir, "config.toml"))
}

// ErrNoHome means that there is no usual place for the settings file.
var ErrNoHome = errors.New("HOME is not set, so name a settings file with --config")

// Load returns the file's settings over the defaults.
func (f File) Load() (Settings, error) {
	_, s, err := f.read()
	return s, err
}

// Save writes the changes into the file as it is now, and leaves the rest of it alone.
func (f File) Save(changes Changes) error {
	if f == "" {
		return ErrNoHome
	}
	unlock, err := userfile.Lock(string(f))
	if err != nil {
		return err
	}
	defer unlock()
	text, s, err := f.read()
	if err != nil {
		return err
	}
	s, err = s.With(changes)
	if err != nil {
		return err
	}
	text = edit(text, changes, &s)
	if saved, err := parse(text); err != nil || len(saved.Since(s)) > 0 {
		return fmt.Errorf("%s: cannot change it without losing something: edit it yourself", f)
	}
	return userfile.WriteFile(string(f), userfile.Shared, []byte(text))
}

func (f File) read() (string, Settings, error) {
	file, err := os.Open(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return "", Defaults(), nil
	} else if err != nil {
		return "", Settings{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return "", Settings{}, err
	}
	if len(data) > maxFileSize {
		return "", Settings{}, fmt.Errorf("%s: the file is over the limit of 1 MiB", f)
	}
	var s Settings
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err == nil {
		s, err = parse(text)
	}
	if err != nil {
		return "", s, fmt.Errorf("%s: %w", f, err)
	}
	return text, s, nil
}
