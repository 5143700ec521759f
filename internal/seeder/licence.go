package seeder

import (
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/contracts"
)

var licenceName = regexp.MustCompile(
	`(?:^|\()(CC0|CC BY(?:-[A-Z]{2})*) (\d\.\d(?: [A-Z]{2})?)(?:$|\))`)

// licenceOf reads a short name, alone or in brackets after the long one.
func licenceOf(name string) contracts.Licence {
	parts := licenceName.FindStringSubmatch(strings.ToUpper(name))
	if parts == nil {
		return contracts.Licence{}
	}
	l := contracts.Licence{Type: strings.Replace(parts[1], "ND-NC", "NC-ND", 1), Version: parts[2]}
	if !l.Known() {
		return contracts.Licence{}
	}
	return l
}
