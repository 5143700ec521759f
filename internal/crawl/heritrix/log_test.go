package heritrix

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const logLine = "2026-12-27T12:11:00.048Z   200      34273 http://a.cz/b.png LER " +
	"http://a.cz/ image/png " +
	"#011 20261227121059024+2 sha1:E3NHCLPZTBCA54PNHNLSWNMCAT44ZZU4 http://a.cz/ lenTrunc\n"

func TestALineOfHeritrixBecomesOneOfOurs(t *testing.T) {
	t.Parallel()
	e, ok := parseEntry(logLine)
	require.True(t, ok)
	assert.Equal(t, "2026-12-27T12:10:59.000Z\t200\t34273\thttp://a.cz/b.png\tembed\thttp://a.cz/\t"+
		"image/png\thttp://a.cz/\treply cut off: lenTrunc\n", e.String())
}

func FuzzParseEntry(f *testing.F) {
	f.Add(logLine)
	f.Fuzz(func(t *testing.T, line string) {
		if e, ok := parseEntry(line); ok {
			assert.Equal(t, 8, strings.Count(e.String(), "\t"))
		}
	})
}

func FuzzNoValueReachesSpringOrXMLAsCode(f *testing.F) {
	f.Add(`#{T(java.lang.System).exit(1)} ${x} "<&'`)
	wrapper := regexp.MustCompile(`^#\{T\(java.net.URLDecoder\).decode\('[\w%+.~-]*', 'UTF-8'\)\}$`)
	f.Fuzz(func(t *testing.T, text string) {
		var bean struct {
			Value string `xml:"value,attr"`
		}
		require.NoError(t, xml.Unmarshal([]byte(`<a value="`+escape(text)+`"/>`), &bean))
		assert.NotRegexp(t, `[#$]\{`, wrapper.ReplaceAllString(bean.Value, ""))
	})
}
