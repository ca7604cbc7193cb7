// Package userfile is the one way in which the program writes a file that belongs to
// the user: settings, exports, the host key and a new store.
package userfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// The modes for a new file. The user's umask narrows them further.
const (
	Private fs.FileMode = 0o600
	Shared  fs.FileMode = 0o666
)

// Replace gives path the contents that write puts into a draft, or leaves it as it was.
// A link stays a link, and an existing file keeps its mode and owner.
func Replace(path string, newMode fs.FileMode, write func(draft *os.File) error) error {
	if err := replace(followLinks(path), newMode, write); err != nil {
		return fmt.Errorf("%s was not written: %w", path, withoutPath(err))
	}
	return nil
}

// WriteFile is Replace for contents that are already in memory.
func WriteFile(path string, newMode fs.FileMode, contents []byte) error {
	return Replace(path, newMode, func(draft *os.File) error {
		_, err := draft.Write(contents)
		return err
	})
}

func replace(path string, mode fs.FileMode, write func(*os.File) error) error {
	old, err := statWritable(path)
	if err != nil {
		return err
	}
	if old != nil {
		mode = Private // Nobody else may open the draft before it has the old file's mode.
	}
	dir := filepath.Dir(path)
	draft, err := os.OpenFile(filepath.Join(dir, ".pong-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := write(draft); err != nil {
		return err
	}

	if old == nil {
		giveToFolderOwner(draft.Name())
	} else if !takeIdentity(draft, old) {
		return overwrite(path, draft)
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	syncFolder(dir)
	return nil
}

// statWritable returns nil for a file that does not exist. Renaming over a file would
// get past its permissions, so it asks them first.
func statWritable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// overwrite copies a finished draft into a file that a rename would take from its owner or its other names.
func overwrite(path string, draft *os.File) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := draft.Seek(0, io.SeekStart); err != nil {
		return err
	}
	size, err := io.Copy(file, draft)
	if err != nil {
		return err
	}
	return errors.Join(file.Truncate(size), file.Sync())
}

// syncFolder makes a rename last through a power cut, on the systems that can.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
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

// withoutPath drops the name of a draft or a lock, which means nothing to the user.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
