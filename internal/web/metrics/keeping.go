package metrics

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/jobs"
	"github.com/waadmin/waadmin/internal/mail"
)

// Sources are what a scrape asks. None of them reads the captures or the resources.
type Sources struct {
	Pool     *pgxpool.Pool
	Archive  *archive.Archive
	Fixity   *fixity.Desk
	Harvests *harvests.Desk
	Jobs     *jobs.Desk
	Outbox   *mail.Outbox
	// Room has this process's folders.
	Room harvests.Room
}

func (s Sources) read(ctx context.Context) (r reading, err error) {
	s.pool(&r)
	s.disks(&r)
	for _, source := range []func(context.Context, *reading) error{
		s.holdings, s.checks, s.letters, s.queue, s.runs, s.crawls, s.engines,
	} {
		if err := source(ctx, &r); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (s Sources) pool(r *reading) {
	stat := s.Pool.Stat()
	add(r, "db_connections_in_use", "Connections of the pool at work.", stat.AcquiredConns())
	add(r, "db_connections_max", "The size of the pool.", stat.MaxConns())
	add(r, "db_waits_total", "Times that no connection was ready.", stat.EmptyAcquireCount())
	add(r, "db_wait_seconds_total", "Their length.", stat.EmptyAcquireWaitTime().Seconds())
}

func (s Sources) disks(r *reading) {
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(s.Room.Folders))) {
		if free, err := s.Room.Free(folder); err == nil {
			add(r, "disk_free_bytes", "Room on the disk of a folder.", free, "folder", folder)
		}
	}
	add(r, "disk_reserve_bytes", "With less room than this, harvests pause.", s.Room.Least)
}

func (s Sources) holdings(ctx context.Context, r *reading) error {
	totals, err := s.Archive.Totals(ctx)
	add(r, "archive_files", "Archive files.", totals.Files)
	add(r, "archive_bytes", "Their size.", totals.Bytes)
	add(r, "archive_captures", "Their captures.", totals.Captures)
	return err
}

func (s Sources) checks(ctx context.Context, r *reading) error {
	checks, err := s.Fixity.Current(ctx)
	var faults, repaired, stalled, finished int64
	for _, check := range checks {
		faults, repaired = max(faults, check.Faults), max(repaired, check.Repaired)
		if check.FinishedAt != nil {
			finished = check.FinishedAt.Unix()
		} else if check.Trouble != "" {
			stalled++
		}
	}
	add(r, "fixity_faults", "Findings of the latest checks that were not repaired.", faults)
	add(r, "fixity_repairs", "Findings of the latest checks that were repaired.", repaired)
	add(r, "fixity_checks_stalled", "Checks that cannot go on.", stalled)
	add(r, "fixity_finished_timestamp_seconds", "When the last check ended, or 0.", finished)
	return err
}

func (s Sources) letters(ctx context.Context, r *reading) error {
	counts, err := s.Outbox.Counts(ctx)
	for _, state := range mail.States() {
		add(r, "letters", "Letters in the outbox.", counts[state], "state", string(state))
	}
	return err
}
