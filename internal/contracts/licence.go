package contracts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Licence is an open licence under which a site is published. The zero value is none.
type Licence struct {
	Type string `form:"licence"`
	// Version may name a national port, as in "3.0 CZ".
	Version string `form:"licence_version"`
	// URL is the page of the site that states the licence.
	URL string `form:"licence_url"`
}

// LicenceTypes lists the Creative Commons types.
func LicenceTypes() []string {
	return []string{"CC BY", "CC BY-SA", "CC BY-ND", "CC BY-NC", "CC BY-NC-SA", "CC BY-NC-ND", "CC0"}
}

func (l Licence) String() string { return strings.TrimSpace(l.Type + " " + l.Version) }

var licenceVersion = regexp.MustCompile(`^(4\.0|(1\.0|2\.0|2\.1|2\.5|3\.0)( [A-Z]{2,3})?)$`)

func (l Licence) read(problems fault.Invalid) Licence {
	if l == (Licence{}) {
		return l
	}
	l.Type = strings.ToUpper(l.Type)
	l.Version = strings.ToUpper(strings.Join(strings.Fields(l.Version), " "))
	if !slices.Contains(LicenceTypes(), l.Type) {
		problems.Add("licence", "not_a_choice", strings.Join(LicenceTypes(), ", "))
	}
	if !licenceVersion.MatchString(l.Version) || l.Type == "CC0" && l.Version != "1.0" {
		problems.Add("licence_version", "licence_version")
	}
	proof, _ := problems.Scope("licence_url", l.URL, weburl.Page)
	l.URL = proof.URL.String()
	return l
}

// Deed is the address at which Creative Commons states the licence.
func (l Licence) Deed() string {
	kind := "licenses/" + strings.TrimPrefix(l.Type, "CC ")
	if l.Type == "CC0" {
		kind = "publicdomain/zero"
	}
	version := strings.ReplaceAll(l.Version, " ", "/")
	return strings.ToLower("https://creativecommons.org/" + kind + "/" + version + "/")
}

// Known reports whether the type and the version name a licence.
func (l Licence) Known() bool {
	problems := fault.Invalid{}
	l.URL = l.Deed()
	l.read(problems)
	return len(problems) == 0
}
