package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/imports"
)

const (
	contractCount = 100_000
	takedownCount = 1000
)

// site spreads its hosts over the whole index, as a real list does.
func site(i int) string {
	return "s" + strconv.FormatUint(uint64(uint32(i)*2654435761), 36) + ".cz"
}

// contractRow gives every contract an exclusion, and each tenth an embargo.
func contractRow(i int) string {
	embargo := ""
	if i%10 == 0 {
		embargo = "6"
	}
	return fmt.Sprintf("%d/2020,Publisher %d,%s,%s,%s/private,2020-01-01,%s",
		i+1, i/4, site(i), []string{"host", "domain"}[i%2], site(i), embargo)
}

func takedownRow(i int) string { return site(i) + "/removed,Personal data" }

// withRules makes the program, and imports the contracts and the takedowns.
func withRules(ctx context.Context, data string, pool *pgxpool.Pool) (*app.App, error) {
	a, err := newApp(data, pool)
	if err != nil {
		return nil, err
	}
	const heading = "number,publisher,url,scope,exclude,start,embargo"
	if err := importRows(ctx, a, "contracts", heading, contractCount, contractRow); err != nil {
		return nil, err
	}
	return a, importRows(ctx, a, "takedowns", "url,reason", takedownCount, takedownRow)
}

func importRows(
	ctx context.Context, a *app.App, kind, heading string, count int, row func(int) string,
) error {
	lines := []string{heading}
	for i := range count {
		lines = append(lines, row(i))
	}
	file := strings.NewReader(strings.Join(lines, "\n"))
	report, err := a.Imports.Run(ctx, accounts.CommandLine(), kind, file, imports.Options{}, nil)
	if err == nil && report.Created != count {
		return fmt.Errorf("not all %s were imported: %+v", kind, report)
	}
	return err
}
