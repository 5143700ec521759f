package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/search"
)

// Each of these has the fields of its desk's type, so that the compiler keeps the two alike.

// SelectionSettings govern rating and the checks of live sites.
type SelectionSettings struct {
	NoBelow    float64 `json:"no_below"`
	YesFrom    float64 `json:"yes_from"`
	Quorum     int     `json:"quorum"`
	CriteriaCS string  `json:"criteria_cs"`
	CriteriaEN string  `json:"criteria_en"`
	CheckDays  int     `json:"check_days"`
	CheckTries int     `json:"check_tries"`
	Version    int64   `json:"-"`
}

// ContractSettings govern letters to publishers.
type ContractSettings struct {
	LibraryCS    string `json:"library_cs"`
	LibraryEN    string `json:"library_en"`
	ReminderDays string `json:"reminder_days" doc:"Such as 14, 28, 42."`
	LinkDays     int    `json:"link_days"`
	Version      int64  `json:"-"`
}

// PortalSettings are how the library presents itself.
type PortalSettings struct {
	NameCS        string `json:"name_cs"`
	NameEN        string `json:"name_en"`
	InstitutionCS string `json:"institution_cs"`
	InstitutionEN string `json:"institution_en"`
	HeadlineCS    string `json:"headline_cs"`
	HeadlineEN    string `json:"headline_en"`
	LeadCS        string `json:"lead_cs"`
	LeadEN        string `json:"lead_en"`
	AboutCS       string `json:"about_cs"`
	AboutEN       string `json:"about_en"`
	RoomCS        string `json:"room_cs"`
	RoomEN        string `json:"room_en"`
	Email         string `json:"email"`
	Namespace     string `json:"namespace"`
	MARCCode      string `json:"marc_code"`
	MARCCountry   string `json:"marc_country"`
	MARCLang      string `json:"marc_lang"`
	Version       int64  `json:"-"`
}

// HarvestSettings say who hears of runs.
type HarvestSettings struct {
	Contact    string `json:"contact_page"`
	Emails     string `json:"emails"`
	Lang       string `json:"mail_lang" enum:"cs,en"`
	WebhookURL string `json:"webhook_url"`
	NewSecret  bool   `json:"-"`
	Version    int64  `json:"-"`
}

// NeverCrawled are the rules that hold in every harvest.
type NeverCrawled struct {
	Traps   string `json:"traps" doc:"A rule on each line."`
	OptOuts string `json:"opt_outs" doc:"The sites that asked not to be crawled, one on each line."`
	Version int64  `json:"-"`
}

// HeritrixSettings hold the library's own template of a job.
type HeritrixSettings struct {
	Text    string `json:"heritrix_template" doc:"Empty for the standard one."`
	Version int64  `json:"-"`
}

// SearchSettings say what the full text holds.
type SearchSettings struct {
	Everything bool  `json:"everything"`
	Version    int64 `json:"-"`
}

// QualitySettings govern the checks.
type QualitySettings struct {
	Thresholds  Thresholds `json:"thresholds"`
	Months      int64      `json:"months" doc:"How long a person's look at a resource lasts."`
	VisualPages int64      `json:"visual_pages"`
}

func (a *api) settingsOperations() {
	const admin = accounts.Configure
	setting[resources.Settings, SelectionSettings]{
		"selection", admin, admin, a.Resources.Settings,
		func(s resources.Settings) (SelectionSettings, int64) {
			return SelectionSettings(s), s.Version
		},
		func(ctx context.Context, by accounts.User, in SelectionSettings, version int64) error {
			in.Version = version
			return a.Resources.Configure(ctx, by, resources.Settings(in))
		},
	}.addTo(a, "the settings of rating")
	setting[contracts.Settings, ContractSettings]{
		"contracts", accounts.Contract, accounts.Contract, a.Contracts.Settings,
		func(s contracts.Settings) (ContractSettings, int64) { return ContractSettings(s), s.Version },
		func(ctx context.Context, by accounts.User, in ContractSettings, version int64) error {
			in.Version = version
			return a.Contracts.Configure(ctx, by, contracts.Settings(in))
		},
	}.addTo(a, "the settings of letters")
	setting[library.Settings, PortalSettings]{
		"portal", admin, admin, a.Library.Settings,
		func(s library.Settings) (PortalSettings, int64) {
			return PortalSettings(s.Details), s.Version
		},
		func(ctx context.Context, by accounts.User, in PortalSettings, version int64) error {
			in.Version = version
			return a.Library.Configure(ctx, by, library.Details(in))
		},
	}.addTo(a, "the portal's settings")
	setting[search.Settings, SearchSettings]{
		"search", accounts.View, admin, a.Search.Settings,
		func(s search.Settings) (SearchSettings, int64) { return SearchSettings(s), s.Version },
		func(ctx context.Context, by accounts.User, in SearchSettings, version int64) error {
			return a.Search.Configure(ctx, by,
				search.Settings{Everything: in.Everything, Version: version})
		},
	}.addTo(a, "the settings of the full text")
	setting[qa.Settings, QualitySettings]{
		"quality", admin, admin, a.Quality.Settings,
		func(s qa.Settings) (QualitySettings, int64) {
			return QualitySettings{thresholdsOf(s.Thresholds), s.Months, s.VisualPages}, s.Version
		},
		func(ctx context.Context, by accounts.User, in QualitySettings, version int64) error {
			return a.Quality.SaveSettings(ctx, by, qa.SettingsForm{
				Thresholds: in.Thresholds.typed(), Months: in.Months, VisualPages: in.VisualPages,
				Version: version,
			})
		},
	}.addTo(a, "the settings of checks")
	a.harvestSettingsOperations()
}

func (a *api) harvestSettingsOperations() {
	const admin = accounts.Configure
	d := a.Harvests
	setting[harvests.Settings, HarvestSettings]{
		"harvests", admin, admin, d.Settings,
		func(s harvests.Settings) (HarvestSettings, int64) {
			return HarvestSettings(s.Notices), s.Version
		},
		func(ctx context.Context, by accounts.User, in HarvestSettings, version int64) error {
			in.Version = version
			return d.Configure(ctx, by, harvests.Notices(in))
		},
	}.addTo(a, "who hears of runs")
	setting[harvests.Settings, NeverCrawled]{
		"never-crawled", accounts.View, accounts.Harvest, d.Settings,
		func(s harvests.Settings) (NeverCrawled, int64) { return NeverCrawled(s.Lists), s.Version },
		func(ctx context.Context, by accounts.User, in NeverCrawled, version int64) error {
			in.Version = version
			return d.SaveLists(ctx, by, harvests.Lists(in))
		},
	}.addTo(a, "what is never crawled")
	setting[harvests.Settings, HeritrixSettings]{
		"heritrix", admin, admin, d.Settings,
		func(s harvests.Settings) (HeritrixSettings, int64) {
			return HeritrixSettings{Text: s.Template}, s.Version
		},
		func(ctx context.Context, by accounts.User, in HeritrixSettings, version int64) error {
			return d.SaveTemplate(ctx, by, harvests.Template{Text: in.Text, Version: version})
		},
	}.addTo(a, "the template of Heritrix's jobs")
}
