package contracts

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Settings are how the library writes to publishers.
type Settings struct {
	// LibraryCS and LibraryEN name the library as contracts do.
	LibraryCS string `form:"library_cs" validate:"line,max=500"`
	LibraryEN string `form:"library_en" validate:"line,max=500"`
	// ReminderDays count from the sending of a request, such as "14, 28, 42". Empty means none.
	ReminderDays string `form:"reminder_days"`
	// LinkDays is how long the link in a letter works.
	LinkDays int   `form:"link_days" validate:"min=1,max=365"`
	Version  int64 `form:"version"`
}

// Object names the settings, and the templates, in the history.
func (Settings) Object() audit.Object { return audit.Object{Kind: audit.ContractSettings, ID: 1} }

func (s Settings) fields() audit.Fields {
	return audit.Fields{
		{"library_cs", s.LibraryCS},
		{"library_en", s.LibraryEN},
		{"reminder_days", s.ReminderDays},
		{"link_days", strconv.Itoa(s.LinkDays)},
	}
}

// Library is the library's name in a language, or empty if it was never given.
func (s Settings) Library(lang string) string {
	return resources.Bilingual{CS: s.LibraryCS, EN: s.LibraryEN}.In(lang)
}

func (s Settings) days(problems fault.Invalid) []int32 {
	const maxReminders, lastDay = 10, 365
	days := []int32{}
	for word := range strings.FieldsSeq(
		strings.NewReplacer(",", " ", ";", " ").Replace(s.ReminderDays),
	) {
		days = append(days, int32(problems.Count("reminder_days", word, lastDay)))
	}
	slices.Sort(days)
	if days = slices.Compact(days); len(days) > maxReminders || slices.Contains(days, 0) {
		problems.Add("reminder_days", "reminder_days", maxReminders)
	}
	return days
}

// Settings gives the settings.
func (d *Desk) Settings(ctx context.Context) (_ Settings, err error) {
	defer fault.Wrap(&err, "read the settings of contracts")
	return loadSettings(ctx, d.pool)
}

func loadSettings(ctx context.Context, tx db.DBTX) (Settings, error) {
	row, err := db.New(tx).Settings(ctx)
	days := postgres.Map(row.ReminderDays, func(day int32) string { return strconv.Itoa(int(day)) })
	return Settings{
		LibraryCS: row.LibraryCs, LibraryEN: row.LibraryEn, ReminderDays: strings.Join(days, ", "),
		LinkDays: int(row.LinkDays), Version: row.Version,
	}, err
}

// Configure changes the settings.
func (d *Desk) Configure(ctx context.Context, by accounts.User, in Settings) (err error) {
	defer fault.Wrap(&err, "change the settings of contracts")
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		problems := fault.Check(in)
		days := in.days(problems)
		old, err := loadSettings(ctx, tx)
		if err := cmp.Or(err, problems.Err()); err != nil {
			return err
		}
		err = postgres.Changed(db.New(tx).UpdateSettings(ctx, db.UpdateSettingsParams{
			LibraryCs: in.LibraryCS, LibraryEn: in.LibraryEN, ReminderDays: days,
			LinkDays: int32(in.LinkDays), Version: in.Version,
		}))
		if err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.clock.Now(), By: by.Actor(), Action: "settings.contracts", Subject: in.Object(),
			Changes: audit.Diff(old.fields(), in.fields()),
		})
	})
}
