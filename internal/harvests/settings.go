package harvests

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Settings are what holds for every harvest.
type Settings struct {
	Notices
	Lists
	// WebhookSecret signs the webhook's calls. It is made with the first address.
	WebhookSecret string
	// Template is Heritrix's, or empty for the usual one.
	Template string
	Version  int64

	staffURL string
}

// Notices say how the library is reached, and whom it tells of a run's end or trouble.
type Notices struct {
	// Contact is the library's page for webmasters.
	Contact    string `form:"contact_page"`
	Emails     string `form:"emails" validate:"line,max=2000"`
	Lang       string `form:"mail_lang" validate:"oneof=cs en"`
	WebhookURL string `form:"webhook_url"`
	NewSecret  bool   `form:"new_secret"`
	Version    int64  `form:"version"`
}

// Lists are rules, one on each line, that no crawl follows.
type Lists struct {
	Traps   string `form:"traps" validate:"text,max=500000"`
	OptOuts string `form:"opt_outs" validate:"text,max=500000"`
	Version int64  `form:"version"`
}

// Object names the settings in the history.
func (Settings) Object() audit.Object { return audit.Object{Kind: audit.HarvestSettings, ID: 1} }

// Settings gives the settings.
func (d *Desk) Settings(ctx context.Context) (_ Settings, err error) {
	defer fault.Wrap(&err, "read the settings of harvests")
	return loadSettings(ctx, d.pool)
}

func loadSettings(ctx context.Context, tx db.DBTX) (Settings, error) {
	row, err := db.New(tx).Settings(ctx)
	x := row.HarvestSetting
	return Settings{
		Notices: Notices{
			Contact: x.Contact, Emails: x.Emails, Lang: x.Lang, WebhookURL: x.WebhookURL,
			Version: x.Version,
		},
		Lists: Lists{x.Traps, x.OptOuts, x.Version},

		WebhookSecret: x.WebhookSecret, Version: x.Version, staffURL: row.StaffURL,
		Template: x.HeritrixTemplate,
	}, err
}

// bind adds to a crawl's settings what is never frozen, since it must hold at once.
func (s Settings) bind(own crawl.Settings) crawl.Settings {
	own.Contact = s.Contact
	own.Exclude = slices.Concat(own.Exclude, ruleLines(s.Traps), ruleLines(s.OptOuts))
	return own
}

// The webhook's address may hold a secret, so the history has only its host.
func (in Notices) fields() audit.Fields {
	webhook, _ := weburl.Parse(in.WebhookURL)
	return audit.Fields{
		{"contact_page", in.Contact},
		{"emails", in.Emails},
		{"mail_lang", in.Lang},
		{"webhook_url", webhook.Host()},
		{"new_secret", audit.Flag(in.NewSecret)},
	}
}

// Configure changes the Notices.
func (d *Desk) Configure(ctx context.Context, by accounts.User, in Notices) (err error) {
	defer fault.Wrap(&err, "change the settings of harvests")
	problems := fault.Check(in)
	readEmails(problems, "emails", in.Emails)
	for name, address := range map[string]*string{
		"contact_page": &in.Contact, "webhook_url": &in.WebhookURL,
	} {
		if *address != "" {
			s, _ := problems.Scope(name, *address, weburl.Page)
			*address = s.URL.String()
		}
	}
	if err := cmp.Or(by.May(accounts.Configure), problems.Err()); err != nil {
		return err
	}
	return d.changeSettings(ctx, by, func(q *db.Queries, old Settings) ([]audit.Change, error) {
		if in.NewSecret || old.WebhookSecret == "" && in.WebhookURL != "" {
			old.WebhookSecret = rand.Text()
		}
		changes := audit.Diff(old.fields(), in.fields())
		return changes, postgres.Changed(q.UpdateSettings(ctx, db.UpdateSettingsParams{
			Contact: in.Contact, Emails: in.Emails, Lang: in.Lang, WebhookURL: in.WebhookURL,
			WebhookSecret: old.WebhookSecret, Version: in.Version,
		}))
	})
}

// SaveLists changes the Lists. Jobs at work heed them within seconds.
func (d *Desk) SaveLists(ctx context.Context, by accounts.User, in Lists) (err error) {
	defer fault.Wrap(&err, "change what is never crawled")
	problems := fault.Check(in)
	readRules(problems, "traps", in.Traps)
	readRules(problems, "opt_outs", in.OptOuts)
	if err := cmp.Or(by.May(accounts.Harvest), problems.Err()); err != nil {
		return err
	}
	return d.changeSettings(ctx, by, func(q *db.Queries, old Settings) ([]audit.Change, error) {
		changes := audit.Diff(old.beyond(in), in.beyond(old.Lists))
		return changes, postgres.Changed(q.UpdateLists(ctx, db.UpdateListsParams(in)))
	})
}

// beyond gives the lines that the other lists lack, so that the history is not of whole lists.
func (in Lists) beyond(other Lists) audit.Fields {
	own := func(text, others string) string {
		known := postgres.Index(strings.Split(others, "\n"), strings.TrimSpace)
		return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
			return known[line] == line
		}), "\n")
	}
	return audit.Fields{
		{"traps", own(in.Traps, other.Traps)},
		{"opt_outs", own(in.OptOuts, other.OptOuts)},
	}
}

func (d *Desk) changeSettings(
	ctx context.Context, by accounts.User, change func(*db.Queries, Settings) ([]audit.Change, error),
) error {
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		old, err := loadSettings(ctx, tx)
		if err != nil {
			return err
		}
		changes, err := change(db.New(tx), old)
		if err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.clock.Now(), By: by.Actor(), Action: "settings.harvests", Subject: old.Object(),
			Changes: changes,
		})
	})
}

// OptedOut reports whether an address is of a site that asked not to be crawled.
func (d *Desk) OptedOut(ctx context.Context, u weburl.URL) (bool, error) {
	s, err := d.Settings(ctx)
	rules, _ := crawl.ParseRules(ruleLines(s.OptOuts)) // They were checked when they were saved.
	return rules.Match(u) != "", err
}
