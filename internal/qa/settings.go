package qa

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Settings are those of the whole archive.
type Settings struct {
	Thresholds findings.Thresholds
	// Months is how long a person's look at a resource lasts.
	Months int64
	// VisualPages is how many pages of a result are replayed, the home page among them.
	VisualPages int64
	Version     int64
}

// Object names the settings in the history.
func (Settings) Object() audit.Object { return audit.Object{Kind: audit.QualitySettings, ID: 1} }

func (s Settings) fields() audit.Fields {
	return append(typedOf(s.Thresholds).fields(),
		audit.Fields{{"months", fmt.Sprint(s.Months)}, {"visual_pages", fmt.Sprint(s.VisualPages)}}...)
}

// Form gives the settings as they are typed.
func (s Settings) Form() SettingsForm {
	return SettingsForm{typedOf(s.Thresholds), s.Months, s.VisualPages, s.Version}
}

// SettingsForm is what an administrator fills in.
type SettingsForm struct {
	Thresholds  Typed `form:"thresholds"`
	Months      int64 `form:"months" validate:"min=1,max=1200"`
	VisualPages int64 `form:"visual_pages" validate:"min=0,max=10"`
	Version     int64 `form:"version"`
}

// Typed are thresholds as they are typed. An empty one is not set.
type Typed map[string]string

// Field names a threshold in a form.
func Field(name findings.Threshold) string { return "thresholds[" + string(name) + "]" }

func typedOf(t findings.Thresholds) Typed {
	typed := Typed{}
	for name, value := range t {
		typed[string(name)] = strconv.FormatInt(value, 10)
	}
	return typed
}

func (t Typed) fields() (fields audit.Fields) {
	for _, name := range names(findings.Names()) {
		fields = append(fields, audit.Fields{{name, t[name]}}...)
	}
	return fields
}

func (t Typed) read(problems fault.Invalid) findings.Thresholds {
	read := findings.Thresholds{}
	for _, name := range findings.Names() {
		text, most := strings.Trim(t[string(name)], " %"), int64(100)
		if name == findings.Growth {
			most = 100_000
		}
		if value, err := strconv.ParseInt(text, 10, 64); err == nil && value >= 1 && value <= most {
			read[name] = value
		} else if text != "" {
			problems.Add(Field(name), "percent", most)
		}
	}
	return read
}

// Settings gives them as they are.
func (d *Desk) Settings(ctx context.Context) (_ Settings, err error) {
	defer fault.Wrap(&err, "read the settings of checks")
	return loadSettings(ctx, d.c.Pool)
}

func loadSettings(ctx context.Context, tx db.DBTX) (Settings, error) {
	row, err := db.New(tx).Settings(ctx)
	s := Settings{
		Months: int64(row.Months), VisualPages: int64(row.VisualPages), Version: row.Version,
	}
	if err == nil {
		err = json.Unmarshal(row.Thresholds, &s.Thresholds)
	}
	return s, err
}

// SaveSettings has the workers judge each seed's latest result again.
func (d *Desk) SaveSettings(ctx context.Context, by accounts.User, in SettingsForm) (err error) {
	defer fault.Wrap(&err, "change the settings of checks")
	problems := fault.Check(in)
	s := Settings{in.Thresholds.read(problems), in.Months, in.VisualPages, in.Version}
	old, err := d.Settings(ctx)
	if err := cmp.Or(by.May(accounts.Configure), err, problems.Err()); err != nil {
		return err
	}
	return d.inTx(ctx, func(tx pgx.Tx) error {
		err := postgres.Changed(db.New(tx).UpdateSettings(ctx, db.UpdateSettingsParams{
			Thresholds: encode(s.Thresholds), Months: s.Months, VisualPages: s.VisualPages,
			Version: s.Version,
		}))
		if err == nil && !maps.Equal(old.Thresholds, s.Thresholds) {
			_, err = d.c.Queue.InsertTx(ctx, tx, rejudgeArgs{}, &river.InsertOpts{Queue: checkQueue})
		}
		if err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.c.Clock.Now(), By: by.Actor(), Action: "settings.quality", Subject: s.Object(),
			Changes: audit.Diff(old.fields(), s.fields()),
		})
	})
}
