package marc_test

import (
	"encoding/xml"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/marc"
)

func newRecord() *marc.Record {
	r := new(marc.Record)
	r.Reset("00000nai a2200000 c 4500")
	r.Control("001", "1")
	return r
}

// decode checks every length and offset of an ISO 2709 record, and gives its fields by tag.
func decode(t require.TestingT, r *marc.Record) map[string][]string {
	number := func(digits string) int {
		n, err := strconv.Atoi(digits)
		require.NoError(t, err)
		return n
	}
	raw := string(r.AppendISO2709(nil))
	require.Len(t, raw, number(raw[:5]))
	base := number(raw[12:17])
	require.Equal(t, base-1, strings.IndexByte(raw, 0x1e))
	fields, offset := map[string][]string{}, 0
	for entry := raw[24 : base-1]; entry != ""; entry = entry[12:] {
		require.Equal(t, offset, number(entry[7:12]))
		field := raw[base+offset:][:number(entry[3:7])]
		require.Equal(t, len(field)-1, strings.IndexAny(field, "\x1d\x1e"))
		require.True(t, utf8.ValidString(field))
		fields[entry[:3]] = append(fields[entry[:3]], field[:len(field)-1])
		offset += len(field)
	}
	require.Equal(t, "\x1d", raw[base+offset:])
	return fields
}

func TestBothFormsHoldTheSameCleanFields(t *testing.T) {
	t.Parallel()
	r := newRecord()
	r.Add("245", "00", marc.Sub('a', "č\x1f<"), marc.Sub('b', " \x1e"))
	r.Add("500", "  ", marc.Sub('a', ""))

	assert.Equal(t, "00061nai a2200049 c 4500001000200000245000900002\x1e1\x1e00\x1fač <\x1e\x1d",
		string(r.AppendISO2709(nil)))
	assert.Contains(t, string(r.AppendXML(nil)), `<controlfield tag="001">1</controlfield>`+
		`<datafield tag="245" ind1="0" ind2="0"><subfield code="a">č &lt;</subfield></datafield>`+
		`</record>`)
}

func TestALongNoteGoesOnInFurtherFields(t *testing.T) {
	t.Parallel()
	for _, note := range []string{strings.Repeat("語", 9000), strings.Repeat("kůň ", 4000)} {
		r := newRecord()
		r.Add("520", "3 ", marc.Sub('a', note))
		parts := decode(t, r)["520"]
		assert.Len(t, parts, 3)
		assert.Equal(t, note, strings.ReplaceAll(strings.Join(parts, ""), "3 \x1fa", ""))
	}
}

func TestAnotherLongFieldIsCutAndKeepsItsShortSubfields(t *testing.T) {
	t.Parallel()
	r := newRecord()
	r.Add("650", " 7", marc.Sub('a', strings.Repeat("ž", 20000)), marc.Sub('2', "psh"))

	assert.Equal(t, []string{" 7\x1fa" + strings.Repeat("ž", 4994) + "\x1f2psh"}, decode(t, r)["650"])
	assert.Contains(t, string(r.AppendXML(nil)), strings.Repeat("ž", 20000))
}

func TestAFieldAtTheLimitIsWholeAndOneByteMoreIsSplit(t *testing.T) {
	t.Parallel()
	for length, parts := range map[int]int{9994: 1, 9995: 2} {
		r := newRecord()
		r.Add("500", "  ", marc.Sub('a', strings.Repeat("x", length)))
		assert.Len(t, decode(t, r)["500"], parts)
	}
}

func TestALongRecordLosesItsLongestFieldsButNotItsTitleOrLinks(t *testing.T) {
	t.Parallel()
	r := newRecord()
	r.Add("245", "00", marc.Sub('a', strings.Repeat("t", 9000)))
	for range 300 {
		r.Add("520", "  ", marc.Sub('a', strings.Repeat("x", 5000)))
	}
	r.Add("653", "  ", marc.Sub('a', "short"))
	r.Add("856", "40", marc.Sub('u', strings.Repeat("u", 9000)))

	fields := decode(t, r)
	for tag, count := range map[string]int{"001": 1, "245": 1, "520": 16, "653": 1, "856": 1} {
		assert.Len(t, fields[tag], count, tag)
	}
}

func TestAnyValuesGiveASoundDirectoryAndWellFormedXML(t *testing.T) {
	t.Parallel()
	pieces := rapid.SampledFrom([]string{"a", " ", "ž", "😀", "\x1d", "\x1e", "\x1f", "\xf0", "<&"})
	subfield := rapid.Custom(func(t *rapid.T) marc.Subfield {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 5).Draw(t, "pieces"), "")
		times := rapid.SampledFrom([]int{1, 2, 2500, 9995}).Draw(t, "times")
		return marc.Sub('a', strings.Repeat(text, times))
	})
	rapid.Check(t, func(t *rapid.T) {
		r := newRecord()
		r.Control("003", subfield.Draw(t, "003").Value)
		for range rapid.IntRange(0, 20).Draw(t, "fields") {
			tag := rapid.SampledFrom([]string{"245", "520", "650", "856"}).Draw(t, "tag")
			r.Add(tag, "  ", rapid.SliceOfN(subfield, 1, 3).Draw(t, "subfields")...)
		}
		assert.Equal(t, []string{"1"}, decode(t, r)["001"])
		assert.NoError(t, xml.Unmarshal(r.AppendXML(nil), new(struct{})))
	})
}
