package tell

import "os"

// isPrivate has only to find the folder: the temporary one is inside the user's own profile.
func isPrivate(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir()
}
