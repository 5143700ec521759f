package readerviews

import (
	"cmp"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Address sums up the captures under one index key.
type Address struct {
	Key         string
	URL         weburl.URL
	First, Last time.Time
	Count       int64
	MediaType   string
}

// Addresses are those that fit a pattern.
type Addresses struct {
	Pattern string
	Items   []Address
	// Next is the index key at which the next page starts, or empty.
	Next string
}

// Add takes captures in the order of their keys, either way.
func (a *Addresses) Add(l access.Listed) {
	if l.IsAnswer() || l.SelfRedirect {
		return
	}
	if len(a.Items) == 0 || a.Items[len(a.Items)-1].Key != l.Key {
		a.Items = append(a.Items, Address{Key: l.Key, First: l.At})
	}
	item := &a.Items[len(a.Items)-1]
	if item.Count++; l.At.Before(item.First) {
		item.First = l.At
	}
	if !l.At.Before(item.Last) {
		item.URL, item.Last, item.MediaType = l.URL, l.At, l.MediaType
	}
}

// KeepNearest keeps the n addresses that start most like the key.
func (a *Addresses) KeepNearest(key string, n int) {
	shared := func(other string) (i int) {
		for i < min(len(key), len(other)) && key[i] == other[i] {
			i++
		}
		return i
	}
	slices.SortFunc(a.Items, func(x, y Address) int {
		return cmp.Or(shared(y.Key)-shared(x.Key), len(x.Key)-len(y.Key), cmp.Compare(x.Key, y.Key))
	})
	a.Items = slices.CompactFunc(a.Items, func(x, y Address) bool { return x.Key == y.Key })
	a.Items = a.Items[:min(len(a.Items), n)]
}
