package contracts_test

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	editorName  = "Šéfredaktorka Zpravodaje"
	editorEmail = "editor@publisher.example"
)

// office is a contracts desk that is ready to write letters.
type office struct {
	*apptest.Env
	t       *testing.T
	smtp    *mailtest.Server
	officer accounts.User
	seen    int
}

func newOffice(t *testing.T) *office {
	t.Helper()
	o := &office{t: t}
	o.Env, o.smtp = apptest.WithMail(t)
	o.officer = o.Admin
	o.officer.FullName, o.officer.Email = "Správce smluv", "officer@library.example"
	o.configure(func(s *contracts.Settings) { s.LibraryCS, s.LibraryEN = "Knihovna", "The Library" })
	return o
}

func (o *office) configure(change func(*contracts.Settings)) {
	o.t.Helper()
	settings, err := o.Contracts.Settings(o.t.Context())
	require.NoError(o.t, err)
	change(&settings)
	require.NoError(o.t, o.Contracts.Configure(o.t.Context(), o.officer, settings))
}

func (o *office) reload(c contracts.Contract) contracts.Contract {
	o.t.Helper()
	c, err := o.Contracts.Contract(o.t.Context(), c.ID)
	require.NoError(o.t, err)
	return c
}

// asking is the standard request in English, to a new contact.
func (o *office) asking(c contracts.Contract) contracts.Asking {
	template := o.Contracts.StandardTemplate(contracts.RequestTemplate, "en")
	template.Version = o.reload(c).Version
	return contracts.Asking{
		ContactName: editorName, Email: editorEmail, Lang: "en", Template: template,
		PortalURL: "https://portal.library.example",
	}
}

func (o *office) ask(c contracts.Contract, changes ...func(*contracts.Asking)) {
	o.t.Helper()
	in := o.asking(c)
	for _, change := range changes {
		change(&in)
	}
	require.NoError(o.t, o.Contracts.Ask(o.t.Context(), o.officer, c.ID, in))
}

// asked makes a draft and delivers its request, whose token it gives.
func (o *office) asked(
	terms contracts.Terms, changes ...func(*contracts.Asking),
) (contracts.Contract, string) {
	o.t.Helper()
	c := o.Contract(terms)
	o.ask(c, changes...)
	return o.reload(c), o.token(o.letter())
}

// deliver sends what is due, and gives the letters that have come since the last call.
func (o *office) deliver() []mailtest.Received {
	o.t.Helper()
	require.NoError(o.t, o.Outbox.SendDue(o.t.Context()))
	fresh := o.smtp.Received()[o.seen:]
	o.seen += len(fresh)
	return fresh
}

func (o *office) letter() mailtest.Received {
	o.t.Helper()
	letters := o.deliver()
	require.Len(o.t, letters, 1)
	return letters[0]
}

var link = regexp.MustCompile(`https://portal\.library\.example/consent/(\w+)`)

func (o *office) token(letter mailtest.Received) string {
	o.t.Helper()
	require.Regexp(o.t, link, letter.Body)
	return link.FindStringSubmatch(letter.Body)[1]
}

func (o *office) wait(days int) { o.Clock.Advance(time.Duration(days) * 24 * time.Hour) }

// remindFor runs the job twice a day, and gives the day of each letter that arrives.
func (o *office) remindFor(days int) (arrivals []int) {
	o.t.Helper()
	for day := 1; day <= days; day++ {
		o.wait(1)
		for range 2 {
			require.NoError(o.t, o.Contracts.Remind(o.t.Context()))
			for range o.deliver() {
				arrivals = append(arrivals, day)
			}
		}
	}
	return arrivals
}

func (o *office) note(c contracts.Contract, in contracts.Noting) {
	o.t.Helper()
	require.NoError(o.t, o.Contracts.NoteEvent(o.t.Context(), o.officer, c.PublisherID, in))
}

func (o *office) contacts(publisherID int64) []contracts.Contact {
	o.t.Helper()
	list, err := o.Contracts.Contacts(o.t.Context(), publisherID)
	require.NoError(o.t, err)
	return list
}

func (o *office) timeline(publisherID int64) []contracts.Event {
	o.t.Helper()
	page, err := o.Contracts.Timeline(o.t.Context(), publisherID, 0, 0)
	require.NoError(o.t, err)
	return page.Items
}

// answer fills in the portal's form, having read the terms that it leaves.
func (o *office) answer(token string, changes ...func(*contracts.Answer)) contracts.Answer {
	o.t.Helper()
	offer, err := o.Contracts.Offer(o.t.Context(), token, "en", nil)
	require.NoError(o.t, err)
	in := offer.Answer()
	in.Name, in.Position, in.Entitled = editorName, "Jednatelka", true
	in.From, in.Lang = "192.0.2.7", "en"
	for _, change := range changes {
		change(&in)
	}
	offer, err = o.Contracts.Offer(o.t.Context(), token, in.Lang, &in)
	require.NoError(o.t, err)
	in.Read = offer.Digest()
	return in
}

func (o *office) agree(token string, changes ...func(*contracts.Answer)) {
	o.t.Helper()
	require.NoError(o.t, o.Contracts.Answer(o.t.Context(), token, o.answer(token, changes...)))
}

func addresses(scopes []weburl.Scope) []string { return postgres.Map(scopes, weburl.Scope.String) }

// textOf reads a PDF as another program does, with single spaces between its words.
func textOf(t *testing.T, file []byte) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "pdftotext", "-enc", "UTF-8", "-", "-")
	command.Stdin = bytes.NewReader(file)
	text, err := command.Output()
	require.NoError(t, err, "pdftotext comes with poppler-utils")
	return strings.Join(strings.Fields(string(text)), " ")
}
