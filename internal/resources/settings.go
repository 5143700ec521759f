package resources

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Settings are the library's rules of selection.
type Settings struct {
	// A mean below NoBelow suggests no, and one of YesFrom or more yes.
	NoBelow float64 `form:"no_below" validate:"min=-2,max=2"`
	YesFrom float64 `form:"yes_from" validate:"min=-2,max=2"`
	// Quorum is how many curators vote before anything is suggested.
	Quorum     int    `form:"quorum" validate:"min=1,max=100"`
	CriteriaCS string `form:"criteria_cs" validate:"text,max=10000"`
	CriteriaEN string `form:"criteria_en" validate:"text,max=10000"`
	// CheckDays lie between two liveness checks of a seed. 0 turns them off.
	CheckDays int `form:"check_days" validate:"min=0,max=365"`
	// CheckTries is how many must fail in a row before a site is marked.
	CheckTries int   `form:"check_tries" validate:"min=1,max=30"`
	Version    int64 `form:"version"`
}

// Object names the settings in the history.
func (Settings) Object() audit.Object { return audit.Object{Kind: audit.Settings, ID: 1} }

// Criteria gives the written criteria in that language, or else in the other.
func (s Settings) Criteria(lang string) string {
	return Bilingual{s.CriteriaCS, s.CriteriaEN}.In(lang)
}

func (s Settings) fields() audit.Fields {
	return audit.Fields{
		{"no_below", fmt.Sprint(s.NoBelow)},
		{"yes_from", fmt.Sprint(s.YesFrom)},
		{"quorum", strconv.Itoa(s.Quorum)},
		{"criteria_cs", s.CriteriaCS},
		{"criteria_en", s.CriteriaEN},
		{"check_days", strconv.Itoa(s.CheckDays)},
		{"check_tries", strconv.Itoa(s.CheckTries)},
	}
}

// Settings gives the settings.
func (d *Desk) Settings(ctx context.Context) (_ Settings, err error) {
	defer fault.Wrap(&err, "read the settings of selection")
	row, err := db.New(d.pool).Settings(ctx)
	return Settings{
		NoBelow: row.NoBelow, YesFrom: row.YesFrom, Quorum: int(row.Quorum),
		CriteriaCS: row.CriteriaCs, CriteriaEN: row.CriteriaEn,
		CheckDays: int(row.CheckDays), CheckTries: int(row.CheckTries), Version: row.Version,
	}, err
}

// Configure changes the settings.
func (d *Desk) Configure(ctx context.Context, by accounts.User, in Settings) (err error) {
	defer fault.Wrap(&err, "change the settings of selection")
	problems := fault.Check(in)
	if in.YesFrom < in.NoBelow {
		problems.Add("yes_from", "yes_below_no")
	}
	if err := cmp.Or(by.May(accounts.Configure), problems.Err()); err != nil {
		return err
	}
	old, err := d.Settings(ctx)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		err := postgres.Changed(db.New(tx).UpdateSettings(ctx, db.UpdateSettingsParams{
			NoBelow: in.NoBelow, YesFrom: in.YesFrom, Quorum: int32(in.Quorum),
			CriteriaCs: in.CriteriaCS, CriteriaEn: in.CriteriaEN,
			CheckDays: int32(in.CheckDays), CheckTries: int32(in.CheckTries), Version: in.Version,
		}))
		if err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.clock.Now(), By: by.Actor(), Action: "settings.selection", Subject: in.Object(),
			Changes: audit.Diff(old.fields(), in.fields()),
		})
	})
}
