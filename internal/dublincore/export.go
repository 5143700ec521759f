package dublincore

import (
	"context"
	"encoding/xml"
	"io"
	"math"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/oai"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// recordWriter streams a file of records.
type recordWriter interface {
	Write(metadata.Record) error
	Close() error
}

// Export is a file of records that is being written.
type Export struct {
	exporter
	out recordWriter
}

// NewExport starts a file. Dublin Core has no container of its own for many
// records, so it gets that of OAI-PMH.
func (d *Desk) NewExport(w io.Writer, syntax metadata.Syntax, s library.Settings) Export {
	if syntax == metadata.DC {
		return Export{d.exporter(s), oai.NewListWriter(w, d.Repository(s))}
	}
	return Export{d.exporter(s), metadata.NewWriter(w, syntax, s.Agency())}
}

// Public writes the records that readers see, and ends the file.
func (x Export) Public(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "export the catalogue")
	ids, err := x.desk.Matching(ctx, Filter{State: Published}, math.MaxInt32)
	if err != nil {
		return err
	}
	err = postgres.Each(ctx, ids, x.desk.datedByID, func(e Entry) error {
		if !e.Visible() {
			return nil
		}
		return x.write(e)
	})
	return x.end(err)
}

// All writes every record, and for each accepted resource without one the
// record that it would start with, and ends the file.
func (x Export) All(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "export the catalogue")
	saved, err := x.desk.Matching(ctx, Filter{}, math.MaxInt32)
	if err != nil {
		return err
	}
	waiting, err := x.desk.resources.FirstShortlisted(ctx, resources.ToCatalogue, math.MaxInt32)
	if err != nil {
		return err
	}
	if err := postgres.Each(ctx, saved, x.desk.datedByID, x.write); err != nil {
		return err
	}
	return x.end(postgres.Each(ctx, waiting, x.desk.unsavedEntries, x.write))
}

// These writes the records with the IDs, in whatever state, and ends the file.
func (x Export) These(ctx context.Context, ids []int64) (err error) {
	defer fault.Wrap(&err, "export %d records", len(ids))
	return x.end(postgres.Each(ctx, ids, x.desk.datedByID, x.write))
}

func (x Export) write(e Entry) error { return x.out.Write(x.record(e)) }

// end leaves a file that has failed unclosed, so that it cannot pass for the whole.
func (x Export) end(err error) error {
	if err != nil {
		return err
	}
	return x.out.Close()
}

func (d *Desk) datedByID(ctx context.Context, ids []int64) ([]Entry, error) {
	entries, err := d.entriesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return d.dated(ctx, entries)
}

func (d *Desk) unsavedEntries(ctx context.Context, resourceIDs []int64) ([]Entry, error) {
	records, err := d.unsaved(ctx, resourceIDs)
	if err != nil {
		return nil, err
	}
	return d.entries(ctx, records)
}

// File is a file of one record, without a container.
func (d *Desk) File(
	ctx context.Context, e Entry, syntax metadata.Syntax, s library.Settings,
) (file []byte, err error) {
	defer fault.Wrap(&err, "export %s", e.Name())
	if e, err = postgres.One(d.dated(ctx, []Entry{e})); err != nil {
		return nil, err
	}
	if syntax != metadata.ISO2709 {
		file = []byte(xml.Header)
	}
	return syntax.Append(file, d.exporter(s).record(e), s.Agency()), nil
}
