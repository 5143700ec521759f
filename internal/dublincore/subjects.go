package dublincore

import (
	"context"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Subject is a heading of a vocabulary.
type Subject struct {
	ID int64
	metadata.Heading
	// Above are its ancestors, the nearest first.
	Above []Subject
}

// maxDepth also ends a circle of parents.
const maxDepth = 12

// Key is such as "conspectus:8". A scheme holds no colon.
func (s Subject) Key() string { return s.Scheme + ":" + s.Code }

func (s Subject) is(other Subject) bool { return s.ID == other.ID }

// withAncestors lists the subject and all above it.
func (s Subject) withAncestors() []Subject { return append([]Subject{s}, s.Above...) }

func subjectOf(row db.Subject) Subject {
	return Subject{ID: row.ID, Heading: metadata.Heading{
		Scheme: row.Scheme, Code: row.Code, Parent: row.Parent, LabelCS: row.LabelCs,
		LabelEN: row.LabelEn,
		UDC:     row.UDC, DDC: row.DDC, URI: row.URI,
	}}
}

type subjectsByID map[int64]Subject

// subjects gives those with the IDs, and their ancestors.
func (d *Desk) subjects(ctx context.Context, ids []int64) (subjectsByID, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	slices.Sort(ids)
	rows, err := db.New(d.pool).SubjectsWithAncestors(ctx, slices.Compact(ids))
	list := postgres.Map(rows, func(row db.SubjectsWithAncestorsRow) Subject {
		return subjectOf(row.Subject)
	})
	byKey, all := postgres.Index(list, Subject.Key), subjectsByID{}
	for _, s := range list {
		above := byKey[s.Scheme+":"+s.Parent]
		for above.ID != 0 && !above.is(s) && len(s.Above) < maxDepth {
			s.Above = append(s.Above, above)
			above = byKey[s.Scheme+":"+above.Parent]
		}
		all[s.ID] = s
	}
	return all, err
}

func (d *Desk) loadSubjects(ctx context.Context, ids []int64) ([]Subject, error) {
	known, err := d.subjects(ctx, slices.Clone(ids))
	return postgres.Map(ids, func(id int64) Subject { return known[id] }), err
}

// Subjects lists those that hold the typed words, in one scheme or in all.
func (d *Desk) Subjects(
	ctx context.Context, scheme, query string, after int64,
) (page postgres.Page[Subject], err error) {
	defer fault.Wrap(&err, "list subjects")
	rows, err := db.New(d.pool).ListSubjects(ctx, db.ListSubjectsParams{
		Scheme: scheme, Patterns: postgres.SearchPatterns(query), After: after,
		MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadSubjects)
}

// Schemes counts the subjects of each vocabulary.
func (d *Desk) Schemes(ctx context.Context) (_ map[string]int64, err error) {
	defer fault.Wrap(&err, "list vocabularies")
	rows, err := db.New(d.pool).CountSubjects(ctx)
	counts := map[string]int64{}
	for _, row := range rows {
		counts[row.Scheme] = row.Count
	}
	return counts, err
}

// Subject finds one by its key.
func (d *Desk) Subject(ctx context.Context, key string) (_ Subject, err error) {
	defer fault.Wrap(&err, "find a subject")
	found, err := postgres.One(d.subjectsByKey(ctx, key))
	if err != nil {
		return Subject{}, err
	}
	return postgres.One(d.loadSubjects(ctx, []int64{found.ID}))
}

// subjectsByKey leaves out their ancestors.
func (d *Desk) subjectsByKey(ctx context.Context, keys ...string) ([]Subject, error) {
	var params db.SubjectsByKeyParams
	for _, key := range keys {
		scheme, code, _ := strings.Cut(key, ":")
		params.Schemes = append(params.Schemes, strings.ToLower(scheme))
		params.Codes = append(params.Codes, code)
	}
	rows, err := db.New(d.pool).SubjectsByKey(ctx, params)
	return postgres.Map(rows, subjectOf), err
}

// pickSubjects reads keys, and labels that only one subject has.
func (d *Desk) pickSubjects(
	ctx context.Context, problems fault.Invalid, field string, typed []string,
) ([]Subject, error) {
	var ids []int64
	for _, text := range typed[:min(len(typed), maxValues+1)] {
		switch found, err := d.subjectsMeant(ctx, text); {
		case err != nil:
			return nil, err
		case len(found) > 1:
			problems.Add(field, "subject_doubtful", text)
		case len(found) == 0 && text != "":
			problems.Add(field, "unknown_subject", text)
		case len(found) == 1 && !slices.Contains(ids, found[0]):
			ids = append(ids, found[0])
		}
	}
	return d.loadSubjects(ctx, ids)
}

func (d *Desk) subjectsMeant(ctx context.Context, text string) ([]int64, error) {
	if text == "" || !fault.IsText(text) {
		return nil, nil
	}
	// A bare code is one of Conspectus.
	keyed, err := d.subjectsByKey(ctx, text, metadata.Conspectus+":"+text)
	if err != nil || len(keyed) > 0 {
		return postgres.Map(keyed, func(s Subject) int64 { return s.ID }), err
	}
	params := db.SubjectsLabelledParams{Patterns: postgres.SearchPatterns(text), Label: text}
	return db.New(d.pool).SubjectsLabelled(ctx, params)
}
