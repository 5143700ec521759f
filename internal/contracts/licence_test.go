package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
)

func licensed(url, kind, version string) contracts.Terms {
	in := apptest.Terms(url)
	in.SignedOn = ""
	in.Licence = contracts.Licence{Type: kind, Version: version, URL: "https://" + url + "/licence"}
	return in
}

func TestALicenceIsInForceWithoutASignatureOrANumber(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	for _, kind := range contracts.LicenceTypes() {
		in := licensed("a.cz", kind, "1.0")
		c := e.Contract(in)
		assert.Equal(t, contracts.InForce, c.Status)
		assert.Equal(t, in.Licence, c.Licence)
		assert.Empty(t, c.Number)
	}
	assert.Equal(t, "CC BY-SA 3.0 CZ", e.Contract(licensed("a.cz", "cc by-sa", "3.0  cz")).Label())
	assert.Equal(t, "1/2026", e.Contract(apptest.Terms("b.cz")).Number)
}

func TestALicenceNeedsItsTypeVersionAndProof(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	unproven := licensed("a.cz", "CC BY", "4.0")
	unproven.URL = ""
	for field, in := range map[string]contracts.Terms{
		"licence":         licensed("a.cz", "GPL", "3.0"),
		"licence_version": licensed("a.cz", "CC0", "4.0"),
		"licence_url":     unproven,
	} {
		_, err := e.Contracts.Add(t.Context(), e.Admin, in)
		assert.Contains(t, apptest.Problems(t, err), field)
	}
}
