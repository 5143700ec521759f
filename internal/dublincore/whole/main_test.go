// These tests run on the whole program. Beside the tests of the package's insides, they would have
// all that imports it compiled a second time.
package whole_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/resources"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	draft     = dublincore.Draft
	published = dublincore.Published
	withdrawn = dublincore.Withdrawn
)

type fixture struct {
	*apptest.Env
	t *testing.T
}

func setup(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	return fixture{apptest.New(t), t}
}

// site is an accepted resource with a record.
func (f fixture) site(
	url string, state dublincore.State, changes ...func(*dublincore.Edit),
) dublincore.Record {
	f.t.Helper()
	return f.Describe(f.Accepted(url).Object(), state, changes...)
}

func (f fixture) collection(title string, parent int64, addresses ...string) audit.Object {
	f.t.Helper()
	return resources.Collection{ID: f.Collection(title, parent, addresses...)}.Object()
}

func (f fixture) captured(url, day string) {
	f.t.Helper()
	f.Archived(warctest.Page(url, "A page", "WARC-Date: "+day+"T12:00:00Z"))
}

func (f fixture) settings() library.Settings {
	f.t.Helper()
	s, err := f.Library.Settings(f.t.Context())
	require.NoError(f.t, err)
	return s
}

// exported is the public catalogue.
func (f fixture) exported(syntax metadata.Syntax) string {
	f.t.Helper()
	var file strings.Builder
	require.NoError(f.t, f.Records.NewExport(&file, syntax, f.settings()).Public(f.t.Context()))
	return file.String()
}

func texts(list metadata.Statements) []string {
	return postgres.Map(list, func(s metadata.Statement) string { return s.Text })
}

func keys(r dublincore.Record) []string { return postgres.Map(r.Subjects, dublincore.Subject.Key) }
