// Release builds everything that is shipped into dist: static binaries for six
// platforms, a .deb for each Linux one, the licences of what is in them, and their checksums.
//
//	go run ./tools/release
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pong/cli"
)

const (
	dist  = "dist"
	share = "dist/share" // what the packages hold besides the binary
	nfpm  = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.49.1"
)

var systems = []string{"linux", "darwin", "windows"}

func main() {
	if err := release(); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release() error {
	if _, err := os.Stat("tools/release/nfpm.yaml"); err != nil {
		return errors.New("run this from the top of the checkout")
	}
	if err := errors.Join(os.RemoveAll(dist), os.MkdirAll(share, 0o755), writeShared()); err != nil {
		return err
	}
	for _, system := range systems {
		for _, arch := range []string{"amd64", "arm64"} {
			if err := build(system, arch); err != nil {
				return err
			}
		}
	}
	return errors.Join(os.RemoveAll(share), writeChecksums())
}

func writeShared() error {
	root := cli.Root()
	others, err := licences()
	if err != nil {
		return err
	}
	own, ownErr := os.ReadFile("LICENSE")
	changelog, changelogErr := os.ReadFile("CHANGELOG.md")
	return errors.Join(ownErr, changelogErr,
		os.WriteFile(dist+"/pong-licences.txt", slices.Concat(own, []byte("\n"), others), 0o644),
		writePacked(share+"/licences.gz", others),
		writePacked(share+"/changelog.gz", changelog),
		writePacked(share+"/pong.6.gz", manual(root)),
		root.GenBashCompletionFileV2(share+"/pong.bash", true),
		root.GenZshCompletionFile(share+"/pong.zsh"),
		root.GenFishCompletionFile(share+"/pong.fish", true),
	)
}

// writePacked compresses as Debian asks.
func writePacked(path string, contents []byte) error {
	var file bytes.Buffer
	packed, _ := gzip.NewWriterLevel(&file, gzip.BestCompression) // The level is a valid one.
	_, err := packed.Write(contents)
	return errors.Join(err, packed.Close(), os.WriteFile(path, file.Bytes(), 0o644))
}

func build(system, arch string) error {
	binary := fmt.Sprintf("%s/pong-%s-%s", dist, system, arch)
	if system == "windows" {
		binary += ".exe"
	}
	fmt.Println("building", binary)
	err := goCommand([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}, "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", binary, ".")
	if err != nil || system != "linux" {
		return err
	}
	// The package takes its version from the binary, so the two cannot disagree.
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return err
	}
	version, stamped := strings.CutPrefix(info.Main.Version, "v")
	if !stamped {
		return errors.New("the binary has no version: build from a git checkout")
	}
	entry := fmt.Appendf(nil, "pong (%s) unstable; urgency=medium\n\n  * See changelog.gz.\n\n -- The pong authors <>  %s\n",
		strings.Replace(version, "-", "~", 1), time.Now().Format(time.RFC1123Z))
	if err := writePacked(share+"/changelog.Debian.gz", entry); err != nil {
		return err
	}
	return goCommand([]string{"ARCH=" + arch, "VERSION=" + version}, "run", nfpm, "package", "-f", "tools/release/nfpm.yaml", "-p", "deb", "-t", dist)
}

func goCommand(env []string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

func writeChecksums() error {
	files, err := filepath.Glob(dist + "/pong*")
	if err != nil {
		return err
	}
	var sums []byte
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(file))
	}
	return os.WriteFile(dist+"/SHA256SUMS", sums, 0o644)
}
