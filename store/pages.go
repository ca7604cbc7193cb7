package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"io"
	"os"
)

// bbolt trusts its file: a page that points at itself overflows the stack, which Go cannot
// recover from. So this file reads bbolt's pages with ordinary reads, and trusts nothing.
// It only reads. The layout is that of bbolt's internal/common package.

const (
	pageHeaderSize   = 16 // id, kind, number of elements, number of overflow pages
	elementSize      = 16
	bucketHeaderSize = 16 // root page, sequence
	metaPageSize     = pageHeaderSize + 64

	branchPage   = 0x01
	leafPage     = 0x02
	freeListPage = 0x10

	boltMagic = 0xED0CDAED
)

var native = binary.NativeEndian

// entry is a key and its value on a leaf page.
type entry struct {
	key, value []byte
	isBucket   bool
}

// pageReader reads one file's pages, and goes on past those that are damaged.
type pageReader struct {
	file     io.ReaderAt
	size     uint64
	pageSize uint64
	used     map[uint64]bool

	damage  []string
	readErr error // Once a read has failed, nothing is known about the file.
}

func (r *pageReader) note(format string, args ...any) {
	const mostNoted = 10
	if len(r.damage) < mostNoted {
		r.damage = append(r.damage, fmt.Sprintf(format, args...))
	}
}

// read returns nil for bytes that lie past the end of the file or cannot be read.
func (r *pageReader) read(offset, length uint64) []byte {
	if offset > r.size || length > r.size-offset || r.readErr != nil {
		return nil
	}
	data := make([]byte, length)
	if _, err := r.file.ReadAt(data, int64(offset)); err != nil {
		r.readErr = err
		return nil
	}
	return data
}

// header is what bbolt calls a meta page. A file starts with two, which commits take turns to write.
type header struct {
	pageSize, root, freeList, pages, commit uint64
}

func (r *pageReader) headerAt(offset uint64) (h header, ok bool) {
	page := r.read(offset, metaPageSize)
	if page == nil {
		return h, false
	}
	fields := page[pageHeaderSize:]
	hash := fnv.New64a()
	hash.Write(fields[:56])
	h = header{
		pageSize: uint64(native.Uint32(fields[8:])),
		root:     native.Uint64(fields[16:]),
		freeList: native.Uint64(fields[32:]),
		pages:    native.Uint64(fields[40:]),
		commit:   native.Uint64(fields[48:]),
	}
	return h, native.Uint32(fields) == boltMagic && native.Uint64(fields[56:]) == hash.Sum64() && h.pageSize >= 512
}

// newestHeader also sets the page size. With one header lost, bbolt would fall back on
// the other and so might silently drop the last commit.
func (r *pageReader) newestHeader() (h header, ok bool) {
	r.pageSize = uint64(os.Getpagesize())
	first, firstOK := r.headerAt(0)
	if firstOK {
		r.pageSize = first.pageSize
	}
	second, secondOK := r.headerAt(r.pageSize)
	switch {
	case r.size == 0:
		r.note("the file is empty")
	case !firstOK || !secondOK:
		r.note("its header is broken")
	}
	if !firstOK || secondOK && second.commit > first.commit {
		return second, secondOK
	}
	return first, true
}

// page returns a page with its overflow pages, or nil if there is none of that number.
func (r *pageReader) page(id uint64) []byte {
	if id < 2 || id >= r.size/r.pageSize {
		return nil
	}
	page := r.read(id*r.pageSize, r.pageSize)
	if page == nil || native.Uint64(page) != id {
		return nil
	}
	if overflow := uint64(native.Uint32(page[12:])); overflow > 0 {
		return r.read(id*r.pageSize, (1+overflow)*r.pageSize)
	}
	return page
}

// claim is page for a page that only one thing may point at.
func (r *pageReader) claim(id uint64) []byte {
	page := r.page(id)
	if page == nil {
		r.note("page %d is missing", id)
		return nil
	}
	for part := range uint64(len(page)) / r.pageSize {
		if r.used[id+part] {
			r.note("page %d is used twice", id+part)
			return nil
		}
		r.used[id+part] = true
	}
	return page
}

