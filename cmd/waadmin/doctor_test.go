package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/doctor"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// failures gives the detail of each check that failed.
func (in installation) failures(flags ...string) map[string]string {
	in.t.Helper()
	out, err := in.command(append([]string{"doctor", "--json"}, flags...)...).Output()
	assert.NotContains(in.t, string(out), "hush")
	var findings []doctor.Finding
	require.NoError(in.t, json.Unmarshal(out, &findings))
	failures := map[string]string{}
	for _, f := range findings {
		assert.Equal(in.t, f.State == doctor.OK, f.Mend == "", f)
		if f.State == doctor.Failure {
			failures[f.Check] = f.Detail
		}
	}
	assert.Equal(in.t, len(failures) > 0, err != nil, "the exit status")
	return failures
}

func TestTheDoctorPassesANewMachineAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	in, post := private(t), mailtest.Start(t, mailtest.Options{User: "me", Password: "hush"})
	out := in.run("", "doctor", "--smtp-url", strings.Replace(post.URL(), "//", "//me:hush@", 1))
	assert.Regexp(t, `warning +database +there is no archive in`, out)
	assert.Regexp(t, `ok +mail +smtp://127.0.0.1:\d+ takes letters`, out)
	assert.Regexp(t, `Chromium +\S+ starts`, out)
	assert.Empty(t, glob(t, filepath.Join(in.flags[1], "*")))
	assert.Empty(t, post.Received())
}

func TestTheDoctorNamesEachThingThatIsBroken(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	in.flags = append(in.flags, "--chromium", "none")
	conn, err := pgx.Connect(t.Context(), databaseURL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	inPlace := apptest.WriteFile(t, "b.warc", warctest.Page("http://b.cz/", "b"))
	in.run("", "ingest", apptest.WriteFile(t, "a.warc", warctest.Page("http://a.cz/", "a")))
	in.run("", "ingest", "--in-place", inPlace)
	sealed, err := secret.KeyFile(filepath.Join(in.flags[1], "secrets.key")).Seal(nil, "profile 1")
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), `INSERT INTO profiles (name, engine, sites, check_url, check_text,
		sealed, saved_at) VALUES ('a', 'browser', '{}', 'http://a.cz/', 'a', $1, now())`, sealed)
	require.NoError(t, err)
	require.Empty(t, in.failures())

	require.NoError(t, os.Remove(inPlace))
	post := mailtest.Start(t, mailtest.Options{User: "me", Password: "right"})
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	defer refusing.Close()
	peer, unmounted := refusing.Listener.Addr().String(), filepath.Join(t.TempDir(), "files")
	failures := in.failures("--store", unmounted, "--min-free-mb", "1000000000",
		"--second-store", "s3://me:hush@bucket?endpoint=http://"+peer,
		"--secrets-key", in.file(strings.Repeat("ab", 32)), "--chromium", "/no/chromium",
		"--search-url", "http://me:hush@"+peer, "--heritrix", "https://me:hush@"+peer,
		"--smtp-url", strings.Replace(post.URL(), "//", "//me:hush@", 1))
	for check, want := range map[string]string{
		"store": "it lacks a.warc", "second store": "Access Denied", "files in place": "b.warc",
		"disk": "free for", "secrets key": "decrypt", "Chromium": "/no/chromium", "search": "403",
		"Heritrix": peer, "mail": "log in",
	} {
		assert.Contains(t, failures[check], want, check)
	}
	assert.NoDirExists(t, unmounted)

	_, err = conn.Exec(t.Context(),
		"INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	require.NoError(t, err)
	assert.Contains(t, in.failures()["database"], "newer than this waadmin")
	refusing.Close()
	assert.Contains(t, in.failures("--database-url", "postgres://me:hush@"+peer+"/db")["database"],
		"connection refused")
	assert.Contains(t, in.failures("--smtp-url", "me:hush")["settings"], "SMTP URL")
}
