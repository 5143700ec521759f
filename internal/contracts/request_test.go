package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
)

func TestARequestArrivesOnceWithTheOfficerAsReplyAddress(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c := o.Contract(draft("a.cz/blog"))
	in := o.asking(c)
	in.WithPDF = true
	preview, problems, err := o.Contracts.PreviewRequest(t.Context(), o.officer, c, in)
	require.NoError(t, err)
	assert.Empty(t, problems)
	assert.Empty(t, o.deliver(), "a preview sends nothing")

	require.NoError(t, o.Contracts.Ask(t.Context(), o.officer, c.ID, in))
	assert.ErrorIs(t, o.Contracts.Ask(t.Context(), o.officer, c.ID, in), fault.ErrConflict)
	letter := o.letter()
	assert.Equal(t, mail.Address{Name: editorName, Email: editorEmail}, letter.To)
	assert.Equal(t, mail.Address{Name: "Správce smluv", Email: o.officer.Email}, letter.ReplyTo)
	assert.Equal(t, preview.Subject, letter.Subject)
	assert.Contains(t, letter.Body, "- a.cz/blog and all that lies under it")
	assert.Contains(t, letter.Body, "until 14 August 2026")
	require.Len(t, letter.Attachments, 1)
	assert.Contains(t, textOf(t, letter.Attachments[0].Content), "For the publisher")
	assert.Equal(t, contracts.Negotiation, o.reload(c).Status)
	assert.Equal(t, mail.Sent, o.timeline(c.PublisherID)[0].Letter.State)
}

func TestARequestThatCannotBeAnsweredIsNotSent(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c := o.Contract(draft("a.cz"))
	type asking = contracts.Asking
	for _, bad := range []struct {
		field, code string
		change      func(*asking)
	}{
		{"body", "missing_placeholder", func(in *asking) { in.Body = "No link." }},
		{"body", "unknown_placeholder", func(in *asking) { in.Body += "{price}" }},
		{"email", "required", func(in *asking) { in.Email = "" }},
		{"email", "email", func(in *asking) { in.Email = "editor" }},
	} {
		in := o.asking(c)
		bad.change(&in)
		err := o.Contracts.Ask(t.Context(), o.officer, c.ID, in)
		assert.Equal(t, map[string]string{bad.field: bad.code}, apptest.Problems(t, err))
	}
	err := o.Contracts.Ask(t.Context(), o.Admin, c.ID, o.asking(c))
	assert.Equal(t, "officer_without_email", apptest.Problems(t, err)[fault.Whole])
	err = o.Contracts.Ask(t.Context(), o.User(accounts.Curator), c.ID, o.asking(c))
	assert.ErrorIs(t, err, fault.ErrForbidden)
	assert.Empty(t, o.deliver())
	assert.Empty(t, o.contacts(c.PublisherID))
}

func TestNoNameInjectsAMailHeader(t *testing.T) {
	t.Parallel()
	const header = "\r\nBcc: other@elsewhere.example"
	o := newOffice(t)
	c := o.Contract(draft("a.cz"))
	for field, change := range map[string]func(*contracts.Asking){
		"contact_name": func(in *contracts.Asking) { in.ContactName += header },
		"email":        func(in *contracts.Asking) { in.Email += header },
		"subject":      func(in *contracts.Asking) { in.Subject += header },
	} {
		in := o.asking(c)
		change(&in)
		err := o.Contracts.Ask(t.Context(), o.officer, c.ID, in)
		assert.Contains(t, apptest.Problems(t, err), field)
	}

	o.officer.FullName += header
	o.ask(c, func(in *contracts.Asking) {
		in.ContactName = `Office" <other@elsewhere.example>, "=?utf-8?q?=0D=0ABcc:_x?= {link}`
		in.Subject = "{contact} {officer} {sites}"
	})
	letter := o.letter()
	assert.Equal(t, []string{editorEmail}, letter.Recipients)
	assert.Equal(t, editorEmail, letter.To.Email)
	assert.Equal(t, o.officer.Email, letter.ReplyTo.Email)
	assert.NotContains(t, letter.Header, "Bcc")
	assert.NotRegexp(t, `[\r\n]|/consent/`, letter.Subject+letter.To.Name+letter.ReplyTo.Name)
}

func TestLaterLettersFollowTheEditedTemplateInTheRequestsLanguage(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	own := contracts.Template{Subject: "Ještě jednou, {publisher}", Body: "Do {link_until}: {link}"}
	save := func() error {
		return o.Contracts.SaveTemplate(t.Context(), o.officer, contracts.ReminderTemplate, "cs", own)
	}
	require.NoError(t, save())
	assert.ErrorIs(t, save(), fault.ErrConflict)
	o.asked(draft("a.cz"), func(in *contracts.Asking) { in.Lang = "cs" })
	o.wait(14)
	require.NoError(t, o.Contracts.Remind(t.Context()))
	reminder := o.letter()
	assert.Equal(t, "Ještě jednou, Publisher", reminder.Subject)
	assert.Contains(t, reminder.Body, "Do 28. 8. 2026: https://")
	assert.Equal(t, o.officer.Email, reminder.ReplyTo.Email)
	o.agree(o.token(reminder))
}
