package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-smtp"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
	"github.com/waadmin/waadmin/internal/system/redact"
)

// Every password in these tests holds this word.
const hush = "hush-hush"

// tattler refuses every request, and quotes the passwords as a careless server might.
func tattler(t *testing.T) (host string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintf(w, "<Error><Code>No</Code><Message>wrong: %s</Message></Error>", "my/"+hush)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func TestNoPasswordIsInTheErrorOfACommand(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	host := tattler(t)
	gone := httptest.NewServer(nil)
	gone.Close()
	good, malformed := "u:my%2F"+hush+"@"+host, "u:my/"+hush+"%@"+host
	for _, flags := range [][]string{
		{"--database-url", "postgres://u:my%2F" + hush + "@" + gone.Listener.Addr().String()},
		{"--database-url", "postgres://" + malformed},
		{"--database-url", "port=x password=" + hush},
		{"postgres://" + good},
		{"--crawls", "smtp://" + good},
		{"--smtp-url", "smtp://" + malformed},
		{"--store", "s3://u:my%2F" + hush + "@bucket?endpoint=http://" + host},
		{"--second-store", "s3://" + malformed},
		{"--search-url", "http://" + good},
		{"--search-url", "http://" + malformed},
		{"--heritrix", "https://" + malformed},
		{"--oidc-issuer", "http://" + good, "--oidc-client-secret", "my/" + hush},
	} {
		args := slices.Concat([]string{"serve", "--log-level", "debug"}, freePorts, flags)
		assert.NotContains(t, in.failAloud(args...), hush, flags)
	}
}

func queueLetter(t *testing.T, databaseURL string) {
	conn, err := pgx.Connect(t.Context(), databaseURL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `INSERT INTO mail (to_name, to_email, to_key, reply_name,
		reply_email, subject, body, queued_at, next_try_at)
		VALUES ('', 'a@library.example', 'a@library.example', '', '', 'A', 'B', now(), now())`)
	require.NoError(t, err)
}

func TestNoSecretIsInTheLogOfAServerWhosePeersFail(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	host, password := tattler(t), "my/"+hush
	post := mailtest.Start(t, mailtest.Options{
		User: "u", Password: password,
		Before: func(string, *smtp.Conn) error {
			return &smtp.SMTPError{Code: 451, Message: "not now, " + password}
		},
	})
	login := "://u:my%2F" + hush + "@"
	link := strings.TrimSpace(in.run("", "user", "add", "keeper", "--role", "operator"))
	link = "/join/" + path.Base(link)
	token := strings.TrimSpace(in.run("", "token", "create", "keeper"))
	queueLetter(t, databaseURL)

	command := in.command(slices.Concat([]string{
		"serve", "--log-level", "debug", "--chromium", "none",
		"--smtp-url", strings.Replace(post.URL(), "://", login, 1),
		"--second-store", "s3" + login + "bucket?endpoint=http://" + host,
		"--heritrix", "https" + login + host,
		"--oidc-issuer", "http://" + host, "--oidc-client-id", "a", "--oidc-roles", "it=operator",
	}, freePorts)...)
	command.Env = append(command.Env, "WAADMIN_OIDC_CLIENT_SECRET="+password)
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	command.Stdout, command.Stderr = log, log
	require.NoError(t, command.Start())
	defer process{Cmd: command, t: t}.stop()
	logged := func(text string) (all string) {
		apptest.Await(t, text, func() bool {
			content, _ := os.ReadFile(log.Name())
			all = string(content)
			return strings.Contains(all, text)
		})
		return all
	}
	greeting := logged("Data ")
	sites := regexp.MustCompile(`Staff site +(\S+)\s+Portal +(\S+)`).FindStringSubmatch(greeting)
	staff, portal, client := sites[1], sites[2], apptest.NewClient(t)

	assert.Equal(t, http.StatusBadGateway, client.Get(staff+link+"/sso").Status)
	joined := client.Post(staff+link, url.Values{"password": {"own " + hush}})
	session := regexp.MustCompile(`session=(\w+)`).FindStringSubmatch(joined.Header.Get("Set-Cookie"))
	require.Len(t, session, 2)
	client.Post(staff+"/sign-in", url.Values{"name": {"own " + hush}, "password": {hush}})
	client.Header.Set("Authorization", "Bearer "+token)
	client.Get(staff + "/nowhere?token=" + token)
	client.Get(portal + "/consent/" + token)
	seen := client.AwaitText(staff+"/jobs?state=failed", "archive_copy") +
		client.AwaitText(staff+"/metrics", `waadmin_letters{state="retrying"} 1`) +
		client.AwaitText(staff+"/engines", host) + logged("wrong: "+redact.Mark)
	for _, secret := range []string{hush, link, token, session[1]} {
		assert.NotContains(t, seen, secret)
	}
}
