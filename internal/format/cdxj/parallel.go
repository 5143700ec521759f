package cdxj

import (
	"io"
	"iter"
	"runtime"
	"sync"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// stretchSize is how much of a gzipped file one goroutine takes at a time.
const stretchSize = 2 << 20

// IndexInParallel gives what Index gives. Unpacking is nearly all the work, so it
// has each core unpack a stretch of the file for as long as that is tidy.
func IndexInParallel(file *io.SectionReader, name string) iter.Seq2[Entry, error] {
	return inParallel(file, name, stretchSize)
}

func inParallel(file *io.SectionReader, name string, size int64) iter.Seq2[Entry, error] {
	return entries(func(yield func(summary, error) bool) {
		var done int
		var reached int64
		for s := range stretches(file, name, size) {
			if reached >= s.to { // One record spans it.
				continue
			}
			if !s.tidy || s.start != reached {
				break
			}
			for _, record := range s.records {
				if !yield(record, nil) {
					return
				}
			}
			done, reached = done+len(s.records), s.end
		}
		if reached > 0 && reached == file.Size() {
			return
		}
		// What damage means depends on all that came before it.
		for record, err := range summaries(io.NewSectionReader(file, 0, file.Size()), name, false) {
			if done--; done < 0 && !yield(record, err) {
				return
			}
		}
	})
}

// stretch is the records that start before an offset, as far as a guess at the first holds.
type stretch struct {
	to, start, end int64
	records        []summary
	tidy           bool
}

func stretches(file *io.SectionReader, name string, size int64) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		var working sync.WaitGroup
		defer working.Wait()
		var ahead []chan stretch
		for from := int64(0); from < file.Size() || len(ahead) > 0; ahead = ahead[1:] {
			for ; from < file.Size() && len(ahead) <= min(runtime.GOMAXPROCS(0), 8); from += size {
				done, start := make(chan stretch, 1), from
				ahead = append(ahead, done)
				working.Go(func() { done <- readStretch(file, name, start, start+size) })
			}
			if !yield(<-ahead[0]) {
				return
			}
		}
	}
}

func readStretch(file *io.SectionReader, name string, from, to int64) stretch {
	const longestMemberStart = 4 << 10
	start, found := warc.NextMember(file, from, to+longestMemberStart)
	s := stretch{to: to, start: start, end: start}
	if !found || from == 0 && start > 0 {
		return s
	}
	records := warc.NewReader(io.NewSectionReader(file, start, file.Size()-start), name, start)
	defer records.Release()
	for s.end < min(to, file.Size()) {
		record, err := summarise(records, name, false)
		if err != nil || record.entry.Offset != s.end || records.ExpandsOddly() {
			return s
		}
		s.records, s.end = append(s.records, record), s.end+record.entry.Length
	}
	s.tidy = true
	return s
}
