package mail_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
	"github.com/waadmin/waadmin/internal/postgres"
)

func TestALetterGoesWithItsTransaction(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	f := setup(t, post.URL())
	tx, err := f.config.Pool.Begin(t.Context())
	require.NoError(t, err)
	id, err := f.Queue(t.Context(), tx, to("jana@web.example"))
	assert.NoError(t, err)
	assert.NoError(t, f.SendDue(t.Context()))
	require.NoError(t, tx.Rollback(t.Context()))

	_, err = f.Letter(t.Context(), id)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	assert.Empty(t, post.Received())
}

func TestRetrySendsNowButNeverAgain(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	f := setup(t, post.URL())
	post.Defer(true)
	id := f.try(to("jana@web.example")).ID
	post.Defer(false)
	for range 2 {
		f.retry(id)
		f.send()
		assert.Equal(t, mail.Sent, f.letter(id).State)
		assert.Len(t, post.Received(), 1)
	}
	assert.Empty(t, f.letter(id).Trouble)
}

func TestCancelWithdrawsOnlyWhatCouldStillGo(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	post.Refuse("gone@web.example")
	f := setup(t, post.URL())
	sent, refused := f.try(to("jana@web.example")).ID, f.try(to("gone@web.example")).ID
	waiting := f.queue(to("petr@web.example"))
	f.commit(func(tx pgx.Tx) error { return f.Cancel(t.Context(), tx, sent, refused, waiting) })
	f.retry(waiting)
	f.send()

	letters, err := f.Letters(t.Context(), []int64{waiting, sent, refused})
	require.NoError(t, err)
	assert.Equal(t, []mail.State{mail.Cancelled, mail.Sent, mail.Refused},
		postgres.Map(letters, func(l mail.Letter) mail.State { return l.State }))
	assert.Len(t, post.Received(), 1)
}

func TestEraseLeavesNothingOfAnAddressInAnySpelling(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	f := setup(t, post.URL())
	personal := func(email string) mail.Message {
		return mail.Message{
			To: mail.Address{Name: "Jana", Email: email}, Subject: "Jana", Body: "Jana",
			Attachments: []mail.Attachment{{Name: "Jana.pdf", Content: []byte("Jana")}},
		}
	}
	f.try(personal("jana@háčky.example"))
	post.Refuse("jana@xn--hky-ela4t.example")
	refused := f.try(personal("Jana@HÁČKY.example"))
	require.Contains(t, refused.Trouble, "Jana@")
	f.queue(personal("JANA@xn--hky-ela4t.example"))
	other := f.queue(to("petr@háčky.example"))
	exported, err := f.LettersTo(t.Context(), "jana@Háčky.example")
	require.NoError(t, err)
	assert.Len(t, exported, 3)

	f.commit(func(tx pgx.Tx) error { return f.Erase(t.Context(), tx, "jana@Háčky.example") })
	f.retry(refused.ID)

	var traces int
	require.NoError(t, f.config.Pool.QueryRow(t.Context(), `
		SELECT (SELECT count(*) FROM mail m WHERE m::text ILIKE '%jana%')
			+ (SELECT count(*) FROM river_job j WHERE j::text ILIKE '%jana%')
			+ (SELECT count(*) FROM mail_attachments)`).Scan(&traces))
	assert.Zero(t, traces)
	assert.Equal(t,
		map[mail.State]int64{mail.Sent: 1, mail.Cancelled: 2, mail.Waiting: 1}, f.counts())
	assert.True(t, f.letter(refused.ID).Erased)
	assert.Equal(t, "Smlouva", f.letter(other).Subject)
}

func TestTheListIsPagedNewestFirst(t *testing.T) {
	t.Parallel()
	f := setup(t, mailtest.New(t).URL())
	oldest := f.try(to("jana@web.example"))
	var newest int64
	for range postgres.PageSize {
		newest = f.queue(to("petr@web.example"))
	}
	first, err := f.List(t.Context(), "", 0)
	require.NoError(t, err)
	assert.Equal(t, newest, first.Items[0].ID)
	assert.EqualValues(t, postgres.PageSize+1, first.Total)

	second, err := f.List(t.Context(), "", first.Next)
	require.NoError(t, err)
	assert.Equal(t, []mail.Letter{oldest}, second.Items)

	sent, err := f.List(t.Context(), mail.Sent, 0)
	require.NoError(t, err)
	assert.Equal(t, []mail.Letter{oldest}, sent.Items)
}
