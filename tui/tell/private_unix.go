//go:build unix

package tell

import (
	"os"
	"syscall"
)

// isPrivate reports whether dir is a real folder of ours that nobody else can enter.
func isPrivate(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && info.Mode().Perm()&0o077 == 0 && int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid()
}
