package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 1 << 20

// File is the path of a settings file, which need not exist.
type File string

// DefaultFile returns the file in the platform's config folder.
func DefaultFile() File { return File(filepath.Join(xdg.ConfigHome, "pong", "config.toml")) }

// Load returns the file's settings over the defaults.
func (f File) Load() (Settings, error) {
	_, s, err := f.read()
	return s, err
}

// Save writes the changes into the file as it is now, and leaves the rest of it alone.
func (f File) Save(changes Changes) error {
	text, s, err := f.read()
	if err != nil {
		return err
	}
	if s, err = s.With(changes); err != nil {
		return err
	}
	text = edit(text, changes, &s)
	if saved, err := parse(text); err != nil || len(saved.Since(s)) > 0 {
		return fmt.Errorf("%s: cannot change it without losing something: edit it yourself", f)
	}

	path := followLinks(string(f))
	// Replacing the file would get past its permissions, so ask them first.
	if old, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		info, err := old.Stat()
		if err = errors.Join(err, old.Close()); err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file", f)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(text))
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

// followLinks returns the file that path leads to, even one that does not exist yet.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}
