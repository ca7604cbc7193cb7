//go:build unix

package userfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// takeIdentity gives a draft the owner and mode of the file that it will replace, and
// reports whether the draft can then stand in for it.
func takeIdentity(draft *os.File, old fs.FileInfo) bool {
	stat := old.Sys().(*syscall.Stat_t)
	return stat.Nlink == 1 && draft.Chown(int(stat.Uid), int(stat.Gid)) == nil && draft.Chmod(old.Mode().Perm()) == nil
}

// giveToFolderOwner keeps "sudo -E pong" from locking a user out of their own settings and records.
func giveToFolderOwner(path string) {
	if os.Geteuid() != 0 {
		return
	}
	if folder, err := os.Stat(filepath.Dir(path)); err == nil {
		stat := folder.Sys().(*syscall.Stat_t)
		_ = os.Lchown(path, int(stat.Uid), int(stat.Gid)) // Some file systems have no owners.
	}
}
