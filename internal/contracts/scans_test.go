package contracts_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/uploads"
)

func TestAScanIsReachedOnlyThroughItsOwnContract(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	c, other := e.Contract(apptest.Terms("a.cz")), e.Contract(apptest.Terms("b.cz"))
	in := uploads.Incoming{Name: "smlouva č. 1.pdf", Content: strings.NewReader("%PDF")}
	require.NoError(t, e.Contracts.Attach(ctx, e.Admin, c.ID, in))
	files, err := e.Contracts.Scans(ctx, c.ID)
	require.NoError(t, err)
	require.Len(t, files, 1)
	scan, err := e.Contracts.Scan(ctx, c.ID, files[0].ID)
	require.NoError(t, err)
	content, err := io.ReadAll(scan.Content)
	require.NoError(t, err)
	assert.Equal(t, []string{in.Name, "%PDF"}, []string{scan.Name, string(content)})

	assert.ErrorIs(t, e.Contracts.Detach(ctx, e.Admin, other.ID, scan.ID), fault.ErrNotFound)
	require.NoError(t, e.Contracts.Detach(ctx, e.Admin, c.ID, scan.ID))
	_, err = e.Contracts.Scan(ctx, c.ID, scan.ID)
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestAScanMayHave50MegabytesAndNoMore(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	c := e.Contract(apptest.Terms("a.cz"))
	attach := func(size int) error {
		in := uploads.Incoming{Name: "scan.pdf", Content: bytes.NewReader(make([]byte, size))}
		return e.Contracts.Attach(t.Context(), e.Admin, c.ID, in)
	}
	assert.Equal(t, "file_too_large", apptest.Problems(t, attach(uploads.MaxAttachment+1))["file"])
	require.NoError(t, attach(uploads.MaxAttachment))
	files, err := e.Contracts.Scans(t.Context(), c.ID)
	require.NoError(t, err)
	require.Len(t, files, 1)
	assert.EqualValues(t, 50, files[0].Size/1_000_000)
}
