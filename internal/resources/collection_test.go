package resources_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/uploads"
)

func TestPastedAddressesLinkToTheResourcesThatTheyBelongTo(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	e.Nominated("news.cz", "News")
	e.Nominated("news.cz/sport", "Sport")
	e.Nominated("social.cz/profile.php?id=1", "Profile")
	id := e.Collection("Election", 0)
	text := "# sites\nhttps://www.news.cz/\nnews.cz/sport/1?utm_source=x news.cz/sport2,\n" +
		"not an address\nsocial.cz/profile.php?id=2\nnews.cz\n"
	for i := range 500 {
		text += fmt.Sprintf("party%d.cz\n", i)
	}
	report, err := e.Resources.Paste(ctx, e.Admin, id, resources.Paste{Text: text})
	require.NoError(t, err)
	assert.Equal(t, []any{1, 2, 501, 1, "not an address"},
		[]any{report.Resources, report.Pages, report.Loose, report.Already, report.Left()})

	later := e.Nominated("party0.cz", "Later")
	page, err := e.Resources.Members(ctx, id, "", 0)
	require.NoError(t, err)
	assert.Equal(t, []string{"News", "Sport", "News", "", "Later"},
		postgres.Map(page.Items[:5], func(m resources.Member) string { return m.Resource.Title }))
	holders, err := e.Resources.CollectionsOf(ctx, later)
	require.NoError(t, err)
	assert.Len(t, holders, 1)

	report, err = e.Resources.Paste(ctx, e.Admin, id, resources.Paste{Text: text})
	require.NoError(t, err)
	assert.Equal(t, 505, report.Already)
}

func TestWordsBesideAPastedAddressNeverBecomeAPartOfIt(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	id := e.Collection("Flood", 0)
	text := "a.cz/x On the flood\nb.cz/x\tOn the flood\nhttps://c.cz/x,1,https://d.cz/y;www.e.cz\n"
	report, err := e.Resources.Paste(t.Context(), e.Admin, id, resources.Paste{Text: text})
	require.NoError(t, err)
	assert.Equal(t, "a.cz/x On the flood", report.Left())
	page, err := e.Resources.Members(t.Context(), id, "", 0)
	require.NoError(t, err)
	assert.Equal(t, []string{"b.cz/x", "c.cz/x,1", "d.cz/y", "www.e.cz"},
		postgres.Map(page.Items, func(m resources.Member) string { return m.Seed.URL.Display() }))
}

func TestACollectionCannotBecomeAPartOfItself(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	top := e.Collection("Top", 0)
	low := e.Collection("Low", e.Collection("Middle", top))
	for want, in := range map[[2]string]resources.CollectionDetails{
		{"parent", "parent"}:            {TitleCS: "Top", Parent: low},
		{"title_cs", "one_language"}:    {},
		{"ends_on", "end_before_start"}: {TitleCS: "Top", From: "2026-02-01", Until: "1. 1. 2026"},
	} {
		in.Version = 1
		_, err := e.Resources.SaveCollection(t.Context(), e.Admin, top, in)
		assert.Equal(t, map[string]string{want[0]: want[1]}, apptest.Problems(t, err))
	}
	assert.ErrorIs(t, e.Resources.DeleteCollection(t.Context(), e.Admin, top), fault.ErrConflict)
	assert.NoError(t, e.Resources.DeleteCollection(t.Context(), e.Admin, low))
}

func TestACollectionsExportIncludesItsParts(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("a.cz", "Known")
	top := e.Collection("Top", 0, "a.cz")
	e.Collection("Part", top, "b.cz/x")
	e.Collection("Other", 0, "c.cz")
	var file strings.Builder
	err := e.Resources.ExportCollection(
		t.Context(), &file, top, "cs", sheet.WriteOptions{Format: sheet.CSV},
	)
	require.NoError(t, err)
	assert.Equal(t, "\ufeffurl,title,scope,collection\r\nhttp://a.cz/,Known,host,Top\r\n"+
		"http://b.cz/x,,prefix,Top › Part\r\n", file.String())
}

func TestAnAttachmentComesBackWholeAndOnlyThroughItsCollection(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	id, other := e.Collection("Flood", 0), e.Collection("Other", 0)
	content := strings.Repeat("0123456789", 250_000)
	attach := func(content io.Reader) error {
		return e.Resources.Attach(
			ctx, e.Admin, id, uploads.Incoming{Name: "C:\\x\\plán\n.txt", Content: content},
		)
	}
	require.NoError(t, attach(strings.NewReader(content)))
	tooLarge := bytes.NewReader(make([]byte, uploads.MaxAttachment+1))
	assert.Equal(
		t, map[string]string{"file": "file_too_large"}, apptest.Problems(t, attach(tooLarge)),
	)
	notPicture := uploads.Incoming{Content: strings.NewReader("<svg onload=x>")}
	assert.Equal(t, map[string]string{"file": "not_a_picture"},
		apptest.Problems(t, e.Resources.SetImage(ctx, e.Admin, id, notPicture)))

	c, err := e.Resources.Collection(ctx, id)
	require.NoError(t, err)
	require.Len(t, c.FileIDs, 1)
	file, err := e.Resources.Attachment(ctx, id, c.FileIDs[0])
	require.NoError(t, err)
	assert.Equal(t, "plán.txt", file.Name)
	stored, err := io.ReadAll(file.Content)
	require.NoError(t, err)
	assert.Equal(t, sha256.Sum256([]byte(content)), sha256.Sum256(stored))

	_, err = e.Resources.Picture(ctx, file.ID)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	assert.ErrorIs(t, e.Resources.Detach(ctx, e.Admin, other, file.ID), fault.ErrNotFound)
	assert.NoError(t, e.Resources.Detach(ctx, e.Admin, id, file.ID))
}
