package harvests

import (
	"context"
	"math"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Room is the disk space that a worker must have.
type Room struct {
	// Worker names the process to the operator.
	Worker  string
	Folders []string
	// Least is the bytes that must stay free in each folder.
	Least int64
	// Free measures a folder.
	Free func(folder string) (int64, error)
}

// LowDisk is a worker's folder that lacks room.
type LowDisk struct {
	Worker string `json:"worker"`
	Folder string `json:"folder"`
	Free   int64  `json:"free_bytes"`
}

func (r Room) shortage() (LowDisk, bool) { return r.below(r.Least) }

// below passes over a folder that cannot be measured: writing to it will tell what is wrong.
func (r Room) below(least int64) (LowDisk, bool) {
	for _, folder := range r.Folders {
		if free, err := r.Free(folder); err == nil && free < least {
			return LowDisk{r.Worker, folder, free}, true
		}
	}
	return LowDisk{}, false
}

// checkRoom reports whether a job may start, and tells the operator when that changes.
func (d *Desk) checkRoom(ctx context.Context) (roomy bool, _ error) {
	// The margin keeps the work from stopping and starting at each file.
	const margin = 50 * megabyte
	low, short := d.room.below(d.room.Least + min(d.room.Least, margin))
	err := pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if !short {
			if cleared, err := db.New(tx).ClearLowDisk(ctx, d.room.Worker); cleared == 0 {
				return err
			}
			measured, _ := d.room.below(math.MaxInt64)
			return d.announce(ctx, tx, Event{Name: "disk.ok", Disk: &measured}, "")
		}
		isNew, err := db.New(tx).NoteLowDisk(ctx, db.NoteLowDiskParams{
			Worker: low.Worker, Folder: low.Folder, Free: low.Free, Now: d.clock.Now(),
		})
		if !isNew {
			return err
		}
		d.log.WarnContext(ctx, "crawls wait for disk space", "folder", low.Folder, "free", low.Free)
		return d.announce(ctx, tx, Event{Name: "disk.low", Disk: &low}, "")
	})
	return err == nil && !short, err
}

// LowDisks lists the workers that have work and wait for room.
func (d *Desk) LowDisks(ctx context.Context) (_ []LowDisk, err error) {
	defer fault.Wrap(&err, "list the disks that are low")
	rows, err := db.New(d.pool).LowDisks(ctx, d.clock.Now().Add(-4*reviveInterval))
	return postgres.Map(rows, func(row db.LowDisksRow) LowDisk { return LowDisk(row) }), err
}
