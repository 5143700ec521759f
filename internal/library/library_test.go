package library_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/uploads"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestSettingsAreCheckedAndKept(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	bad := library.Details{Namespace: "no domain", MARCCountry: "CZE1", Email: "nobody", Version: 1}
	assert.Equal(t, map[string]string{
		"namespace": "domain_name", "marc_country": "country_code", "email": "email",
	},
		apptest.Problems(t, e.Library.Configure(ctx, e.Admin, bad)))

	good := library.Details{NameCS: "Archiv", Version: 1}
	assert.ErrorIs(t, e.Library.Configure(ctx, e.User(accounts.Cataloguer), good), fault.ErrForbidden)
	require.NoError(t, e.Library.Configure(ctx, e.Admin, good))
	assert.ErrorIs(t, e.Library.Configure(ctx, e.Admin, good), fault.ErrConflict)
	require.NoError(t,
		e.Library.NoteAddresses(ctx, "", "https://archive.example.org", "https://replay.example.org"))
	s, err := e.Library.Settings(ctx)
	require.NoError(t, err)
	assert.Equal(t, "Archiv", s.Text("name", "en"))
	assert.Equal(t, "archive.example.org", s.OAINamespace())
	assert.Equal(t,
		[]audit.Change{{Field: "name_cs", To: "Archiv"}}, e.Entries(s.Object())[0].Changes)
}

func TestOnlyAPictureIsALogo(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	set := func(content string) error {
		return e.Library.SetLogo(ctx, e.Admin, uploads.Incoming{Content: strings.NewReader(content)})
	}
	for content, code := range map[string]string{
		"<html><svg/></html>": "not_a_logo", "": "not_a_logo",
		strings.Repeat("x", library.MaxLogo+1): "file_too_large",
	} {
		assert.Equal(t, map[string]string{"file": code}, apptest.Problems(t, set(content)))
	}
	require.NoError(t,
		set(
			`<?xml version="1.0" encoding="iso-8859-1"?><!-- Drawn --><svg/>`,
		))
	logo, err := e.Library.Logo(ctx)
	require.NoError(t, err)
	assert.Equal(t, "image/svg+xml", logo.MediaType)
	require.NoError(t, e.Library.RemoveLogo(ctx, e.Admin))
	_, err = e.Library.Logo(ctx)
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestNewsWaitsForItsDay(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	in := library.NewsDetails{
		Day: e.Clock.Now().AddDate(0, 0, 2).Format(time.DateOnly), TitleEN: "Soon",
	}
	require.NoError(t, postgres.Done(e.Library.SaveNews(ctx, e.Admin, library.News{}, in)))
	shown := func() []library.News {
		page, err := e.Library.News(ctx, false, 0)
		require.NoError(t, err)
		return page.Items
	}
	assert.Empty(t, shown())
	e.Clock.Advance(48 * time.Hour)
	require.Len(t, shown(), 1)

	n := shown()[0]
	require.NoError(t, postgres.Done(e.Library.SaveNews(ctx, e.Admin, n, n.Details())))
	assert.ErrorIs(t,
		postgres.Done(e.Library.SaveNews(ctx, e.Admin, n, n.Details())), fault.ErrConflict)
	require.NoError(t, e.Library.DeleteNews(ctx, e.Admin, n))
	assert.Empty(t, shown())
}
