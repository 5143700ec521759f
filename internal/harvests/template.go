package harvests

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// Template is the form of Heritrix's configuration.
type Template struct {
	// Text may be empty, for the usual one.
	Text    string `form:"heritrix_template" validate:"text,max=500000"`
	Version int64  `form:"version"`
}

// SaveTemplate changes it. Heritrix runs whatever code it names.
func (d *Desk) SaveTemplate(ctx context.Context, by accounts.User, in Template) (err error) {
	defer fault.Wrap(&err, "change Heritrix's template")
	if in.Text == strings.TrimSpace(heritrix.UsualTemplate) {
		in.Text = "" // So it follows later releases.
	}
	problems := fault.Check(in)
	if err := by.May(accounts.Configure); err != nil {
		return err
	}
	if err := heritrix.CheckTemplate(in.Text); errors.Is(err, heritrix.ErrUnguarded) {
		problems.Add("heritrix_template", "template_unguarded")
	} else if err != nil {
		problems.Add("heritrix_template", "template_broken", err.Error())
	}
	if err := problems.Err(); err != nil {
		return err
	}
	// The history has a mark of each text, which is too long to show.
	mark := func(text string) audit.Fields {
		if text == "" {
			return nil
		}
		return audit.Fields{{"heritrix_template", fmt.Sprintf("SHA-256 %.6x", secret.Hash(text))}}
	}
	return d.changeSettings(ctx, by, func(q *db.Queries, old Settings) ([]audit.Change, error) {
		params := db.UpdateTemplateParams{Template: in.Text, Version: in.Version}
		return audit.Diff(mark(old.Template), mark(in.Text)),
			postgres.Changed(q.UpdateTemplate(ctx, params))
	})
}
