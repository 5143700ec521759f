package metadata_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

func TestABadFileIsRefusedWithItsCauseAndLine(t *testing.T) {
	t.Parallel()
	for cause, files := range map[metadata.Cause][]string{
		metadata.Malformed: {"<r><dc:title>a</r>", "<r><dc:title>a", "<r>a & b</r>", "<r>&#xZ;</r>"},
		metadata.Entities: {
			`<!DOCTYPE r [<!ENTITY a "b">]><r/>`,
			`<!DOCTYPE r [<!ENTITY % a SYSTEM "absent.dtd">%a;]><r/>`,
			"<r><dc:title>&nbsp;</dc:title></r>",
		},
		metadata.TooDeep: {strings.Repeat("<r>", 33), "<r><dc:title>" + strings.Repeat("<b>", 31)},
		metadata.RecordTooLong: {
			"<r>" + strings.Repeat("<dc:title/>", 100_000),
			"<r><dc:title>" + strings.Repeat("a<!---->", 150_000),
			"<r a='" + strings.Repeat("a", 1<<20),
			"<r>" + strings.Repeat("a", 1<<20+1),
		},
		metadata.Encoding:  {"<r><dc:title>\xe8</dc:title></r>"},
		metadata.NoRecords: {"", "<html><title>a</title></html>"},
	} {
		for _, file := range files {
			_, err := readAll("\n" + file)
			var got *metadata.XMLError
			require.ErrorAs(t, err, &got, "%.50s", file)
			assert.Equal(t, cause, got.Cause, "%.50s", file)
			assert.ErrorContains(t, err, "line 2: "+strings.ReplaceAll(string(cause), "_", " "))
		}
	}
}

func TestAnUnknownEncodingIsNamed(t *testing.T) {
	t.Parallel()
	_, err := readAll(`<?xml version="1.0" encoding="kamenicky"?><r/>`)
	assert.EqualError(t, err, `read Dublin Core XML: line 1: encoding: unknown encoding "kamenicky"`)
}

func TestAFailedReadIsNotBlamedOnTheFile(t *testing.T) {
	t.Parallel()
	start := strings.NewReader("<all>" + strings.Repeat(oneRecord, 100))
	var last error
	for _, err := range metadata.ReadDC(io.MultiReader(start, iotest.ErrReader(io.ErrClosedPipe))) {
		last = err
	}
	assert.ErrorIs(t, last, io.ErrClosedPipe)
}

func FuzzReadDC(f *testing.F) {
	f.Add(oneRecord)
	f.Add(string(metadata.DC.Append(nil, typical(), prague)))
	f.Add(`<?xml version="1.0" encoding="cp1250"?><!DOCTYPE r [<!ENTITY a "b">]><r>&a;</r>`)
	f.Add(`<r><dcvalue element="date" qualifier="issued">1</dcvalue></r>`)
	f.Add("\xff\xfe<\x00r\x00/\x00>\x00")
	f.Fuzz(func(t *testing.T, file string) {
		records, err := readAll(file)
		if err != nil || len(records) == 0 {
			require.ErrorAs(t, err, new(*metadata.XMLError))
		}
		for _, record := range records {
			for _, s := range record {
				assert.Contains(t, metadata.Elements(), s.Element)
				assert.NotEmpty(t, s.Text)
				assert.True(t, utf8.ValidString(s.Text))
			}
		}
	})
}
