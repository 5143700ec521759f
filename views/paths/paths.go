// Package paths makes the addresses of pages, for links and redirects.
package paths

import (
	"fmt"
	"net/url"

	"github.com/waadmin/waadmin/internal/audit"
)

// Resource is a resource's page, on the staff site and on the portal.
func Resource(id int64) string { return fmt.Sprint("/resources/", id) }

// Record is the form of a resource's record.
func Record(resourceID int64) string { return Resource(resourceID) + "/record" }

// Publisher is a publisher's page.
func Publisher(id int64) string { return fmt.Sprint("/publishers/", id) }

// Contract is a contract's page.
func Contract(id int64) string { return fmt.Sprint("/contracts/", id) }

// Harvest is a harvest's page.
func Harvest(id int64) string { return fmt.Sprint("/harvests/", id) }

// Run is a run's page.
func Run(id int64) string { return fmt.Sprint("/runs/", id) }

// Result is the page on which a result is checked.
func Result(id int64) string { return fmt.Sprint("/results/", id) }

// User is an account's page.
func User(id int64) string { return fmt.Sprint("/users/", id) }

// Join is the page behind a one-time link.
func Join(token string) string { return "/join/" + token }

// History is an object's whole history.
func History(o audit.Object) string { return fmt.Sprintf("/history/%s/%d", o.Kind, o.ID) }

// Preview takes a member of staff to an archival path on the replay site.
func Preview(archival string) string { return With("/preview", "to", archival) }

// With adds a query of one parameter to a path.
func With(path, name string, value any) string {
	return path + "?" + url.Values{name: {fmt.Sprint(value)}}.Encode()
}

// Of is the page of any object that has a history.
func Of(o audit.Object) string {
	if o.Kind == audit.Record {
		return Resource(o.ID) + "#record"
	}
	return fmt.Sprintf("/%ss/%d", o.Kind, o.ID)
}
