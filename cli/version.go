package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version reports what the Go toolchain stamped, so that it is never a guess.
func version() string {
	number := "(version unknown: built without version control information)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		number = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
