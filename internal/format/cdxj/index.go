package cdxj

import (
	"errors"
	"io"
	"iter"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// Index gives the entries of a WARC or ARC file, in the file's order. It goes
// on after an error for as long as the file allows. Damage is reported as a
// *warc.DamageError; any other error means that the file could not be read.
func Index(content io.Reader, name string) iter.Seq2[Entry, error] {
	return entries(summaries(content, name, false))
}

// IndexInDetail is Index with each entry's Detail, for which it hashes every payload.
func IndexInDetail(content io.Reader, name string) iter.Seq2[Entry, error] {
	return entries(summaries(content, name, true))
}

func summaries(content io.Reader, name string, inDetail bool) iter.Seq2[summary, error] {
	return func(yield func(summary, error) bool) {
		records := warc.NewReader(content, name, 0)
		defer records.Release()
		for {
			next, err := summarise(records, name, inDetail)
			if errors.Is(err, io.EOF) || !yield(next, err) {
				return
			}
		}
	}
}

func entries(records iter.Seq2[summary, error]) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		// A record waits for the next one, which may be its request or response.
		var waiting summary
		for next, err := range records {
			pair(&waiting, &next)
			if waiting.listed && !yield(waiting.entry, nil) || err != nil && !yield(Entry{}, err) {
				return
			}
			waiting = next
		}
		if waiting.listed {
			yield(waiting.entry, nil)
		}
	}
}

// pair puts a request's method and body into the key of its response.
func pair(first, second *summary) {
	if first.paired || first.entry.URL != second.entry.URL || first.id != second.concurrentTo {
		return
	}
	request, response := first, second
	if first.entry.Type == "response" {
		request, response = second, first
	}
	if request.entry.Type != "request" || response.entry.Type != "response" {
		return
	}
	second.paired = true
	if request.entry.Method != "" {
		response.entry.Method = request.entry.Method
		response.entry.RequestBody = request.entry.RequestBody
		response.entry.Key = requestKey(request.entry)
		response.entry.RequestOffset = request.entry.Offset
		response.entry.RequestLength = request.entry.Length
	}
}
