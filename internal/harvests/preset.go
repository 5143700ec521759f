package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Policy is all that governs a run: the crawler's settings, and the desk's own.
type Policy struct {
	crawl.Settings
	// Profile is the name of the one with that ID, which may be 0.
	ProfileID int64  `json:"profile_id,omitempty"`
	Profile   string `json:"profile,omitempty"`
	// OnlyContracted drops each seed that no contract in force covers when its job starts.
	OnlyContracted bool `json:"only_contracted,omitempty"`
	// These limit the whole run, unless they are 0.
	RunDocuments int64         `json:"run_documents,omitempty"`
	RunBytes     int64         `json:"run_bytes,omitempty"`
	RunTime      time.Duration `json:"run_time_ns,omitempty"`
}

// Preset is a named Policy.
type Preset struct {
	ID   int64
	Name string
	Policy
	// UsualFor is the kind of harvest that starts with it. Such a preset cannot be deleted.
	UsualFor Kind
	Version  int64
}

// Object names the preset in the history.
func (p Preset) Object() audit.Object { return audit.Object{Kind: audit.Preset, ID: p.ID} }

// Presets lists them all.
func (d *Desk) Presets(ctx context.Context) (_ []Preset, err error) {
	defer fault.Wrap(&err, "list presets")
	return d.presets(ctx, 0)
}

// Preset finds one by ID.
func (d *Desk) Preset(ctx context.Context, id int64) (_ Preset, err error) {
	defer fault.Wrap(&err, "find preset %d", id)
	return postgres.One(d.presets(ctx, cmp.Or(id, -1)))
}

func (d *Desk) presets(ctx context.Context, only int64) ([]Preset, error) {
	rows, err := db.New(d.pool).PresetsByID(ctx, only)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.Preset) (Preset, error) {
		p := Preset{
			ID: row.ID, Name: row.Name, UsualFor: Kind(postgres.Value(row.UsualFor)),
			Version: row.Version,
		}
		err := json.Unmarshal(row.Policy, &p.Policy)
		return p, err
	})
}

// presetFor gives the kind's usual one for the ID 0.
func (d *Desk) presetFor(ctx context.Context, kind Kind, id int64) (Preset, error) {
	list, err := d.presets(ctx, id)
	return postgres.One(slices.DeleteFunc(list, func(p Preset) bool {
		return id == 0 && p.UsualFor != kind
	}), err)
}

// SavePreset changes a preset, or adds one if old has no ID. Runs that have started keep
// their settings.
func (d *Desk) SavePreset(
	ctx context.Context, by accounts.User, old Preset, in PresetDetails,
) (id int64, err error) {
	defer fault.Wrap(&err, "save preset %q", in.Name)
	p, problems := in.read()
	suits, failure := d.nameProfile(ctx, &p.Policy)
	if !suits {
		problems.Add("profile", "profile_unsuited")
	}
	if err := cmp.Or(by.May(accounts.Harvest), failure, problems.Err()); err != nil {
		return 0, err
	}
	p.ID, p.Version = old.ID, in.Version
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if old.ID != 0 {
			return d.updatePreset(ctx, tx, by, old, p)
		}
		policy, err := json.Marshal(p.Policy)
		if err == nil {
			p.ID, err = db.New(tx).InsertPreset(ctx, db.InsertPresetParams{Name: p.Name, Policy: policy})
		}
		if err != nil {
			return err
		}
		changes := audit.Diff(nil, p.Details().Fields())
		return audit.Write(ctx, tx, d.presetEntry(by, "preset.save", p, changes))
	})
	return p.ID, nameTaken(err)
}

func (d *Desk) updatePreset(ctx context.Context, tx pgx.Tx, by accounts.User, old, p Preset) error {
	policy, err := json.Marshal(p.Policy)
	if err != nil {
		return err
	}
	row := db.UpdatePresetParams{ID: p.ID, Name: p.Name, Policy: policy, Version: p.Version}
	if err := postgres.Changed(db.New(tx).UpdatePreset(ctx, row)); err != nil {
		return err
	}
	changes := audit.Diff(old.Details().Fields(), p.Details().Fields())
	return audit.WriteEdit(ctx, tx, d.presetEntry(by, "preset.save", p, changes))
}

// DeletePreset deletes one that no harvest uses.
func (d *Desk) DeletePreset(ctx context.Context, by accounts.User, p Preset) (err error) {
	defer fault.Wrap(&err, "delete preset %q", p.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if err := postgres.Changed(db.New(tx).DeletePreset(ctx, p.ID)); postgres.Clashes(err) {
			return fault.ErrInUse
		} else if err != nil {
			return err
		}
		return audit.Write(
			ctx, tx, d.presetEntry(by, "preset.delete", p, audit.Diff(p.Details().Fields(), nil)),
		)
	})
}

func (d *Desk) presetEntry(
	by accounts.User, action string, p Preset, c []audit.Change,
) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action, Subject: p.Object(), Name: p.Name,
		Changes: c,
	}
}
