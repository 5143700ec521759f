package browsertrix

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The files in a crawl's folder.
const (
	configFile  = "config.yaml"
	profileFile = "profile.tar.gz"
	collection  = "crawl"
)

// crawlConfig has the keys of the crawler's argParser.ts. It is written as JSON, which is YAML.
type crawlConfig struct {
	Seeds      []seedConfig `json:"seeds"`
	Collection string       `json:"collection"`
	CrawlID    string       `json:"crawlId"`
	Cwd        string       `json:"cwd"`
	Headless   bool         `json:"headless"`

	Workers         int      `json:"workers"`
	PageLimit       int64    `json:"pageLimit"`
	PageExtraDelay  float64  `json:"pageExtraDelay"`
	PageLoadTimeout float64  `json:"pageLoadTimeout"`
	UserAgent       string   `json:"userAgent"`
	UseRobots       bool     `json:"useRobots"`
	RobotsAgent     string   `json:"robotsAgent"`
	BlockAds        bool     `json:"blockAds"`
	BlockRules      []string `json:"blockRules,omitempty"`

	Behaviors       []string `json:"behaviors"`
	BehaviorTimeout float64  `json:"behaviorTimeout"`
	CustomBehaviors []string `json:"customBehaviors,omitempty"`
	Profile         string   `json:"profile,omitempty"`

	ProxyServer     string   `json:"proxyServer"`
	ExtraChromeArgs []string `json:"extraChromeArgs"`

	Screenshot    []string `json:"screenshot"`
	Text          []string `json:"text"`
	ReportSkipped bool     `json:"reportSkipped"`
	SaveState     string   `json:"saveState"`
	// State is what the crawler has saved, and goes on from.
	State json.RawMessage `json:"state,omitempty"`
}

type seedConfig struct {
	URL       string   `json:"url"`
	ScopeType string   `json:"scopeType"`
	Include   []string `json:"include"`
	Exclude   []string `json:"exclude,omitempty"`
	Depth     int      `json:"depth"`
	ExtraHops int      `json:"extraHops"`
}

// translate gives the configuration of one seed's crawl. Its built-in scopes differ from
// ours, so each is a custom one.
func translate(job crawl.Job, seed weburl.Scope, userAgent string) crawlConfig {
	s := job.Settings.For(seed.URL)
	s.Browsing, userAgent = s.Filled(), s.UserAgent(userAgent)
	included, _ := crawl.ParseRules(s.Include) // Check has read them.
	excluded, _ := crawl.ParseRules(s.Exclude)
	own := seedConfig{
		URL: seed.URL.String(), ScopeType: "custom", Depth: s.MaxHops, ExtraHops: s.ExtraHops,
		Include: []string{outside.AnyOf(append(included.Expressions(), seed.Around().Expression())...)},
	}
	if len(s.Exclude) > 0 {
		own.Exclude = []string{outside.AnyOf(excluded.Expressions()...)}
	}
	c := crawlConfig{
		Seeds: []seedConfig{own}, Collection: collection, CrawlID: collection, Headless: true,
		Workers: s.Tabs, PageLimit: s.MaxDocuments, PageLoadTimeout: s.PageTime.Seconds(),
		UserAgent: userAgent, UseRobots: s.Robots == crawl.Obey, RobotsAgent: robots.Token(userAgent),
		BlockAds: s.BlockAdverts, BlockRules: own.Exclude,
		Behaviors: behaviorsOf(s.Browsing), BehaviorTimeout: s.BehaviourTime.Seconds(),
		ExtraChromeArgs: []string{"--proxy-bypass-list=" + chromium.NoBypass},
		Screenshot:      []string{"view"}, Text: []string{"to-warc"},
		ReportSkipped: true, SaveState: "always",
	}
	if s.Delay > 0 { // Each worker has a delay of its own.
		c.Workers, c.PageExtraDelay = 1, s.Delay.Seconds()
	}
	return c
}

// behaviorsOf gives the nearest that it has to ours. It has none for consent or "load more".
func behaviorsOf(b crawl.Browsing) []string {
	names := []string{"siteSpecific"}
	for _, pair := range [][2]string{
		{"scroll", "autoscroll"}, {"images", "autofetch"}, {"media", "autoplay"}, {"tabs", "autoclick"},
	} {
		if b.Does(pair[0]) {
			names = append(names, pair[1])
		}
	}
	return names
}

// write fills a crawl's folder. Inside is that folder as the crawler sees it.
func (c crawlConfig) write(job crawl.Job, seed weburl.Scope, dir, inside string) (err error) {
	files := map[string][]byte{}
	for i, b := range job.Behaviours {
		if b.Browsertrix != "" && b.Scope.URL.Site() == seed.URL.Site() {
			name := fmt.Sprintf("behaviour-%d.js", i)
			if json.Valid([]byte(b.Browsertrix)) {
				name += "on"
			}
			files[name] = []byte(b.Browsertrix)
			c.CustomBehaviors = append(c.CustomBehaviors, filepath.Join(inside, name))
			c.BehaviorTimeout = max(c.BehaviorTimeout, b.Time.Seconds())
		}
	}
	if job.Profile.Serves(seed.URL) {
		files[profileFile], c.Profile = job.Profile.Browsertrix, filepath.Join(inside, profileFile)
	}
	c.Cwd = inside
	if files[configFile], err = json.MarshalIndent(c, "", "  "); err != nil {
		return err
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return err
}
