package app_test

import (
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
)

func TestFromALetterToAPublicCaptureAndItsTakedown(t *testing.T) {
	t.Parallel()
	e, smtp := apptest.WithMail(t)
	village := apptest.SampleSites(t)("obec")
	e.Accepted(village, "Obec Lipová Lhotka")
	e.Harvest(apptest.Definition())
	e.StartWorkers()
	w := walk{Browser: browsertest.New(t, "en"), t: t, at: e.StartSites(app.Exposure{})}
	details := accounts.Details{
		Name: string(accounts.ContractOfficer), Email: "officer@library.example",
		Roles: []accounts.Role{accounts.ContractOfficer},
	}
	_, err := e.Accounts.Add(t.Context(), e.Admin, details, apptest.Password)
	require.NoError(t, err)
	outside, capture := browsertest.New(t, "cs"), w.at.Replay+"/web/2026/"+village

	w.enter(accounts.ContractOfficer)
	w.nameLibrary()
	w.writeToPublisher()
	letter := awaitLetter(t, e, smtp, 1)
	assert.Equal(t, "podatelna@obec.example", letter.To.Email)
	assert.Equal(t, details.Email, letter.ReplyTo.Email)

	e.Clock.Advance(14 * 24 * time.Hour)
	require.NoError(t, e.Contracts.Remind(t.Context()))
	reminder := awaitLetter(t, e, smtp, 2)
	assert.Contains(t, reminder.Subject, "Připomínka")

	require.Equal(t, http.StatusOK, outside.Open(consentLink.FindString(reminder.Body)))
	assert.Equal(t, http.StatusForbidden, apptest.NewClient(t).Follow(capture).Status)
	agreeToLess(t, outside, village+"historie.html")
	receipt := awaitLetter(t, e, smtp, 3)
	require.Len(t, receipt.Attachments, 1)
	assert.Contains(t, string(receipt.Attachments[0].Content), "%PDF-")

	assert.Equal(t, http.StatusOK, outside.Open(capture))
	assert.Contains(t, outside.Text(), "Vítejte v Lipové Lhotce")
	assert.Equal(t, http.StatusForbidden, outside.Open(capture+"historie.html"))

	w.enter(accounts.ContractOfficer)
	w.takeDown(village)
	assert.Equal(t, http.StatusUnavailableForLegalReasons, outside.Open(capture))
	assert.NotContains(t, outside.Text(), "Vítejte v Lipové Lhotce")
	assert.NotContains(t, outside.Text(), "court order")
	assert.Empty(t, w.Troubles())
}

var consentLink = regexp.MustCompile(`http://\S+/consent/\S+`)

// awaitLetter waits until the nth letter has arrived, and the outbox knows it.
func awaitLetter(t *testing.T, e *apptest.Env, smtp *mailtest.Server, n int) mailtest.Received {
	t.Helper()
	apptest.Await(t, "a letter", func() bool {
		sent, err := e.Outbox.List(t.Context(), mail.Sent, 0)
		require.NoError(t, err)
		return len(sent.Items) >= n
	})
	require.Len(t, smtp.Received(), n)
	return smtp.Received()[n-1]
}

func (w walk) nameLibrary() {
	w.Press("Contracts")
	w.Press("Templates and settings")
	w.Type("library_cs", "Ukázková knihovna")
	w.Type("library_en", "The Sample Library")
	w.Press("Save")
}

func (w walk) writeToPublisher() {
	w.Press("Home")
	w.Press("Add contract")
	w.Type("publisher", "Obecní úřad")
	w.Keys("Escape")
	w.Click("[name=new_publisher]")
	w.Press("Save and write to the publisher")
	w.Press("In Czech")
	w.Type("contact_name", "Podatelna")
	w.Type("email", "podatelna@obec.example")
	w.Press("Send the letter")
	require.Contains(w.t, w.Text(), "In negotiation")
}

// agreeToLess takes two presses, since the narrowed text must be read first.
func agreeToLess(t *testing.T, b *browsertest.Browser, excluded string) {
	t.Helper()
	b.Click("form summary")
	b.Type("exclusions", excluded)
	b.Type("name", "Starostka")
	b.Click("[name=entitled]")
	b.Press("Souhlasím")
	require.NotContains(t, b.Text(), "1/2026")
	b.Press("Souhlasím")
	require.Contains(t, b.Text(), "1/2026")
}

func (w walk) takeDown(address string) {
	w.Press("Takedowns")
	w.Press("New takedown")
	w.Type("url", address)
	w.Type("reason", "A court order.")
	w.Type("asked_by", "The district court")
	w.Press("Take it down")
	require.Regexp(w.t, `This closes 1 resource and \d+ captures`, w.Text())
	w.Press("Confirm and save")
}
