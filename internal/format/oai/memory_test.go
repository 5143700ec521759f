package oai_test

import (
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/oai"
)

const (
	namespace = "oai:archive.example:"
	listDC    = "verb=ListRecords&metadataPrefix=oai_dc"
	getDC     = "verb=GetRecord&metadataPrefix=oai_dc&identifier="
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// memory is a repository that notes which of its functions were called.
type memory struct {
	name  string
	items []oai.Item
	sets  []oai.Set
	calls []string
	// broken names the function that fails.
	broken string
}

// newMemory has n items that were stamped at noon, of which the second is deleted.
func newMemory(n int) *memory {
	m := &memory{name: "Web archive", sets: []oai.Set{{Spec: "art", Name: "Art"}}}
	for i := range n {
		m.items = append(m.items, newItem(i+1))
	}
	return m
}

func newItem(position int) oai.Item {
	id := fmt.Sprint("resource/", position)
	return oai.Item{
		Position: int64(position), ID: id, Stamp: noon, Sets: []string{"art"}, Deleted: position == 2,
		Record: metadata.Record{
			ID: id, Created: noon, Changed: noon,
			Statements: metadata.Statements{{Element: metadata.Title, Text: "Title of " + id}},
		},
	}
}

func (m *memory) call(name string) error {
	m.calls = append(m.calls, name)
	if name == m.broken {
		return context.DeadlineExceeded
	}
	return nil
}

func (m *memory) repository() oai.Repository {
	return oai.Repository{
		Name: m.name, BaseURL: "https://archive.example/oai", AdminEmail: "oai@archive.example",
		Namespace: "archive.example", Agency: metadata.Agency{Lang: "en"},
		Now:    noon.Add(time.Hour).In(time.FixedZone("CET", 3600)),
		Settle: func(context.Context) error { return m.call("Settle") },
		Sets:   func(context.Context) ([]oai.Set, error) { return m.sets, m.call("Sets") },
		Earliest: func(context.Context) (earliest time.Time, err error) {
			if len(m.items) > 0 {
				earliest = m.items[0].Stamp
			}
			return earliest, m.call("Earliest")
		},
		Item: func(_ context.Context, id string) (item oai.Item, found bool, err error) {
			if i := slices.IndexFunc(m.items, func(it oai.Item) bool { return it.ID == id }); i >= 0 {
				item, found = m.items[i], true
			}
			return item, found, m.call("Item")
		},
		List: func(_ context.Context, q oai.Query) ([]oai.Item, error) {
			return m.matching(q), m.call("List")
		},
		Count: func(_ context.Context, q oai.Query) (int64, error) {
			return int64(len(m.matching(q))), m.call("Count")
		},
	}
}

func (m *memory) matching(q oai.Query) (items []oai.Item) {
	for _, item := range m.items {
		if item.Position > q.After && (q.Limit == 0 || len(items) < q.Limit) &&
			!item.Stamp.Before(q.From) && (q.Before.IsZero() || item.Stamp.Before(q.Before)) &&
			(q.Set == "" || slices.Contains(item.Sets, q.Set)) {
			items = append(items, item)
		}
	}
	return items
}

func (m *memory) ask(t require.TestingT, query string) reply {
	text, err := m.repository().Answer(context.Background(), query)
	require.NoError(t, err)
	return parseReply(t, text)
}

// harvest follows a list's tokens to its end.
func (m *memory) harvest(t require.TestingT, query string) []reply {
	pages := []reply{m.ask(t, query)}
	for last := pages[0]; last.Body.Token != nil && last.Body.Token.Text != ""; {
		last = m.ask(t, last.next())
		pages = append(pages, last)
	}
	return pages
}

func (r reply) next() string {
	return "verb=" + r.Body.XMLName.Local + "&resumptionToken=" + r.Body.Token.Text
}

func parseReply(t require.TestingT, text []byte) (r reply) {
	require.NoError(t, xml.Unmarshal(text, &r), "%s", text)
	return r
}

// ids lists the items of all pages, without their namespace.
func ids(pages ...reply) (list []string) {
	for _, page := range pages {
		headers := page.Body.Headers
		for _, record := range page.Body.Records {
			headers = append(headers, record.Header)
		}
		for _, h := range headers {
			list = append(list, strings.TrimPrefix(h.Identifier, namespace))
		}
	}
	return list
}
