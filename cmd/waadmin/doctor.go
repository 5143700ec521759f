package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/app/doctor"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/system/chromium"
)

type doctorCommand struct {
	mailFlags
	JSON bool `help:"Print the findings as JSON."`
}

func (c *doctorCommand) Run(ctx context.Context, g *globals, con console) error {
	var findings []doctor.Finding
	var failed []string
	err := c.examine(ctx, *g, con, func(f doctor.Finding) {
		f.Detail = archive.Printable(strings.Join(strings.Fields(secrets().Text(f.Detail)), " "))
		if findings = append(findings, f); f.State == doctor.Failure {
			failed = append(failed, f.Check)
		}
		if !c.JSON {
			printFinding(con, f)
		}
	})
	if c.JSON {
		err = cmp.Or(err, con.printJSON(findings))
	}
	if len(failed) > 0 {
		return fmt.Errorf("checks that failed: %s", strings.Join(slices.Compact(failed), ", "))
	}
	return cmp.Or(err, ctx.Err())
}

func (c *doctorCommand) examine(
	ctx context.Context, g globals, con console, tell func(doctor.Finding),
) (err error) {
	// A Chromium that is missing is one finding among others, not a wrong setting.
	config := doctor.Config{NoChromium: g.Chromium == "none", Bytes: english().Bytes}
	program := cmp.Or(g.Chromium, chromium.Find())
	g.Chromium = "none"
	g.hush()
	if config.Config, err = g.config(con, "archive"); err == nil {
		config.Mail, err = mail.ParseServer(c.SMTPURL, c.MailFrom)
	}
	if err := cmp.Or(err, checkOwner(config.Store), checkOwner(config.SecondStore)); err != nil {
		tell(doctor.Finding{
			Check: "settings", State: doctor.Failure, Detail: oneLine(err),
			Mend: "Correct that, and run this again for the other checks.",
		})
		return nil
	}
	config.Chromium, config.Database = program, g.database(config.Config)
	return doctor.Examine(ctx, config, tell)
}

func printFinding(con console, f doctor.Finding) {
	fmt.Fprintf(con.out, "%-8s %-15s %s\n", f.State, f.Check, f.Detail)
	if f.Mend != "" {
		fmt.Fprintf(con.out, "%24s %s\n", "", f.Mend)
	}
}
