package spill

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
)

const (
	entrySize = 8 + 1
	// The latest keys are answered from a cache, which grows with the table up to 32 MB.
	cachedOfBucket = 512
	mostCached     = 1 << 21
)

// Table maps keys to a byte, which is 0 for a key that was never set. It uses
// extendible hashing: a look-up reads one block, and growth splits one block
// at a time, so neither slows down with size.
type Table struct {
	file *File
	// seed keeps anyone from choosing keys that all fall into one bucket.
	seed maphash.Seed
	// directory is indexed by the low bits of a key's hash.
	directory []*bucket
	cache     []entry

	loaded  *bucket
	entries []byte
}

type bucket struct {
	block block
	// bits is how many bits of the hash its keys have in common.
	bits uint8
	size uint16
}

type entry struct {
	key   uint64
	value byte
}

// Table returns an empty table.
func (f *File) Table() *Table {
	return &Table{
		file: f, seed: maphash.MakeSeed(), directory: []*bucket{{block: f.allocate()}},
		cache: make([]entry, cachedOfBucket), entries: make([]byte, 0, blockSize),
	}
}

// Get gives the key's value.
func (t *Table) Get(key uint64) byte {
	hash := t.hash(key)
	cached := t.cached(hash)
	if cached.key != key || cached.value == 0 {
		at := t.find(hash, key)
		if at == len(t.entries) {
			return 0
		}
		*cached = entry{key, t.entries[at+8]}
	}
	return cached.value
}

// Set changes the key's value.
func (t *Table) Set(key uint64, value byte) {
	hash := t.hash(key)
	at := t.find(hash, key)
	for at+entrySize > blockSize && t.file.err == nil {
		t.split(hash)
		at = t.find(hash, key)
	}
	if t.file.err != nil {
		return
	}
	if at == len(t.entries) {
		t.entries = append(binary.LittleEndian.AppendUint64(t.entries, key), 0)
		t.loaded.size += entrySize
	}
	t.entries[at+8] = value
	t.file.write(t.loaded.block, at, t.entries[at:at+entrySize])
	*t.cached(hash) = entry{key, value}
}

func (t *Table) cached(hash uint64) *entry { return &t.cache[hash&uint64(len(t.cache)-1)] }

func (t *Table) hash(key uint64) uint64 { return maphash.Comparable(t.seed, key) }

// find loads the key's bucket, and gives the key's place in it, or else its end.
func (t *Table) find(hash, key uint64) (at int) {
	if b := t.directory[hash&uint64(len(t.directory)-1)]; b != t.loaded {
		t.loaded, t.entries = b, t.entries[:b.size]
		t.file.read(b.block, t.entries)
	}
	for rest := t.entries; len(rest) >= entrySize; rest = rest[entrySize:] {
		if binary.LittleEndian.Uint64(rest) == key {
			return len(t.entries) - len(rest)
		}
	}
	return len(t.entries)
}

// split shares out the loaded bucket's keys by one more bit.
func (t *Table) split(hash uint64) {
	old := t.loaded
	bit := uint64(1) << old.bits
	if bit == uint64(len(t.directory)) {
		t.directory = append(t.directory, t.directory...)
		t.growCache()
	}
	var halves [2][]byte
	for e := range slices.Chunk(t.entries, entrySize) {
		side := t.hash(binary.LittleEndian.Uint64(e)) >> old.bits & 1
		halves[side] = append(halves[side], e...)
	}
	old.bits++
	added := &bucket{block: t.file.allocate(), bits: old.bits}
	for side, b := range []*bucket{old, added} {
		b.size = uint16(len(halves[side]))
		t.file.write(b.block, 0, halves[side])
	}
	for i := hash&(bit-1) | bit; i < uint64(len(t.directory)); i += 2 * bit {
		t.directory[i] = added
	}
	t.loaded = nil
}

func (t *Table) growCache() {
	if len(t.cache) == mostCached {
		return
	}
	old := t.cache
	t.cache = make([]entry, 2*len(old))
	for _, e := range old {
		if e.value != 0 {
			*t.cached(t.hash(e.key)) = e
		}
	}
}
