package qa

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// judge stores findings, within one transaction.
type judge struct {
	q        *db.Queries
	settings Settings
	now      time.Time
	// toReplay says that some result now waits for its visual check.
	toReplay bool
}

func (d *Desk) newJudge(ctx context.Context, tx pgx.Tx) (*judge, error) {
	settings, err := loadSettings(ctx, tx)
	return &judge{q: db.New(tx), settings: settings, now: d.c.Clock.Now()}, err
}

func (d *Desk) judgeAgain(ctx context.Context, tx pgx.Tx, r harvests.Result) error {
	j, err := d.newJudge(ctx, tx)
	if err != nil {
		return err
	}
	return j.again(ctx, r)
}

// take stores a new result's check, and closes the mend that it came of.
func (j *judge) take(ctx context.Context, r reading) error {
	if r.Purpose == harvests.Patch && r.mends.ID != 0 {
		return j.takePatch(ctx, r)
	}
	alone := findings.Case{Result: r.Result.Result, Facts: r.facts}.Judge()
	wasTried := alone.Find(findings.LeftOut).Kind == ""
	// Nobody checks a whole national domain by hand.
	open := wasTried && r.Kind != harvests.Domain
	row, err := j.q.AddAssessment(ctx, db.AddAssessmentParams{
		ResultID: r.ID, Site: r.Seed.Site(), FirstAt: r.facts.First, LastAt: r.facts.Last,
		Facts: encode(r.facts), Open: open,
		ToReplay: open && j.replays(r.Result),
	})
	if err == nil {
		err = j.store(ctx, r.ID, r.Result, row)
	}
	if err == nil && row.Open {
		err = j.supersede(ctx, r.ID)
	}
	if err != nil || r.mends.ID == 0 {
		return err
	}
	if row.Open {
		if err := j.q.Supersede(ctx, r.mends.ID); err != nil {
			return err
		}
	}
	return j.q.EndMend(ctx, db.EndMendParams{RunID: r.RunID, AfterID: r.ID})
}

func (j *judge) replays(r harvests.Result) bool {
	wanted := j.settings.VisualPages > 0 && r.Captured() && !r.Landing.IsZero()
	j.toReplay = j.toReplay || wanted && r.Kind != harvests.Domain
	return wanted
}

// takePatch checks the patched result again. The patch's own result repeats what comes of that.
func (j *judge) takePatch(ctx context.Context, r reading) error {
	own, err := j.q.AddAssessment(ctx, db.AddAssessmentParams{ResultID: r.ID, Facts: encode(r.facts)})
	if err != nil {
		return err
	}
	patched := db.PatchedParams{ID: r.mends.ID, Facts: own.Facts, ToReplay: j.replays(r.mends)}
	return postgres.InTurn(
		func() error { return j.q.Patched(ctx, patched) },
		func() error { return j.again(ctx, r.mends) },
		func() error { return j.store(ctx, r.ID, r.mends, own) },
		func() error { return j.q.EndMend(ctx, db.EndMendParams{RunID: r.RunID, AfterID: r.mends.ID}) },
	)
}

// supersede takes the seed's earlier results out of the queue, and keeps whose they were.
func (j *judge) supersede(ctx context.Context, id int64) error {
	earlier, err := j.q.Predecessors(ctx, id)
	for _, old := range earlier {
		if err == nil {
			err = j.q.Supersede(ctx, old.ResultID)
		}
		if err == nil && old.AssigneeID != nil {
			err = j.q.Assign(ctx, db.AssignParams{ResultID: id, AssigneeID: old.AssigneeID})
		}
	}
	return err
}

func (j *judge) again(ctx context.Context, r harvests.Result) error {
	row, err := postgres.Found(j.q.LockAssessment(ctx, r.ID))
	if err != nil {
		return err
	}
	return j.store(ctx, r.ID, r, row)
}

// store judges a result, and keeps the findings under an ID. If they differ, that is a new check.
func (j *judge) store(ctx context.Context, id int64, r harvests.Result, row db.Assessment) error {
	a, err := assessmentOf(row)
	if err != nil {
		return err
	}
	norms, err := loadNorms(ctx, j.q, r.ResourceID)
	if err != nil {
		return err
	}
	c := findings.Case{
		Result: r.Result, Facts: a.Facts, Replayed: a.Replayed,
		Thresholds: j.settings.Thresholds.With(norms.Thresholds), Normal: norms.Accepted,
	}
	reference, err := j.q.Reference(ctx, r.ID)
	if err == nil {
		err = json.Unmarshal(reference.Facts, &c.Reference)
	}
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	list := c.Judge()
	return j.q.SetFindings(ctx, db.SetFindingsParams{
		ID: id, At: j.now, Findings: encode(list), Kinds: names(list.Kinds()),
		Severity: int32(list.Severity()), Automatic: string(list.Verdict()), //nolint:gosec // Small.
		ReferenceID: postgres.Nullable(reference.ResultID),
	})
}
