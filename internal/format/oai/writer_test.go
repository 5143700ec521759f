package oai_test

import (
	"bytes"
	"io"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/oai"
)

func TestAFileOfRecordsIsStreamedAsOneList(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	m := newMemory(500)
	w := oai.NewListWriter(&file, m.repository())
	for _, item := range m.items {
		item.Record.Withdrawn = item.Deleted
		require.NoError(t, w.Write(item.Record))
	}
	assert.Positive(t, file.Len())
	require.NoError(t, w.Close())

	got := parseReply(t, file.Bytes())
	require.Len(t, got.Body.Records, 500)
	first, second := got.Body.Records[0], got.Body.Records[1]
	assert.Equal(t, header{"", namespace + "resource/1", "2026-03-01T12:00:00Z", nil}, first.Header)
	assert.Equal(t, "dc", first.Metadata.Root.XMLName.Local)
	assert.Equal(t, "deleted", second.Header.Status)
	assert.Nil(t, second.Metadata)
	assert.Nil(t, got.Body.Token)
	assert.Empty(t, m.calls)
}

func TestAFileOfNoRecordsSaysSo(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	require.NoError(t, oai.NewListWriter(&file, newMemory(0).repository()).Close())
	assert.Equal(t, "noRecordsMatch", parseReply(t, file.Bytes()).code())
}

func TestAClosedFileTakesNothingMore(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	w := oai.NewListWriter(&file, newMemory(0).repository())
	require.NoError(t, w.Close())
	whole := file.String()
	assert.ErrorIs(t, w.Write(newItem(1).Record), fs.ErrClosed)
	assert.NoError(t, w.Close())
	assert.Equal(t, whole, file.String())
}

func TestAFailedWriteIsReportedAgainAtTheEnd(t *testing.T) {
	t.Parallel()
	reader, pipe := io.Pipe()
	require.NoError(t, reader.Close())
	w := oai.NewListWriter(pipe, newMemory(0).repository())
	var err error
	for i := 0; i < 1000 && err == nil; i++ {
		err = w.Write(newItem(1).Record)
	}
	assert.ErrorIs(t, err, io.ErrClosedPipe)
	assert.ErrorIs(t, w.Close(), io.ErrClosedPipe)
}
