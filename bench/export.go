package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

const exportedRecords = 100_000

// export times `waadmin export catalogue` in each format. Beside it,
// PostgreSQL's own COPY writes out the stored records as they are.
func (b bench) export(ctx context.Context) error {
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		if err := b.fillCatalogue(ctx, data, pool); err != nil {
			return err
		}
		fmt.Fprintf(b.out, "export, %d records\ttime\tpeak memory\tfile\tgoal\t\n", exportedRecords)
		for _, syntax := range metadata.Syntaxes() {
			var file tally
			took, err := b.command(
				ctx, &file, "--data", data, "export", "catalogue", "--format", string(syntax),
			)
			if err != nil {
				return err
			}
			if file.bytes < 1000*exportedRecords {
				return fmt.Errorf("the export as %s has only %d bytes", syntax, file.bytes)
			}
			fmt.Fprintf(b.out, "waadmin, %s\t%.1f s\t%d MB\t%d MB\tunder 20 s and 100 MB: %s\t\n",
				syntax, took.time.Seconds(), took.megabytes, file.bytes/1_000_000,
				verdict(took.time < 20*time.Second && took.megabytes < 100))
		}
		if err := b.restamp(ctx, data, pool); err != nil {
			return err
		}
		return pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			file, start := tally{}, time.Now()
			_, err := conn.Conn().PgConn().CopyTo(ctx, &file, "COPY records TO STDOUT")
			fmt.Fprintf(
				b.out, "bare COPY\t%.1f s\t\t%d MB\t\t\n", time.Since(start).Seconds(),
				file.bytes/1_000_000,
			)
			return err
		})
	})
}

// restamp times what the first harvest after a change of rights waits for.
func (b bench) restamp(ctx context.Context, data string, pool *pgxpool.Pool) error {
	a, err := newApp(data, pool)
	if err != nil {
		return err
	}
	for _, name := range []string{"all changed", "none changed"} {
		if err := importRows(ctx, a, "takedowns", "url,reason", 1, func(int) string {
			return "other.cz/" + name + ",R"
		}); err != nil {
			return err
		}
		start := time.Now()
		if err := a.Records.Restamp(ctx); err != nil {
			return err
		}
		fmt.Fprintf(b.out, "datestamps, %s\t%.1f s\t\t\t\t\n", name, time.Since(start).Seconds())
	}
	return nil
}

// tally counts what is written to it.
type tally struct{ bytes int64 }

func (t *tally) Write(p []byte) (int, error) {
	t.bytes += int64(len(p))
	return len(p), nil
}

// fillCatalogue gives each site a published record and ten captures, and every other site a
// contract.
func (b bench) fillCatalogue(ctx context.Context, data string, pool *pgxpool.Pool) error {
	for _, list := range []struct {
		kind, header, row string
		step              int
	}{
		{"resources", "url,title", "www.s%[1]d.cz,Žluťoučký web %[1]d", 1},
		{"contracts", "url,publisher,start", "s%[1]d.cz,Spolek %[1]d,2020-01-01", 2},
		{
			"records",
			"url,title,description_cs,description_en,subject,headings,publisher,issued,language,type",
			"s%[1]d.cz,Žluťoučký web %[1]d," +
				strings.Repeat("Popis webu číslo %[1]d. ", 10) + "," +
				strings.Repeat("About site number %[1]d. ", 10) + "," +
				"obce; spolky; téma %[1]d,8; 15,Spolek %[1]d,2004/,cs,Text",
			1,
		},
	} {
		path := filepath.Join(b.dir, "list.csv")
		if err := writeRows(path, list.header, list.row, list.step); err != nil {
			return err
		}
		_, err := b.command(ctx, io.Discard, "--data", data, "import", list.kind, path, "--accept")
		if err != nil {
			return err
		}
	}
	// An export reads only the index, so the captures need no files.
	_, err := pool.Exec(ctx, `
		INSERT INTO archive_files (name, kind, size, sha256, added_at)
		VALUES ('a', 'archive', 0, repeat('0', 64), now());
		INSERT INTO captures
		SELECT now() - n * interval '1 year', 1, 0, 0, 200, false, key, url, 'text/html', ''
		FROM seeds, generate_series(1, 10) n;
		ANALYZE`)
	return err
}

// writeRows streams: a command's peak memory includes that of this process at its start.
func writeRows(path, header, row string, step int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, header)
	for i := 0; i < exportedRecords; i += step {
		fmt.Fprintf(out, row+"\n", i)
	}
	return errors.Join(out.Flush(), file.Close())
}