func kindOf(page []byte) uint16 { return native.Uint16(page[8:]) }

// keyRange is the keys that a search expects to find under a page or an element.
type keyRange struct{ first, last []byte }

// walk visits the entries under a page in order.
func (r *pageReader) walk(page []byte, visit func(entry)) (keys keyRange) {
	if page == nil {
		return keys
	}
	id := native.Uint64(page)
	kind := kindOf(page)
	count := int(native.Uint16(page[10:]))
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeaderSize+count*elementSize > len(page) {
		r.note("page %d is broken", id)
		return keys
	}
	for i := range count {
		below := r.element(page[pageHeaderSize+i*elementSize:], kind, visit)
		if bytes.Compare(below.first, keys.last) <= 0 {
			r.note("page %d has a broken key", id)
		}
		if i == 0 {
			keys.first = below.first
		}
		keys.last = below.last
	}
	return keys
}

// element visits what one element of a page leads to. A broken element has no keys.
func (r *pageReader) element(element []byte, kind uint16, visit func(entry)) keyRange {
	word := func(i int) uint64 { return uint64(native.Uint32(element[4*i:])) }
	span := func(from, length uint64) []byte {
		if from+length > uint64(len(element)) {
			return nil
		}
		return element[from : from+length]
	}
	if kind == branchPage {
		key := span(word(0), word(1))
		below := r.walk(r.claim(native.Uint64(element[8:])), visit)
		if bytes.Compare(key, below.first) > 0 {
			return keyRange{}
		}
		return keyRange{key, below.last}
	}
	key := span(word(1), word(2))
	value := span(word(1)+word(2), word(3))
	if key == nil || value == nil {
		return keyRange{}
	}
	visit(entry{key: key, value: value, isBucket: word(0)&1 != 0})
	return keyRange{key, key}
}

// walkBucket visits a bucket's entries, and returns its sequence number.
func (r *pageReader) walkBucket(bucket entry, visit func(entry)) (sequence uint64) {
	if !bucket.isBucket || len(bucket.value) < bucketHeaderSize {
		r.note("the bucket %q is broken", bucket.key)
		return 0
	}
	switch inline := bucket.value[bucketHeaderSize:]; {
	case !isInline(bucket):
		r.walk(r.claim(native.Uint64(bucket.value)), visit)
	case len(inline) >= pageHeaderSize && kindOf(inline) == leafPage:
		r.walk(inline, visit)
	default:
		r.note("the bucket %q is broken", bucket.key)
	}
	return native.Uint64(bucket.value[8:])
}

// isInline reports whether a bucket is small enough to hold its one page in its own value.
func isInline(bucket entry) bool {
	return len(bucket.value) >= bucketHeaderSize && native.Uint64(bucket.value) == 0
}

// checkFreeList follows a walk of everything. A write would reuse any page that the list names.
func (r *pageReader) checkFreeList(h header) {
	page := r.claim(h.freeList)
	if page == nil || kindOf(page) != freeListPage {
		r.note("the list of free pages is broken")
		return
	}
	ids, count := page[pageHeaderSize:], uint64(native.Uint16(page[10:]))
	if count == 0xffff { // The real count did not fit, and comes first.
		count = native.Uint64(ids)
		ids = ids[8:]
	}
	for i := range min(count, uint64(len(ids)/8)) {
		id := native.Uint64(ids[8*i:])
		if id < 2 || id >= h.pages || r.used[id] {
			r.note("the list of free pages is broken")
			return
		}
		r.used[id] = true
	}
	if count > uint64(len(ids)/8) || uint64(len(r.used))+2 != h.pages {
		r.note("some pages are neither in use nor free")
	}
}

// sweep visits the entries of every leaf page, whether or not anything still points at it.
// Some will be old copies.
func (r *pageReader) sweep(visit func(entry)) {
	for id := range r.size / r.pageSize {
		page := r.page(id)
		if page == nil || kindOf(page) != leafPage {
			continue
		}
		r.walk(page, func(e entry) {
			if !e.isBucket {
				visit(e)
			} else if isInline(e) {
				r.walkBucket(e, visit)
			}
		})
	}
}
