package postgres

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

// Dumper finds the pg_dump that is nearest to the server's version, and not older.
func Dumper(ctx context.Context, server int) (cluster.Client, error) {
	return findClient(ctx, "pg_dump", server, math.MaxInt, server)
}

// Restorer finds a pg_restore that reads what that pg_dump wrote, and whose statements the
// server knows.
func Restorer(ctx context.Context, dumper, server int) (cluster.Client, error) {
	if server < dumper {
		return cluster.Client{}, fmt.Errorf(
			"it was made with PostgreSQL %d, and cannot go into the older %d", dumper, server)
	}
	return findClient(ctx, "pg_restore", dumper, server, server)
}

func findClient(
	ctx context.Context, name string, oldest, newest, best int,
) (cluster.Client, error) {
	var others []string
	for _, c := range cluster.Clients(ctx, name) {
		if c.Version >= oldest && c.Version <= newest {
			return c, nil
		}
		others = append(others, fmt.Sprintf("version %d in %s", c.Version, filepath.Dir(c.Path)))
	}
	found := ""
	if len(others) > 0 {
		found = " (found " + strings.Join(others, "; ") + ")"
	}
	return cluster.Client{}, fmt.Errorf("%s of PostgreSQL %d is not installed%s: run "+
		"`apt install postgresql-client-%[2]d` or `brew install postgresql@%[2]d`", name, best, found)
}

// Dump writes the database as an exported snapshot sees it, in pg_dump's custom format.
func (db *AsIs) Dump(ctx context.Context, with cluster.Client, snapshot string, to *os.File) error {
	dump, release, err := db.client(ctx, with.Path, "--format=custom", "--snapshot="+snapshot,
		// The workers of a restored archive need not wait for a leader that is gone.
		"--exclude-table-data=*.river_leader")
	if err != nil {
		return err
	}
	defer release()
	dump.Stdout = to
	return dump.explain(dump.Run())
}

// Load fills an empty database from a dump and then runs more statements, all in one
// transaction. The statements go through psql, so that only this process can commit them.
func (db *AsIs) Load(ctx context.Context, with cluster.Client, dump io.Reader, more string) error {
	psql, release, err := db.client(ctx, filepath.Join(filepath.Dir(with.Path), "psql"),
		"--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
	if err != nil {
		return err
	}
	defer release()
	script, err := psql.StdinPipe()
	if err == nil {
		err = psql.Start()
	}
	if err != nil {
		return psql.explain(err)
	}
	restore := newProgram(ctx, with.Path, "--file=-", "--no-owner", "--no-privileges",
		"--no-tablespaces", "--no-comments", "--no-publications", "--no-subscriptions")
	restore.Stdin, restore.Stdout = dump, script
	write := func(text string) error { return Done(io.WriteString(script, text)) }
	err = InTurn(
		func() error { return write("BEGIN;\n") },
		func() error { return restore.explain(restore.Run()) },
		func() error { return write("\nRESET search_path;\n" + more + "\nANALYZE;\nCOMMIT;\n") },
	)
	_ = script.Close() // Whether all of it arrived is for psql to say.
	// Where psql gave up, the others' errors only say that nobody read on.
	return cmp.Or(psql.explain(psql.Wait()), err)
}
