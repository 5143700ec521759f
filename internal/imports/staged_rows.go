package imports

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Rows lists the rows with an outcome, or all for none, after the one with that number.
func (d *Desk) Rows(
	ctx context.Context, s Staged, o Outcome, after int64,
) (page postgres.Page[Row], err error) {
	defer fault.Wrap(&err, "list rows of import %d", s.ID)
	page.Total = int64(s.Report.Count(o))
	page.Items, err = d.rows(ctx, s, o, after, postgres.PageLimit)
	if len(page.Items) > postgres.PageSize {
		page.Items = page.Items[:postgres.PageSize]
		page.Next = int64(page.Items[postgres.PageSize-1].Number)
	}
	return page, err
}

func (d *Desk) rows(
	ctx context.Context, s Staged, o Outcome, after int64, most int32,
) ([]Row, error) {
	stored, err := db.New(d.pool).ImportRows(ctx, db.ImportRowsParams{
		ImportID: s.ID, Outcome: string(o), After: after, MaxRows: most,
	})
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(stored, func(content []byte) (row Row, err error) {
		err = json.Unmarshal(content, &row)
		return row, err
	})
}

// WriteRejected fills a table with the rejected rows, and closes it.
func (d *Desk) WriteRejected(ctx context.Context, s Staged, to *Rejects) (err error) {
	defer fault.Wrap(&err, "write rejected rows of import %d", s.ID)
	for after := int64(0); ; {
		rows, err := d.rows(ctx, s, Rejected, after, batchRows)
		if err != nil {
			return err
		}
		if len(rows) == 0 {
			return to.Close()
		}
		if err := to.Write(rows); err != nil {
			return err
		}
		after = int64(rows[len(rows)-1].Number)
	}
}

func storeRows(ctx context.Context, tx pgx.Tx, id int64, rows []Row) error {
	params, err := postgres.TryMap(rows, func(row Row) (db.CopyImportRowsParams, error) {
		content, err := json.Marshal(row)
		return db.CopyImportRowsParams{
			ImportID: id, Number: int64(row.Number), Outcome: string(row.Outcome), Content: content,
		}, err
	})
	if err == nil {
		_, err = db.New(tx).CopyImportRows(ctx, params)
	}
	return err
}
