package doctor

import (
	"cmp"
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

const (
	database = "database"
	// noArchive is how to mend the lack of an archive.
	noArchive = "`waadmin serve` makes one, and so does `waadmin restore`. " +
		"If you have one, name it with --data or --database-url."
)

// database gives what it has opened, or nil.
func (e *exam) database(ctx context.Context) *postgres.AsIs {
	mend := "Check --database-url, that the server runs, and that its pg_hba.conf lets this user in."
	if e.Database.URL == "" {
		mend = "Run waadmin as the owner of --data, and read postgres/postgres.log there."
	}
	unmade, err := e.Database.Unmade()
	if err == nil && unmade {
		e.unmade(ctx)
		return nil
	}
	var db *postgres.AsIs
	if err == nil {
		db, err = postgres.Attach(ctx, e.Database)
	}
	if err == nil {
		err = cmp.Or(e.schema(ctx, db), e.server(ctx, db))
		e.dumper(ctx, db.Version)
	}
	if err != nil {
		e.fail(database, err, mend)
	}
	return db
}

func (e *exam) unmade(ctx context.Context) {
	version, err := cluster.NewVersion(ctx)
	if err != nil {
		e.fail(database, err, "Install PostgreSQL, or name a server with --database-url.")
		return
	}
	e.warn(database, fmt.Sprintf("there is no archive in %s; PostgreSQL %d is ready for one",
		e.DataDir, version), noArchive)
	e.dumper(ctx, version)
}

func (e *exam) schema(ctx context.Context, db *postgres.AsIs) error {
	schema, err := postgres.SchemaOf(ctx, db.Pool)
	if err != nil {
		return err
	}
	switch behind, err := schema.Compare(); {
	case err != nil:
		e.fail(database, err, "Upgrade waadmin, or restore a backup from before the upgrade.")
	case schema.Version == 0:
		e.warn(database, fmt.Sprintf("PostgreSQL %d has no archive", db.Version), noArchive)
	case behind:
		e.warn(database, fmt.Sprintf("its schema %d is older than this waadmin's", schema.Version),
			"Run `waadmin backup` now. The next command of any other kind upgrades it.")
	default:
		e.pool = db.Pool
		e.ok(database, "PostgreSQL %d, schema %d", db.Version, schema.Version)
	}
	return nil
}

// serverChecks are conditions under which the server does not serve well.
var serverChecks = []struct {
	state                 State
	holds, detail, remedy string
}{
	{
		Failure, "pg_is_in_recovery() OR current_setting('transaction_read_only')::boolean",
		"it can only be read", "Name the primary server in --database-url.",
	},
	{
		Failure, "NOT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)",
		"this user may not make tables", "Make the user the database's owner.",
	},
	{
		Failure, "NOT EXISTS (SELECT FROM pg_collation WHERE collprovider = 'i')",
		"the server was built without ICU", "Use a build with ICU, as the usual packages are.",
	},
	{
		Warning, "NOT current_setting('fsync')::boolean",
		"fsync is off, so a power cut can ruin it", "Set fsync = on in postgresql.conf.",
	},
	{
		Warning, "NOT current_setting('autovacuum')::boolean",
		"autovacuum is off, so it grows and slows", "Set autovacuum = on in postgresql.conf.",
	},
	{
		Warning, "(SELECT sum(numbackends) FROM pg_stat_database) > " +
			"0.8 * current_setting('max_connections')::int",
		"over 80% of its connections are in use",
		"Raise max_connections, or lower pool_max_conns in --database-url.",
	},
}

func (e *exam) server(ctx context.Context, db *postgres.AsIs) error {
	for _, c := range serverChecks {
		var holds bool
		if err := db.Pool.QueryRow(ctx, "SELECT "+c.holds).Scan(&holds); err != nil {
			return err
		} else if holds {
			e.tell(Finding{database, c.state, c.detail, c.remedy})
		}
	}
	return nil
}

func (e *exam) dumper(ctx context.Context, server int) {
	if dumper, err := postgres.Dumper(ctx, server); err != nil {
		e.warn("pg_dump", err, "Install it on the machine that runs `waadmin backup`.")
	} else {
		e.ok("pg_dump", "version %d, %s", dumper.Version, dumper.Path)
	}
}
