package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const licencesHead = `pong is built from the modules below, each under the licence that follows its name.
The source of any of them can be had with: go mod download MODULE@VERSION
`

var licenceFile = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice|patents)`)

// licences returns the texts for Go itself, and for every module that is linked in on any system.
func licences() ([]byte, error) {
	folders := map[string]string{}
	for _, system := range systems {
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{else}}Go {{context.GOROOT}}{{end}}", ".")
		list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system)
		list.Stderr = os.Stderr
		output, err := list.Output()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(output)) {
			if module, folder, found := strings.Cut(strings.TrimSpace(line), " "); found {
				folders[module] = folder
			}
		}
	}
	text := []byte(licencesHead)
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		own, err := licencesIn(folders[module])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", module, err)
		}
		text = fmt.Appendf(text, "\n==== %s ====\n\n%s", module, own)
	}
	return text, nil
}

func licencesIn(folder string) (text []byte, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
			continue
		}
		contents, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		text = append(text, contents...)
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence", folder)
	}
	return text, nil
}
