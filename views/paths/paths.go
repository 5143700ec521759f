// Package paths makes the addresses of pages, for links and redirects.
package paths

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
)

// Resource is a resource's page, on the staff site and on the portal.
func Resource(id int64) string { return fmt.Sprint("/resources/", id) }

// Record is the form of a resource's record.
func Record(resourceID int64) string { return Resource(resourceID) + "/record" }

// Versions lists the versions of a record, which goes by its own ID here.
func Versions(recordID int64) string { return fmt.Sprint("/records/", recordID, "/versions") }

// News is an item's form on the staff site, and its page on the portal.
func News(id int64) string { return fmt.Sprint("/news/", id) }

// Queue is a resource's page in the rating queue.
func Queue(id int64) string { return fmt.Sprint("/resources/queue/", id) }

// Resources is the list of resources, or a page that takes its filter.
func Resources(page string, filter url.Values) string {
	return strings.TrimSuffix("/resources"+page+"?"+filter.Encode(), "?")
}

// Picture is a thumbnail, or a collection's image.
func Picture(id int64) string { return fmt.Sprint("/pictures/", id) }

// Collection is a collection's page.
func Collection(id int64) string { return fmt.Sprint("/collections/", id) }

// Nomination is the page of a nomination in the inbox.
func Nomination(id int64) string { return fmt.Sprint("/nominations/", id) }

// Import is the preview of an import, and then its report.
func Import(id int64) string { return fmt.Sprint("/imports/", id) }

// Letter is a letter's page.
func Letter(id int64) string { return fmt.Sprint("/letters/", id) }

// Publisher is a publisher's page.
func Publisher(id int64) string { return fmt.Sprint("/publishers/", id) }

// Contract is a contract's page.
func Contract(id int64) string { return fmt.Sprint("/contracts/", id) }

// Contact is the page of one of a publisher's contacts.
func Contact(publisherID, id int64) string {
	return fmt.Sprint(Publisher(publisherID), "/contacts/", id)
}

// Takedown is a takedown's page.
func Takedown(id int64) string { return fmt.Sprint("/takedowns/", id) }

// Access is the page that explains who may see the captures of an address.
func Access(u fmt.Stringer) string { return With("/access", "url", u) }

// Harvest is a harvest's page.
func Harvest(id int64) string { return fmt.Sprint("/harvests/", id) }

// Preset is a preset's page.
func Preset(id int64) string { return fmt.Sprint("/presets/", id) }

// Profile is a profile's page.
func Profile(id int64) string { return fmt.Sprint("/profiles/", id) }

// Behaviour is a behaviour's page.
func Behaviour(id int64) string { return fmt.Sprint("/behaviours/", id) }

// Remote is the page of a remote browser.
func Remote(token string) string { return "/remote/" + token }

// Recording is the form that starts one at an address.
func Recording(u any) string { return With("/record", "url", u) }

// Screenshot is the page, or with a part its picture, of what a browser saw of a capture.
func Screenshot(part string, u any, at time.Time) string {
	return With(With("/screenshots"+part, "url", u), "at", at.Unix())
}

// Rhythms is the page of a resource's schedules.
func Rhythms(id int64) string { return Resource(id) + "/schedules" }

// Run is a run's page.
func Run(id int64) string { return fmt.Sprint("/runs/", id) }

// Result is the page on which a result is checked.
func Result(id int64) string { return fmt.Sprint("/results/", id) }

// Report is the quality report of a run.
func Report(runID int64) string { return Run(runID) + "/report" }

// Quality is the page of a resource's problems, and of what is normal for it.
func Quality(resourceID int64) string { return Resource(resourceID) + "/quality" }

// Problem is a problem's page.
func Problem(id int64) string { return fmt.Sprint("/problems/", id) }

// NewProblem is the form that opens a problem of a resource.
func NewProblem(resourceID int64) string { return Resource(resourceID) + "/problems/new" }

// User is an account's page.
func User(id int64) string { return fmt.Sprint("/users/", id) }

// Pages of the staff site that several others lead to.
const (
	MyTokens = "/account/tokens"
	APIDocs  = "/api/v1/docs"
	Jobs     = "/jobs"

	SSO         = "/sign-in/sso"
	SSOCallback = SSO + "/callback"
)

// Tokens is the page on which an administrator keeps a user's tokens.
func Tokens(userID int64) string { return User(userID) + "/tokens" }

// Job is a background job's page.
func Job(id int64) string { return fmt.Sprint(Jobs, "/", id) }

// Join is the page behind a one-time link.
func Join(token string) string { return "/join/" + token }

// History is an object's whole history.
func History(o audit.Object) string { return fmt.Sprintf("/history/%s/%d", o.Kind, o.ID) }

// Preview takes a member of staff to an archival path on the replay site.
func Preview(archival string) string { return With("/preview", "to", archival) }

// With adds a parameter to a path, which may have a query already.
func With(path, name string, value any) string {
	if strings.Contains(path, "?") {
		path += "&"
	} else {
		path += "?"
	}
	return path + url.Values{name: {fmt.Sprint(value)}}.Encode()
}

// Of is the page of any object that has a history.
func Of(o audit.Object) string {
	switch o.Kind {
	case audit.Record:
		return Resource(o.ID) + "#record"
	case audit.CollectionRecord:
		return Collection(o.ID) + "#record"
	case audit.Vocabulary:
		return "/subjects"
	case audit.Archive:
		return "/archive"
	case audit.Jobs:
		return Jobs
	case audit.News:
		return "/news"
	case audit.PortalSettings:
		return "/settings/portal"
	case audit.SearchSettings:
		return "/archive/texts"
	case audit.HarvestSettings:
		return "/harvests/never"
	case audit.QualitySettings:
		return "/settings/quality"
	case audit.Settings:
		return "/settings"
	case audit.ContractSettings:
		return "/contracts/settings"
	}
	return fmt.Sprintf("/%ss/%d", o.Kind, o.ID)
}

// File is the page of an archive file.
func File(id int64) string { return fmt.Sprint("/archive/files/", id) }

// Check is the page of a fixity check.
func Check(id int64) string { return fmt.Sprint("/archive/checks/", id) }
