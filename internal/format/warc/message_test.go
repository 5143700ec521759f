package warc_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestPayloadIsTheBodyWithoutFraming(t *testing.T) {
	t.Parallel()
	const chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: Chunked\r\n\r\n"
	for name, test := range map[string]struct {
		block  string
		fields []string
		status int
		size   int64
	}{
		"plain":            {"HTTP/1.0 404\nA: b\n\nhello", nil, 404, 5},
		"chunked":          {chunked + "2;x=y\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n", nil, 200, -1},
		"falsely chunked":  {chunked + "hello", nil, 200, 5},
		"truncated":        {chunked + "f\r\nhello", []string{"WARC-Truncated: length"}, 200, -1},
		"early hints":      {"HTTP/1.1 103\r\n\r\nHTTP/1.1 200 OK\r\n\r\nhello", nil, 200, 5},
		"blank line first": {"\r\nHTTP/1.1 200 OK\r\n\r\nhello", nil, 200, 5},
		"no head":          {"hello", nil, 0, 5},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := warctest.Record("response", "http://a.cz/", test.block, test.fields...)
			record, err := warc.NewReader(strings.NewReader(file), "test.warc", 0).Next()
			require.NoError(t, err)
			message, err := record.ReadMessage()
			require.NoError(t, err)
			payload, size := record.Payload(message)
			body, err := io.ReadAll(payload)
			require.NoError(t, err)
			assert.Equal(t, "hello", string(body))
			assert.Equal(t, test.status, message.Status)
			assert.Equal(t, test.size, size)
		})
	}
}

func TestAnEndlessHTTPHeadIsRefused(t *testing.T) {
	t.Parallel()
	block := "HTTP/1.1 200 OK\r\n" + strings.Repeat("A: b\r\n", 200_000)
	file := warctest.Record("response", "http://a.cz/", block)
	record, err := warc.NewReader(strings.NewReader(file), "test.warc", 0).Next()
	require.NoError(t, err)
	_, err = record.ReadMessage()
	assert.ErrorIs(t, err, warc.ErrHeaderSize)
}
