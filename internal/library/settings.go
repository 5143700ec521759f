// Package library is how the archive presents itself: its name, logo, texts and
// news, and the codes by which other libraries know it.
package library

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/oai"
	"github.com/waadmin/waadmin/internal/library/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Desk keeps the portal's settings and news.
type Desk struct {
	pool  *pgxpool.Pool
	clock calendar.Clock
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock calendar.Clock) *Desk { return &Desk{pool: pool, clock: clock} }

// Details are what an administrator fills in. Each may be empty.
type Details struct {
	NameCS        string `json:"name_cs" form:"name_cs" validate:"line,max=100"`
	NameEN        string `json:"name_en" form:"name_en" validate:"line,max=100"`
	InstitutionCS string `json:"institution_cs" form:"institution_cs" validate:"line,max=200"`
	InstitutionEN string `json:"institution_en" form:"institution_en" validate:"line,max=200"`
	HeadlineCS    string `json:"headline_cs" form:"headline_cs" validate:"line,max=200"`
	HeadlineEN    string `json:"headline_en" form:"headline_en" validate:"line,max=200"`
	LeadCS        string `json:"lead_cs" form:"lead_cs" validate:"text,max=1000"`
	LeadEN        string `json:"lead_en" form:"lead_en" validate:"text,max=1000"`
	AboutCS       string `json:"about_cs" form:"about_cs" validate:"text,max=20000"`
	AboutEN       string `json:"about_en" form:"about_en" validate:"text,max=20000"`
	// The room's text tells readers how to get there.
	RoomCS string `json:"room_cs" form:"room_cs" validate:"text,max=1000"`
	RoomEN string `json:"room_en" form:"room_en" validate:"text,max=1000"`
	Email  string `json:"email" form:"email" validate:"omitempty,email,max=200"`

	// Namespace is the domain name in OAI identifiers.
	Namespace   string `json:"namespace" form:"namespace" validate:"max=200"`
	MARCCode    string `json:"marc_code" form:"marc_code" validate:"line,max=16"`
	MARCCountry string `json:"marc_country" form:"marc_country"`
	MARCLang    string `json:"marc_lang" form:"marc_lang" validate:"omitempty,oneof=cs en"`

	Version int64 `json:"-" form:"version"`
}

// Settings are the Details, with what is kept beside them.
type Settings struct {
	Details
	HasLogo bool
	// The sites were last served at these addresses.
	PortalURL, ReplayURL string
}

// Object names the settings in the history.
func (Details) Object() audit.Object { return audit.Object{Kind: audit.PortalSettings, ID: 1} }

// Text gives one of the texts, such as "name", in that language or else in the other.
func (in Details) Text(name, lang string) string {
	fields := in.fields()
	return resources.Bilingual{CS: fields.Get(name + "_cs"), EN: fields.Get(name + "_en")}.In(lang)
}

func (in Details) fields() audit.Fields {
	return audit.Fields{
		{"name_cs", in.NameCS},
		{"name_en", in.NameEN},
		{"institution_cs", in.InstitutionCS},
		{"institution_en", in.InstitutionEN},
		{"headline_cs", in.HeadlineCS},
		{"headline_en", in.HeadlineEN},
		{"lead_cs", in.LeadCS},
		{"lead_en", in.LeadEN},
		{"about_cs", in.AboutCS},
		{"about_en", in.AboutEN},
		{"room_cs", in.RoomCS},
		{"room_en", in.RoomEN},
		{"email", in.Email},
		{"namespace", in.Namespace},
		{"marc_code", in.MARCCode},
		{"marc_country", in.MARCCountry},
		{"marc_lang", in.MARCLang},
	}
}

// Agency is the library as MARC and MODS name it.
func (in Details) Agency() metadata.Agency {
	return metadata.Agency{
		Code: in.MARCCode, Country: in.MARCCountry, Lang: cmp.Or(in.MARCLang, "en"),
	}
}

// OAINamespace is the Namespace, or else the portal's host if that is a domain name.
func (s Settings) OAINamespace() string {
	portal, _ := weburl.Parse(s.PortalURL)
	if oai.ValidNamespace(portal.Host()) {
		return cmp.Or(s.Namespace, portal.Host())
	}
	return cmp.Or(s.Namespace, "waadmin.localhost")
}

// Settings gives the settings.
func (d *Desk) Settings(ctx context.Context) (s Settings, err error) {
	defer fault.Wrap(&err, "read the portal's settings")
	row, err := db.New(d.pool).Settings(ctx)
	if err != nil {
		return s, err
	}
	s.HasLogo, s.Version = row.HasLogo, row.Version
	s.PortalURL, s.ReplayURL = row.PortalURL, row.ReplayURL
	err = json.Unmarshal(row.Details, &s.Details)
	return s, err
}

// NoteAddresses keeps where the sites are served, for commands and workers that write addresses.
func (d *Desk) NoteAddresses(ctx context.Context, staff, portal, replay string) (err error) {
	defer fault.Wrap(&err, "note the addresses of the sites")
	return db.New(d.pool).NoteAddresses(ctx, db.NoteAddressesParams{
		StaffURL: staff, PortalURL: portal, ReplayURL: replay,
	})
}

var countryCode = regexp.MustCompile(`^([a-z]{2,3})?$`)

// Configure changes the details.
func (d *Desk) Configure(ctx context.Context, by accounts.User, in Details) (err error) {
	defer fault.Wrap(&err, "change the portal's settings")
	problems := fault.Check(in)
	if in.Namespace != "" && !oai.ValidNamespace(in.Namespace) {
		problems.Add("namespace", "domain_name")
	}
	if !countryCode.MatchString(in.MARCCountry) {
		problems.Add("marc_country", "country_code")
	}
	old, err := d.Settings(ctx)
	if err := cmp.Or(by.May(accounts.Configure), problems.Err(), err); err != nil {
		return err
	}
	details, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		params := db.UpdateSettingsParams{Details: details, Version: in.Version}
		if err := postgres.Changed(db.New(tx).UpdateSettings(ctx, params)); err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.clock.Now(), By: by.Actor(), Action: "settings.portal", Subject: in.Object(),
			Changes: audit.Diff(old.fields(), in.fields()),
		})
	})
}
