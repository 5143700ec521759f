package weburl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/weburl"
)

func TestOnlyParametersThatDefeatCachesAreLeftOutOfASteadyKey(t *testing.T) {
	t.Parallel()
	for key, want := range map[string]string{
		"cz,a)/a?_=1&id=5&t=1714557600123":   "cz,a)/a?id=5",
		"cz,a)/a?0.12345678901&utm_source=x": "cz,a)/a",
		"cz,a)/a.css?ver=6.1":                "cz,a)/a.css",
		"cz,a)/a?id=1714557600&t=12&v=abc":   "cz,a)/a?id=1714557600&t=12&v=abc",
		"cz,a)/a.png?w=100":                  "cz,a)/a.png?w=100",
		"cz,a)/a?__wb_method=post&n=1":       "cz,a)/a?__wb_method=post&n=1",
	} {
		assert.Equal(t, want, weburl.SteadyKey(key))
	}
}
