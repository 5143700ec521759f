package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/postgres"
)

type verifyCommand struct {
	JSON   bool `help:"Print the check and its findings as JSON."`
	Refill bool `help:"Fill a store that has lost all its files, as on a new disk, from the other."`
}

type verifyReport struct {
	fixity.Check
	Findings []fixity.Finding `json:"findings"`
}

// Run names each finding, and fails if any could not be repaired.
func (c *verifyCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) error {
		l := english()
		desk := a.Fixity
		if c.Refill {
			desk = desk.Refilling()
		}
		check, err := desk.Verify(ctx, accounts.CommandLine(), func(c fixity.Check) {
			con.status(
				fmt.Sprintf("%d files, %s of %s", c.Files, l.Bytes(c.Bytes), l.Bytes(c.Bytes+c.BytesLeft)),
			)
		})
		if con.status(""); ctx.Err() != nil {
			return errors.New("interrupted; the check goes on with a worker, or with this command again")
		}
		if errors.Is(err, archive.ErrOtherStore) {
			return fmt.Errorf("%w; if it is a new disk, use --refill", err)
		}
		report := verifyReport{check, []fixity.Finding{}}
		for page := (postgres.Page[fixity.Finding]{Next: -1}); err == nil && page.Next != 0; {
			page, err = a.Fixity.Findings(ctx, check.ID, 0, page.Next)
			report.Findings = append(report.Findings, page.Items...)
		}
		if err != nil {
			return err
		}
		for _, f := range report.Findings {
			con.warn("%s: %s", f.Name, describeFinding(f))
		}
		if c.JSON {
			err = con.printJSON(report)
		} else {
			fmt.Fprintf(con.out, "Files checked: %d (%s), from %s. Repaired: %d. Faults: %d.\n",
				check.Files,
				l.Bytes(check.Bytes), check.StartedAt.UTC().Format(time.RFC3339),
				check.Repaired, check.Faults)
		}
		if check.Faults > 0 {
			return fmt.Errorf("faults that could not be repaired: %d", check.Faults)
		}
		return err
	})
}

func describeFinding(f fixity.Finding) string {
	where := map[fixity.Place]string{
		fixity.InStore: "in the store", fixity.InSecond: "in the second store",
		fixity.InPlace: "in its place",
	}
	text := string(f.Kind) + " " + where[f.Place]
	if f.Kind == fixity.Orphans {
		return fmt.Sprintf("revisits without an original: %d, such as %s", f.Count, f.Detail)
	}
	if f.Detail != "" {
		text += " (" + f.Detail + ")"
	}
	if f.Repaired && f.Place == fixity.InPlace {
		text += "; left as it is, and the second copy is put into the store"
	} else if f.Repaired {
		text += "; repaired from the other copy"
	}
	return text
}
