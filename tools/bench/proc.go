//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// cpuTime returns the time that all of a process's threads have spent running.
func cpuTime(pid int) (total time.Duration) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, file := range files {
		var running time.Duration
		text, _ := os.ReadFile(file)
		_, _ = fmt.Sscan(string(text), &running)
		total += running
	}
	return total
}

// residentKiB returns a process's memory, leaving out mapped files.
func residentKiB(pid int) (kib int) {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, after, _ := strings.Cut(string(text), "RssAnon:")
	_, _ = fmt.Sscan(after, &kib)
	return kib
}

// percentile returns a share of the way through the samples, in milliseconds.
func percentile(samples []time.Duration, share float64) string {
	if len(samples) == 0 {
		return "-"
	}
	slices.Sort(samples)
	return fmt.Sprintf("%.2f ms", samples[int(share*float64(len(samples)-1))].Seconds()*1000)
}
