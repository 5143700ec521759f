package apptest

import (
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/resources"
)

// Catalogue gives a resource the record that it starts with.
func (e *Env) Catalogue(r resources.Resource, state dublincore.State) {
	e.t.Helper()
	e.Describe(r.Object(), state)
}

// Describe saves the record of a resource or a collection, with more values and subjects.
func (e *Env) Describe(
	of audit.Object, state dublincore.State, changes ...func(*dublincore.Edit),
) dublincore.Record {
	e.t.Helper()
	record := e.Record(of)
	if record.ID == 0 {
		var err error
		record, err = e.Records.Start(e.t.Context(), of)
		require.NoError(e.t, err)
	}
	in := record.Edit()
	in.State = state
	for _, change := range changes {
		change(&in)
	}
	require.NoError(e.t, e.Records.Save(e.t.Context(), e.Admin, of, in))
	return e.Record(of)
}

// Record is that of a resource or a collection.
func (e *Env) Record(of audit.Object) dublincore.Record {
	e.t.Helper()
	record, err := e.Records.RecordOf(e.t.Context(), of)
	require.NoError(e.t, err)
	return record
}

// Saying adds a value to a record.
func Saying(element metadata.Element, text string) func(*dublincore.Edit) {
	return func(in *dublincore.Edit) { in.Add(metadata.Statement{Element: element, Text: text}) }
}

// Under gives a record its subjects.
func Under(keys ...string) func(*dublincore.Edit) {
	return func(in *dublincore.Edit) { in.Subjects = keys }
}

// TakeDown orders a takedown, with all that it needs filled in.
func (e *Env) TakeDown(in access.Order) int64 {
	e.t.Helper()
	in.Reason, in.AskedBy, in.DecidedBy = "Personal data", "A court", "The director"
	id, err := e.Access.TakeDown(e.t.Context(), e.Admin, in)
	require.NoError(e.t, err)
	return id
}
