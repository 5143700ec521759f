package search

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/db"
)

// Reading is what a capture's payload has given.
type Reading struct {
	archive.Capture
	extract.Text
	Cause Cause
	// Contracted says that a signed contract has ever covered the address.
	Contracted bool
	// Record is where the payload lies.
	Record archive.Place
	// known is the hash of a text that was read before, which then is not at hand.
	known []byte
}

func (r Reading) hash() []byte {
	if r.known != nil || r.Text == (extract.Text{}) {
		return append([]byte{}, r.known...)
	}
	sum := sha256.Sum256([]byte(string(kindOf(r.Capture)) + "\n" + r.Title + "\n" + r.Body))
	return sum[:]
}

// Add indexes each text once, and notes where and when it was seen.
func (d *Desk) Add(ctx context.Context, readings []Reading) (err error) {
	defer fault.Wrap(&err, "index texts")
	if len(readings) == 0 {
		return nil
	}
	var read db.AddExtractionsParams
	byHash := map[string][]Reading{}
	for _, r := range readings {
		hash := r.hash()
		if read.Hashes = append(read.Hashes, hash); len(hash) > 0 {
			byHash[string(hash)] = append(byHash[string(hash)], r)
		}
		read.FileIds = append(read.FileIds, r.Record.FileID)
		read.Offsets = append(read.Offsets, r.Record.Offset)
	}
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		// The lock keeps a rebuild from coming between.
		if name, err := q.HoldIndex(ctx); err != nil || name != d.Index.String() {
			return cmp.Or(err, fmt.Errorf("the texts have moved to %s", name))
		}
		return postgres.InTurn(
			func() error { return d.addTexts(ctx, tx, byHash) },
			func() error { return q.AddExtractions(ctx, read) },
			func() error { return addProblems(ctx, q, readings) },
		)
	})
}

func (d *Desk) addTexts(ctx context.Context, tx pgx.Tx, byHash map[string][]Reading) error {
	// In one order, two workers cannot wait for each other.
	hashes := postgres.Map(slices.Sorted(maps.Keys(byHash)), func(hash string) []byte {
		return []byte(hash)
	})
	rows, err := db.New(tx).LockTexts(ctx, hashes)
	if err != nil {
		return err
	}
	var changed changes
	for _, row := range rows {
		if err := d.merge(&changed, row, byHash[string(row.SHA256)]); err != nil {
			return err
		}
	}
	return postgres.InTurn(
		func() error { return d.Index.Put(ctx, tx, changed.fresh) },
		func() error { return d.Index.Tag(ctx, tx, changed.tagged) },
		func() error { return db.New(tx).AddSightings(ctx, changed.seen) },
		func() error { return db.New(tx).SetTags(ctx, changed.tags) },
	)
}

// changes are what a batch of readings does to the index and to the tables.
type changes struct {
	fresh, tagged []Document
	seen          db.AddSightingsParams
	tags          db.SetTagsParams
}

// merge adds the readings of one text, which is new if it has no tags yet.
func (d *Desk) merge(c *changes, text db.Text, readings []Reading) error {
	document, seen := Document{ID: text.ID, Tags: text.Tags}, &c.seen
	for _, r := range readings {
		if r.known == nil {
			document.Text, document.Site = r.Text, siteOf(r.URL)
		}
		tags := d.tagsOf(r)
		document.Tags = withTags(document.Tags, tags)
		seen.TextIds, seen.Urls = append(seen.TextIds, text.ID), append(seen.Urls, r.URL.String())
		seen.Times, seen.Tags = append(seen.Times, r.At), append(seen.Tags, strings.Join(tags, " "))
	}
	switch {
	case len(document.Tags) == len(text.Tags):
		return nil
	case len(text.Tags) > 0:
		c.tagged = append(c.tagged, document)
	case document.Site == "":
		return errors.New("the index has been emptied meanwhile")
	default:
		c.fresh = append(c.fresh, document)
	}
	c.tags.Ids = append(c.tags.Ids, text.ID)
	c.tags.Tags = append(c.tags.Tags, strings.Join(document.Tags, " "))
	return nil
}

func addProblems(ctx context.Context, q *db.Queries, readings []Reading) (err error) {
	for i := 0; err == nil && i < len(readings); i++ {
		if r := readings[i]; r.Cause != "" {
			err = q.AddProblem(ctx, db.AddProblemParams{
				FileID: r.Record.FileID, RecordOffset: r.Record.Offset, URL: r.URL, CapturedAt: r.At,
				Cause: string(r.Cause),
			})
		}
	}
	return err
}
