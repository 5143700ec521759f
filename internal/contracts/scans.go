package contracts

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/uploads"
)

// Scans lists the files attached to a contract.
func (d *Desk) Scans(ctx context.Context, id int64) (_ []uploads.File, err error) {
	defer fault.Wrap(&err, "list scans of contract %d", id)
	ids, err := db.New(d.pool).ContractFiles(ctx, id)
	if err != nil {
		return nil, err
	}
	return uploads.Files(ctx, d.pool, ids...)
}

// Scan opens one of them.
func (d *Desk) Scan(ctx context.Context, id, fileID int64) (uploads.Opened, error) {
	ids, err := db.New(d.pool).ContractFiles(ctx, id)
	if err != nil || !slices.Contains(ids, fileID) {
		return uploads.Opened{}, cmp.Or(err, fault.ErrNotFound)
	}
	return uploads.Open(ctx, d.pool, fileID)
}

// Attach adds a file to a contract.
func (d *Desk) Attach(
	ctx context.Context, by accounts.User, id int64, in uploads.Incoming,
) (err error) {
	defer fault.Wrap(&err, "attach a file to contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, c Contract) error {
		return d.attach(ctx, tx, by.Actor(), c, in)
	})
}

func (d *Desk) attach(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Contract, in uploads.Incoming,
) error {
	file, err := uploads.Put(ctx, tx, in, uploads.MaxAttachment)
	if err != nil {
		return err
	}
	params := db.InsertContractFileParams{ContractID: c.ID, UploadID: file.ID}
	if err := db.New(tx).InsertContractFile(ctx, params); err != nil {
		return err
	}
	change := audit.Change{Field: "file", To: file.Name}
	return audit.Write(ctx, tx, d.entry(by, "contract.attach", c, change))
}

// Detach deletes one of a contract's files.
func (d *Desk) Detach(ctx context.Context, by accounts.User, id, fileID int64) (err error) {
	defer fault.Wrap(&err, "remove a file from contract %d", id)
	file, err := d.Scan(ctx, id, fileID)
	if err != nil {
		return err
	}
	return d.change(ctx, by, id, func(tx pgx.Tx, c Contract) error {
		if err := uploads.Delete(ctx, tx, fileID); err != nil {
			return err
		}
		change := audit.Change{Field: "file", From: file.Name}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "contract.detach", c, change))
	})
}
