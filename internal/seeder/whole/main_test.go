// These tests run on the whole program. Beside the tests of the package's insides, they would have
// all that imports it compiled a second time.
package whole_test

import (
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/internal/weburl"
)

// TestMain makes the property tests repeatable. -rapid.seed=0 explores further.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	pgtest.Main(m)
}

type library struct {
	*apptest.Env
	t *testing.T
}

func newLibrary(t *testing.T) library { return library{apptest.New(t), t} }

// sample is the dump of a small library, with each old text replaced by the new one after it.
func sample(t *testing.T, changes ...string) string {
	t.Helper()
	dump, err := os.ReadFile("../testdata/dump.json")
	require.NoError(t, err)
	for i := 0; i < len(changes); i += 2 {
		require.Contains(t, string(dump), changes[i])
	}
	return strings.NewReplacer(changes...).Replace(string(dump))
}

type fields = map[string]any

type dump []fields

func (d *dump) add(model string, pk int, f fields) {
	*d = append(*d, fields{"model": model, "pk": pk, "fields": f})
}

func (d dump) String() string {
	encoded, _ := json.Marshal(append(dump{}, d...))
	return string(encoded)
}

// media has the sample's files, and beside it the one that the sample names outside it.
func media(t *testing.T) *os.Root {
	t.Helper()
	picture, err := io.ReadAll(apptest.Picture(t).Content)
	require.NoError(t, err)
	folder := filepath.Join(t.TempDir(), "media")
	for name, content := range map[string][]byte{
		"screenshots/1.png": picture, "photos/volby.png": picture, "../mimo.png": picture,
		"contracts/12.pdf": []byte("%PDF-1.4"), "attachments/plan.txt": []byte("Plán"),
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	root, err := os.OpenRoot(folder)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, root.Close()) })
	return root
}

func (l library) try(dump string, o seeder.Options) (seeder.Report, error) {
	o.Lang = "en"
	return l.Seeder.Import(l.t.Context(), l.Admin, strings.NewReader(dump), o)
}

// moveIn also checks that the report accounts for every object.
func (l library) moveIn(dump string, o seeder.Options) seeder.Report {
	l.t.Helper()
	report, err := l.try(dump, o)
	require.NoError(l.t, err)
	for _, m := range report.Models {
		sum := m.Created + m.Duplicates
		for _, n := range m.LeftOut {
			sum += n
		}
		require.Equal(l.t, m.Read, sum, m.Model)
	}
	return report
}

func created(report seeder.Report) (n int) {
	for _, m := range report.Models {
		n += m.Created
	}
	return n
}

func (l library) level(address string) access.Level {
	l.t.Helper()
	u, err := weburl.ParseTyped(address)
	require.NoError(l.t, err)
	d, err := l.Access.Decide(l.t.Context(), access.Capture{URL: u, At: l.Clock.Now()})
	require.NoError(l.t, err)
	return d.Level
}

// column gives the first column of a query's rows, as text.
func (l library) column(query string) (values []string) {
	l.t.Helper()
	query = "SELECT array_agg(v::text) FROM (" + query + ") q (v)"
	require.NoError(l.t, l.Config.Pool.QueryRow(l.t.Context(), query).Scan(&values))
	return values
}

func (l library) id(query string, args ...any) (id int64) {
	l.t.Helper()
	require.NoError(l.t, l.Config.Pool.QueryRow(l.t.Context(), query, args...).Scan(&id))
	return id
}

func (l library) resource(title string) resources.Resource {
	l.t.Helper()
	return l.Reload(resources.Resource{ID: l.id("SELECT id FROM resources WHERE title = $1", title)})
}

// contents is a digest of every table.
func (l library) contents() []string {
	return l.column(`SELECT tablename || md5(query_to_xml(
		format('SELECT t::text FROM %I t ORDER BY 1', tablename), true, false, '')::text)
		FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'publication_doubts' ORDER BY 1`)
}
