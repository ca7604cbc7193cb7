package store

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strconv"

	"pong/engine/replay"
)

// DamageError is proof that a store is damaged. There is one rule for that: bytes that
// were read without error break the format. Only inspect applies it, so a failed read,
// a busy lock or a panic never counts.
type DamageError struct{ What string }

func (e *DamageError) Error() string { return "it is damaged: " + e.What }

func inspectFile(path string, buckets []string) error {
	return readPages(path, func(r *pageReader) error { return inspect(r, buckets) })
}

func readPages(path string, read func(*pageReader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return read(newPageReader(file, info.Size()))
}

func newPageReader(file io.ReaderAt, size int64) *pageReader {
	return &pageReader{file: file, size: uint64(size), used: map[uint64]bool{}}
}

// inspect checks the store's frame, its players and the named buckets. Given all the
// buckets, it checks that every page is accounted for.
func inspect(r *pageReader, names []string) error {
	h, buckets := r.buckets()
	version := r.version(buckets)
	if version > formatVersion && r.readErr == nil {
		return newerFormat(version)
	}
	whole := slices.Equal(names, allBuckets())
	players := r.checkPlayers(buckets[playersBucket], version)
	for _, name := range []string{resultsBucket, replaysBucket} {
		if !buckets[name].isBucket {
			r.note("the bucket %q is missing", name)
		} else if slices.Contains(names, name) {
			r.walkBucket(buckets[name], func(e entry) { r.checkEntry(name, e, version) })
		}
	}
	if version == 1 {
		r.checkFormat1(buckets, players, whole)
	}
	if whole && r.damage == nil {
		r.checkFreeList(h)
	}

	switch {
	case r.readErr != nil:
		return r.readErr
	case r.damage != nil:
		return &DamageError{r.damage[0]}
	}
	return nil
}

func (r *pageReader) buckets() (header, map[string]entry) {
	buckets := map[string]entry{}
	h, ok := r.newestHeader()
	if !ok {
		return h, buckets
	}
	if h.pages > r.size/r.pageSize {
		r.note("the file is cut short")
	}
	r.walk(r.claim(h.root), func(e entry) { buckets[string(e.key)] = e })
	return h, buckets
}

func (r *pageReader) version(buckets map[string]entry) (version int) {
	r.walkBucket(buckets[metaBucket], func(e entry) {
		if string(e.key) == versionKey && !e.isBucket {
			version, _ = strconv.Atoi(string(e.value))
		}
	})
	if version < 1 {
		r.note("it has no format version")
	}
	return version
}

// checkPlayers returns their IDs. The bucket's sequence counts the players ever added, and none is ever removed.
func (r *pageReader) checkPlayers(bucket entry, version int) map[string]bool {
	players := map[string]bool{}
	added := r.walkBucket(bucket, func(e entry) {
		players[string(e.key)] = true
		r.checkEntry(playersBucket, e, version)
	})
	if uint64(len(players)) < added {
		r.note("it has %d of its %d players", len(players), added)
	}
	return players
}

func (r *pageReader) checkEntry(bucket string, e entry, version int) {
	_, intact := withoutChecksum(e.key, e.value)
	if version == 1 {
		intact = isWellFormed(bucket, e.key, e.value)
	}
	if !intact || e.isBucket {
		r.note("the entry %.60q in %s is broken", e.key, bucket)
	}
}

// isWellFormed reports whether a value, without any checksum, is of the kind that a bucket holds.
func isWellFormed(bucket string, key, value []byte) bool {
	switch bucket {
	case playersBucket:
		return json.Unmarshal(value, new(player)) == nil
	case resultsBucket:
		var result Result
		return json.Unmarshal(value, &result) == nil && bytes.Equal(key, resultKey(result.ID))
	default:
		_, err := replay.Read(bytes.NewReader(value))
		return err == nil && len(key) == len(resultKey(0))
	}
}
