// Package store holds what the program writes: results, records, replays and ratings.
// A store is one bbolt file. docs/records.md describes its format.
package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

const formatVersion = 2

const (
	metaBucket    = "meta"
	playersBucket = "players"
	resultsBucket = "results"
	replaysBucket = "replays"

	versionKey = "version"
)

func allBuckets() []string {
	return []string{metaBucket, playersBucket, resultsBucket, replaysBucket}
}

func resultKey(id uint64) []byte { return binary.BigEndian.AppendUint64(nil, id) }

// withChecksum returns a value as it is stored. bbolt has no checksums of its own, so a
// changed byte would otherwise go unnoticed. The checksum covers the key as well.
func withChecksum(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(slices.Clip(value), checksum(key, value))
}

// withoutChecksum undoes withChecksum, and reports whether the key and value are intact.
func withoutChecksum(key, stored []byte) (value []byte, intact bool) {
	end := len(stored) - crc32.Size
	if end < 0 {
		return nil, false
	}
	return stored[:end], checksum(key, stored[:end]) == binary.BigEndian.Uint32(stored[end:])
}

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value)
}

// database runs transactions. The local one opens its file for each, and a server's stays open.
type database interface {
	// view may read the players bucket, and the others that are named.
	view(work func(tx) error, buckets ...string) error
	update(work func(tx) error) error
}

// tx is a transaction on a store that has passed inspection. The zero tx is an empty store.
type tx struct {
	bolt    *bolt.Tx
	version int
	changes *[]changedPlayer // If it is set, it is told of each player that is written.
	guest   *[]byte          // If it is set, it is the only value that there is.
}

func (t tx) bucket(name string) *bolt.Bucket { return t.bolt.Bucket([]byte(name)) }

// get returns nil if there is no such key. The bytes last only as long as the transaction.
func (t tx) get(bucket string, key []byte) ([]byte, error) {
	if t.guest != nil {
		return *t.guest, nil
	}
	if t.bolt == nil {
		return nil, nil
	}
	stored := t.bucket(bucket).Get(key)
	if stored == nil || t.version == 1 {
		return stored, nil
	}
	value, intact := withoutChecksum(key, stored)
	if !intact {
		return nil, fmt.Errorf("the entry %q in %s fails its checksum", key, bucket)
	}
	return value, nil
}

func (t tx) put(bucket string, key, value []byte) error {
	if t.guest != nil {
		*t.guest = value
		return nil
	}
	return t.bucket(bucket).Put(key, withChecksum(key, value))
}

func (t tx) putJSON(bucket string, key []byte, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return t.put(bucket, key, text)
}

// putVersion writes no checksum, so that every release can tell a store that is too new for it.
func (t tx) putVersion() error {
	return t.bucket(metaBucket).Put([]byte(versionKey), []byte(strconv.Itoa(formatVersion)))
}

// begin checks a transaction's format. One that may write first brings the store up to date.
func begin(boltTx *bolt.Tx) (tx, error) {
	t := tx{bolt: boltTx}
	version, err := strconv.Atoi(string(t.bucket(metaBucket).Get([]byte(versionKey))))
	switch {
	case err != nil:
		return t, errors.New("the store has no format version")
	case version > formatVersion:
		return t, newerFormat(version)
	case version == 1 && boltTx.Writable():
		return migrate(boltTx)
	}
	t.version = version
	return t, nil
}

func newerFormat(version int) error {
	return fmt.Errorf("written by a newer pong (format %d), so it is left alone: upgrade pong", version)
}
