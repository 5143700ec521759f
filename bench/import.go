package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

const baseRows = 100_000

// imports times `waadmin import resources` into an empty archive. Beside it,
// PostgreSQL's own COPY loads the same rows, unchecked, into one indexed table.
func (b bench) imports(ctx context.Context) error {
	fmt.Fprintln(b.out, "import\trows\ttime\tpeak memory\tgoal\t")
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		var base time.Duration
		for _, rows := range []int{baseRows, 10 * baseRows} {
			file := filepath.Join(b.dir, "list."+string(format))
			if err := writeList(file, format, rows); err != nil {
				return err
			}
			took, err := b.importList(ctx, file, rows)
			if err != nil {
				return err
			}
			goal := "under 10 s and 200 MB: " + verdict(
				took.time < 10*time.Second && took.megabytes < 200,
			)
			if base = cmp.Or(base, took.time); rows > baseRows {
				ratio := took.time.Seconds() / base.Seconds()
				goal = fmt.Sprintf("%.1f times as long, at most 12: %s", ratio, verdict(ratio <= 12))
			}
			fmt.Fprintf(b.out, "waadmin, %s\t%d\t%.1f s\t%d MB\t%s\t\n",
				format, rows, took.time.Seconds(), took.megabytes, goal)
			if format == sheet.CSV {
				if err := b.bareCopy(ctx, file, rows); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// writeList spreads its addresses over the whole index, as a real list does.
func writeList(path string, format sheet.Format, rows int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	headings := []string{"url", "title", "keywords", "note"}
	table, err := sheet.NewWriter(file, headings, sheet.WriteOptions{Format: format})
	for i := 0; i < rows && err == nil; i++ {
		name := strconv.FormatUint(uint64(uint32(i)*2654435761), 36)
		err = table.Write([]string{
			"https://www." + name + ".cz/" + []string{"", "", "blog/"}[i%3],
			"Žluťoučký web " + name, "obce, téma " + name[:1], "Z řádku " + strconv.Itoa(i),
		})
	}
	if err != nil {
		return err
	}
	return table.Close()
}

func (b bench) importList(ctx context.Context, file string, rows int) (took cost, err error) {
	err = b.inNewArchive(ctx, func(data string, _ *pgxpool.Pool) error {
		var out bytes.Buffer
		took, err = b.command(ctx, &out, "--data", data, "import", "resources", file, "--json")
		if err == nil && !strings.Contains(out.String(), fmt.Sprintf(`"created":%d,`, rows)) {
			return fmt.Errorf("not every row was imported: %.200s", &out)
		}
		return err
	})
	return took, err
}

func (b bench) bareCopy(ctx context.Context, path string, rows int) error {
	return b.inNewArchive(ctx, func(_ string, pool *pgxpool.Pool) error {
		return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer file.Close()
			_, err = tx.Exec(
				ctx, "CREATE TABLE bare (url text UNIQUE, title text, keywords text, note text)",
			)
			if err != nil {
				return err
			}
			start := time.Now()
			_, err = tx.Conn().PgConn().CopyFrom(ctx, file, "COPY bare FROM STDIN (FORMAT csv, HEADER)")
			fmt.Fprintf(b.out, "bare COPY, csv\t%d\t%.1f s\t\t\t\n", rows, time.Since(start).Seconds())
			return err
		})
	})
}
