package heritrix

import (
	"cmp"
	_ "embed"
	"encoding/xml"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/weburl"
)

// UsualTemplate is the job's configuration unless an administrator supplies another.
//
//go:embed beans.cxml
var UsualTemplate string

// values are what a template is filled with. Every text among them is safe as it stands.
type values struct {
	Name, Contact, UserAgent safe
	ProxyHost                safe
	ProxyPort                uint16
	MaxFileBytes             int64
	RetrySeconds, MaxSeconds int64
	// OutOfTime has the job leave all that it has queued.
	OutOfTime bool
	// Excluded are regular expressions for whole addresses.
	Excluded []safe
	Seeds    []seedValues
}

type seedValues struct {
	Number int
	// Address is the seed's line, and Scope a regular expression for whole addresses.
	Address, Scope safe
	// TooFar matches the hop paths beyond the hop limit.
	TooFar  safe
	Robots  safe
	Dropped bool

	DelayMilliseconds, MaxFetches, MaxKilobytes int64
}

// safe is text that XML and Spring both take as it is.
type safe string

// escape hides anything that Spring would evaluate, inside an expression that gives it back.
func escape(text string) safe {
	if strings.Contains(text, "#{") || strings.Contains(text, "${") {
		text = "#{T(java.net.URLDecoder).decode('" + url.QueryEscape(text) + "', 'UTF-8')}"
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // A builder takes all.
	return safe(escaped.String())
}

func whole(expressions ...string) safe {
	return escape(".*?" + outside.AnyOf(expressions...) + ".*")
}

// namedHost matches what Heritrix would look up.
const namedHost = `^https?://[^/:]*[^/:\d.]`

// newValues is for a job of those seeds.
func newValues(c outside.Config, job crawl.Job, name string, seeds []int) values {
	s := job.Settings
	v := values{
		Name: escape(name), UserAgent: escape(s.UserAgent(c.UserAgent)), MaxFileBytes: s.MaxFileBytes,
		Contact:      escape(cmp.Or(s.Contact, "https://waadmin.invalid/")),
		RetrySeconds: int64(min(max(5*s.Delay, time.Second), time.Minute).Seconds()),
	}
	excluded, _ := crawl.ParseRules(s.Excluded()) // Check has read them.
	included, _ := crawl.ParseRules(s.Include)
	for _, expression := range excluded.Expressions() {
		v.Excluded = append(v.Excluded, whole(expression))
	}
	if !c.Guard.LeavesMachine() {
		v.Excluded = append(v.Excluded, whole(namedHost))
	}
	for _, i := range seeds {
		v.Seeds = append(v.Seeds, newSeedValues(i, job.Seeds[i], s, included))
	}
	return v
}

func newSeedValues(i int, seed weburl.Scope, s crawl.Settings, included crawl.Rules) seedValues {
	s = s.For(seed.URL)
	v := seedValues{
		Number: i, Address: escape(seed.URL.String()), Robots: "robotsTxtOnly",
		Scope:             whole(append(included.Expressions(), seed.Around().Expression())...),
		TooFar:            escape(tooFar(s.MaxHops)),
		DelayMilliseconds: s.Delay.Milliseconds(), MaxKilobytes: -1,
		// Heritrix counts robots.txt, and the look-up of a name.
		MaxFetches: s.MaxDocuments + 1,
	}
	if isNamed(seed.URL) {
		v.MaxFetches++
	}
	if s.MaxBytes > 0 {
		v.MaxKilobytes = (s.MaxBytes + 1023) / 1024
	}
	if s.Robots == crawl.Ignore {
		v.Robots = "ignore"
	}
	return v
}

func isNamed(u weburl.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	return err != nil || !address.Is4()
}

// pathLength is how many steps a hop path spells out. Heritrix puts a count before a longer one.
const pathLength = 50

// tooFar counts links and sitemap entries, as our own crawler does. Of a path that is too long
// to be spelt out, it takes each hidden step for a link.
func tooFar(hops int) string {
	if hops < pathLength {
		return fmt.Sprintf(`(?:[^LM]*[LM]){%d}.*`, hops+1)
	}
	return fmt.Sprintf(`\d{%d,}\+.*`, len(strconv.Itoa(hops-pathLength))+1)
}

func render(text string, v values) (string, error) {
	parsed, err := template.New("template").Parse(cmp.Or(text, UsualTemplate))
	if err != nil {
		return "", err
	}
	var beans strings.Builder
	err = parsed.Execute(&beans, v)
	return beans.String(), err
}

// ErrUnguarded is for a template under which a crawl would not be bound by the guard.
var ErrUnguarded = errors.New("it must use .ProxyHost and .ProxyPort")

// CheckTemplate says why an administrator's template cannot be used.
func CheckTemplate(text string) error {
	seed := weburl.Scope{Kind: weburl.Host, URL: weburl.MustParse("https://example.org/")}
	job := crawl.Job{Seeds: []weburl.Scope{seed}, Settings: crawl.DefaultSettings()}
	v := newValues(outside.Config{}, job, "check", []int{0})
	v.ProxyHost, v.ProxyPort = "192.0.2.1", 54321
	beans, err := render(text, v)
	if err == nil {
		err = xml.Unmarshal([]byte(beans), new(struct{}))
	}
	if err == nil && (!strings.Contains(beans, "192.0.2.1") || !strings.Contains(beans, "54321")) {
		return ErrUnguarded
	}
	return err
}
