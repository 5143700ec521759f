package replay_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAddressesInCSSLeadIntoTheArchive(t *testing.T) {
	t.Parallel()
	for _, test := range [][2]string{
		{`a{b:URL( x.png )}`, `a{b:URL( ~im_@dir/x.png)}`},
		{`a{b:url("/a b"),url('/it\'s')}`, `a{b:url("~im_@a\ b"),url('~im_@it\'s')}`},
		{`a{b:url(\2f \10d\3c/style\))}`, `a{b:url(~im_@%C4%8D\3c /style\))}`},
		{`@import"/a";@IMPORT url(/b) x;c{d:"/e"}`, `@import"~cs_@a";@IMPORT url(~cs_@b) x;c{d:"/e"}`},
		{
			`a{b:image-set("/a" type("c/d"),url("/b") 2x,"/c" 3x);content:"/d"}`,
			`a{b:image-set("~im_@a" type("c/d"),url("~im_@b") 2x,"~im_@c" 3x);content:"/d"}`,
		},
		{"a{b:'unclosed\n;c:url(/\xe8)}", "a{b:'unclosed\n;c:url(~im_@\xe8)}"},
	} {
		assert.Equal(t, test[1], rewritten(t, "text/css", test[0]))
	}
}

func TestEverythingElseInCSSStaysAsItWas(t *testing.T) {
	t.Parallel()
	for _, css := range []string{
		`/* url(/x) **/ a::after{content:"url(/x) \" url(/y)"}`,
		`a{b:myurl(/x);c:url(#id);d:url();e:url("data:,a b")}`,
		`@namespace svg url(http://www.w3.org/2000/svg);`,
		`a{b:url(data:,` + strings.Repeat("x", 100_000) + `)}`,
		`a{b:url(/cut`,
	} {
		assert.Equal(t, css, rewritten(t, "text/css", css))
	}
}
