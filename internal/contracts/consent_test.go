package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
)

func (o *office) consent(c contracts.Contract) contracts.Consent {
	o.t.Helper()
	consent, err := o.Contracts.Consent(o.t.Context(), c.ID)
	require.NoError(o.t, err)
	return consent
}

func TestOpeningALinkChangesNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	_, token := o.asked(draft("a.cz"))
	before := o.everything()
	o.answer(token, func(in *contracts.Answer) { in.Exclusions = "a.cz/private" })
	assert.Equal(t, before, o.everything())
}

func TestALinkEndsAfterItsLastDayOrWithANewRequest(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, first := o.asked(draft("a.cz"))
	in := o.answer(first)
	o.ask(c)
	second := o.token(o.letter())
	ended := func(token string) {
		t.Helper()
		_, err := o.Contracts.Offer(t.Context(), token, "en", nil)
		assert.ErrorIs(t, err, fault.ErrNotFound)
		assert.ErrorIs(t, o.Contracts.Answer(t.Context(), token, in), fault.ErrNotFound)
	}
	ended(first)
	ended("")
	o.wait(60)
	o.answer(second)
	o.wait(1)
	ended(second)
	assert.Equal(t, contracts.Negotiation, o.reload(c).Status)
}

func TestConsentKeepsWhoWhenAndTheTextAndMailsAReceipt(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, token := o.asked(draft("a.cz"))
	o.wait(2)
	shown, err := o.Contracts.Offer(t.Context(), token, "cs", nil)
	require.NoError(t, err)
	o.agree(token, func(in *contracts.Answer) { in.Lang = "cs" })
	other := contracts.Template{Subject: "Nová", Body: "{terms}"}
	require.NoError(t,
		o.Contracts.SaveTemplate(t.Context(), o.officer, contracts.ContractTemplate, "cs", other))

	c, consent := o.reload(c), o.consent(c)
	assert.Equal(t, contracts.InForce, c.Status)
	assert.Equal(t, "1/2026", c.Number)
	assert.Equal(t, "2026-06-17", c.Terms().SignedOn)
	assert.Equal(t, editorName+", Jednatelka, "+editorEmail, consent.Who())
	assert.Equal(t, "192.0.2.7", consent.From)
	assert.WithinDuration(t, o.Clock.Now(), consent.At, 0)
	assert.Equal(t, shown.Document, consent.Document())

	receipt := o.letter()
	assert.Contains(t, receipt.Subject, "smlouva 1/2026")
	require.Len(t, receipt.Attachments, 1)
	assert.Equal(t, "smlouva-1-2026.pdf", receipt.Attachments[0].Name)
	later, err := o.Contracts.PDF(t.Context(), c, "en")
	require.NoError(t, err)
	text := textOf(t, receipt.Attachments[0].Content)
	assert.Equal(t, text, textOf(t, later), "a new template leaves what was agreed")
	for _, part := range []string{
		"Smlouva číslo 1/2026", "bezúplatně a nevýhradně", consent.Who(),
		"17. 6. 2026 12:00:00 CEST", consent.Checksum(),
	} {
		assert.Contains(t, text, part)
	}
	assert.Empty(t, o.remindFor(14))
}

func TestTermsThatChangedMustBeReadAgain(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, token := o.asked(draft("a.cz"))
	in := o.answer(token)
	terms := c.Terms()
	terms.KeepOpen = true
	require.NoError(t, o.Contracts.Edit(t.Context(), o.officer, c.ID, terms))
	assert.ErrorIs(t, o.Contracts.Answer(t.Context(), token, in), contracts.ErrUnread)
	assert.Zero(t, o.consent(c))
}

func TestADeclineIsKeptAndIsFinal(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, token := o.asked(draft("a.cz"))
	yes := o.answer(token)
	no := contracts.Answer{Name: editorName, Decline: true, Comment: "Not now.", Lang: "en"}
	require.NoError(t, o.Contracts.Answer(t.Context(), token, no))
	assert.ErrorIs(t, o.Contracts.Answer(t.Context(), token, yes), fault.ErrConflict)

	assert.Equal(t, contracts.Declined, o.reload(c).Status)
	assert.Empty(t, o.reload(c).Number)
	assert.False(t, o.consent(c).Agreed)
	assert.Equal(t, "Not now.", o.timeline(c.PublisherID)[0].Text)
	assert.Empty(t, o.remindFor(14))
}

func TestAnAnswerSentSeveralTimesAtOnceCountsOnce(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	_, token := o.asked(draft("a.cz"))
	in, results := o.answer(token), make(chan error)
	for range 4 {
		go func() { results <- o.Contracts.Answer(t.Context(), token, in) }()
	}
	taken := 0
	for range 4 {
		if err := <-results; err == nil {
			taken++
		} else {
			assert.ErrorIs(t, err, fault.ErrConflict)
		}
	}
	assert.Equal(t, 1, taken)
	o.letter()
	assert.Equal(t, "2/2026", o.Contract(apptest.Terms("b.cz")).Number)
}
