package metadata_test

import (
	"bytes"
	"encoding/xml"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

func fileOf(t *testing.T, s metadata.Syntax, count int) []byte {
	t.Helper()
	var file bytes.Buffer
	w := metadata.NewWriter(&file, s, prague)
	for range count {
		require.NoError(t, w.Write(typical()))
	}
	require.NoError(t, w.Close())
	return file.Bytes()
}

func TestAnXMLFileHoldsItsRecordsInOneCollection(t *testing.T) {
	t.Parallel()
	for s, root := range map[metadata.Syntax]string{
		metadata.MARCXML: "collection", metadata.MODS: "modsCollection",
	} {
		for _, count := range []int{0, 50} {
			var got struct {
				XMLName xml.Name
				Records []struct{} `xml:",any"`
			}
			require.NoError(t, xml.Unmarshal(fileOf(t, s, count), &got))
			namespace, _ := s.Schema()
			assert.Equal(t, xml.Name{Space: namespace, Local: root}, got.XMLName)
			assert.Len(t, got.Records, count)
		}
	}
}

func TestAnISO2709FileIsItsRecordsAndNothingElse(t *testing.T) {
	t.Parallel()
	one := metadata.ISO2709.Append(nil, typical(), prague)
	assert.Equal(t, bytes.Repeat(one, 3), fileOf(t, metadata.ISO2709, 3))
}

func TestAWriterReportsThatItsFileFailed(t *testing.T) {
	t.Parallel()
	reader, pipe := io.Pipe()
	require.NoError(t, reader.Close())
	w := metadata.NewWriter(pipe, metadata.MODS, prague)
	require.NoError(t, w.Write(typical()), "it is still in the buffer")
	assert.ErrorIs(t, w.Close(), io.ErrClosedPipe)
	assert.ErrorIs(t, w.Write(typical()), io.ErrClosedPipe)
}

func TestDublinCoreHasNoWriter(t *testing.T) {
	t.Parallel()
	w := metadata.NewWriter(io.Discard, metadata.DC, prague)
	assert.ErrorContains(t, w.Write(typical()), "no file of many")
	assert.ErrorContains(t, w.Close(), "no file of many")
}
