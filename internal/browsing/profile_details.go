package browsing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// ProfileDetails are a profile as a curator fills it in.
type ProfileDetails struct {
	Name      string       `form:"name" validate:"required,line,max=200"`
	Engine    crawl.Engine `form:"profile_engine" validate:"oneof=browser browsertrix"`
	CheckURL  string       `form:"check_url"`
	CheckText string       `form:"check_text" validate:"required,line,max=500"`
	// OtherSites are those besides that of CheckURL, set apart by commas or spaces.
	OtherSites string `form:"other_sites" validate:"line,max=2000"`
	Version    int64  `form:"version"`
}

// Details gives the profile for editing.
func (p Profile) Details() ProfileDetails {
	in := ProfileDetails{
		Name: p.Name, Engine: cmp.Or(p.Engine, crawl.Browser), CheckText: p.CheckText,
		Version: p.Version,
	}
	if len(p.Sites) > 0 {
		in.CheckURL, in.OtherSites = p.CheckURL.String(), strings.Join(p.Sites[1:], ", ")
	}
	return in
}

func (in ProfileDetails) read() (Profile, fault.Invalid) {
	problems := fault.Check(in)
	page, _ := problems.Scope("check_url", in.CheckURL, weburl.Page)
	p := Profile{
		Name: in.Name, Engine: in.Engine, CheckURL: page.URL, CheckText: in.CheckText,
		Sites: []string{page.URL.Site()},
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(in.OtherSites, ",", " ")) {
		other, ok := problems.Scope("other_sites", name, weburl.Domain)
		if ok && !slices.Contains(p.Sites, other.URL.Site()) {
			p.Sites = append(p.Sites, other.URL.Site())
		}
	}
	return p, problems
}

func (in ProfileDetails) fields() audit.Fields {
	return audit.Fields{
		{"name", in.Name},
		{"check_url", in.CheckURL},
		{"check_text", in.CheckText},
		{"other_sites", in.OtherSites},
	}
}
