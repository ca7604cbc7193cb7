package userfile

import (
	"os"
	"path/filepath"
)

// Folder returns pong's folder under base, which the environment variable may have
// chosen. It returns "" if base is only a guess because the user has no home.
func Folder(base, variable string) string {
	if _, err := os.UserHomeDir(); err != nil && !filepath.IsAbs(os.Getenv(variable)) {
		return ""
	}
	return filepath.Join(base, "pong")
}
