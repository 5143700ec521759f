package spill

import (
	"encoding/binary"
	"slices"
)

// Queue holds records, first in, first out. Only its two ends are in memory.
type Queue struct {
	file       *File
	head, tail []byte
	middle     []block
	length     int64
}

// Queue returns an empty queue, which costs next to nothing.
func (f *File) Queue() Queue { return Queue{file: f} }

// Len is the number of records.
func (q *Queue) Len() int64 {
	if q.file.err != nil {
		return 0
	}
	return q.length
}

// Push adds a copy of the record.
func (q *Queue) Push(record []byte) {
	q.length++
	q.tail = append(binary.BigEndian.AppendUint32(q.tail, uint32(len(record))), record...)
	for len(q.tail) >= blockSize {
		b := q.file.allocate()
		q.file.write(b, 0, q.tail[:blockSize])
		q.middle = append(q.middle, b)
		q.tail = q.tail[:copy(q.tail, q.tail[blockSize:])]
	}
}

// Pop takes out the oldest record, and reports false if there is none.
func (q *Queue) Pop() ([]byte, bool) {
	if q.Len() == 0 {
		return nil, false
	}
	size := q.take(4)
	if q.file.err != nil {
		return nil, false
	}
	record := q.take(int(binary.BigEndian.Uint32(size)))
	if q.length--; q.length == 0 {
		q.Clear()
	}
	return record, q.file.err == nil
}

// Clear drops all records.
func (q *Queue) Clear() {
	q.file.free = append(q.file.free, q.middle...)
	*q = q.file.Queue()
}

func (q *Queue) take(size int) []byte {
	for len(q.head) < size && len(q.middle) > 0 {
		end := len(q.head)
		q.head = slices.Grow(q.head, blockSize)[:end+blockSize]
		q.file.read(q.middle[0], q.head[end:])
		q.file.free, q.middle = append(q.file.free, q.middle[0]), q.middle[1:]
	}
	if len(q.head) < size {
		q.head, q.tail = append(q.head, q.tail...), q.tail[:0]
	}
	taken := q.head[:size:size]
	q.head = q.head[size:]
	return taken
}
