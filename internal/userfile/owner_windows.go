package userfile

import (
	"io/fs"
	"os"
)

// On Windows a new file inherits its permissions from its folder, so there is nothing to copy.

func takeIdentity(*os.File, fs.FileInfo) bool { return true }
func giveToFolderOwner(string)                {}
