package dublincore

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
)

func (d *Desk) storeSubjects(ctx context.Context, job imports.Job, list []subjectRow) error {
	keys := postgres.Map(list, subjectRow.key)
	found, err := d.subjectsByKey(ctx, keys...)
	if err != nil {
		return err
	}
	stored, first := postgres.Index(found, Subject.Key), map[string]subjectRow{}
	parents, err := d.parentsAbove(ctx, list)
	if err != nil {
		return err
	}
	var changed []subjectRow
	for _, s := range list {
		switch twin, repeated := first[s.key()]; {
		case s.guessed && !s.inConspectus(stored[s.key()]):
			s.row.Reject(fault.Field("scheme", "scheme_unnamed"))
		case repeated && twin.Heading != s.Heading:
			s.row.Reject(fault.Field("code", "code_twice", strconv.Itoa(twin.row.Number)))
		case repeated:
			s.row.Duplicate(audit.Object{}, twin.row.Number)
		case stored[s.key()].Heading == s.Heading:
			first[s.key()] = s
			s.row.Duplicate(audit.Object{}, 0)
		case parents.lead(s.parentKey(), s.key()):
			s.row.Reject(fault.Field("parent", "own_parent"))
		default:
			first[s.key()], changed = s, append(changed, s)
			parents[s.key()] = s.parentKey()
		}
	}
	return d.putSubjects(ctx, job, changed)
}

func (s subjectRow) parentKey() string { return s.Scheme + ":" + s.Parent }

// parentage gives the key of a subject's parent under its own.
type parentage map[string]string

func (p parentage) lead(from, to string) bool {
	for range len(p) {
		if from = p[from]; from == to || from == "" {
			break
		}
	}
	return from == to
}

// parentsAbove gives what is stored of the lines above the rows.
func (d *Desk) parentsAbove(ctx context.Context, list []subjectRow) (parentage, error) {
	found, err := d.subjectsByKey(ctx, postgres.Map(list, subjectRow.parentKey)...)
	if err != nil {
		return nil, err
	}
	all, err := d.subjects(ctx, postgres.Map(found, func(s Subject) int64 { return s.ID }))
	parents := parentage{}
	for _, s := range all {
		parents[s.Key()] = s.Scheme + ":" + s.Parent
	}
	return parents, err
}

func (d *Desk) putSubjects(ctx context.Context, job imports.Job, list []subjectRow) error {
	encoded, err := json.Marshal(list)
	if err != nil || len(list) == 0 {
		return err
	}
	if err := db.New(job.Tx).PutSubjects(ctx, encoded); err != nil {
		return err
	}
	return audit.Write(ctx, job.Tx, audit.Entry{
		At: d.clock.Now(), By: job.By, Action: "subjects.import", Subject: Vocabularies(),
		Name:    list[0].Scheme,
		Changes: []audit.Change{{Field: "subjects", To: strconv.Itoa(len(list))}},
	})
}

// Vocabularies names all of them in the history.
func Vocabularies() audit.Object { return audit.Object{Kind: audit.Vocabulary, ID: 1} }
