package resources

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Order is how a list is sorted. The zero Order is newest first.
type Order string

// The other orders.
const (
	Oldest  Order = "oldest"
	ByTitle Order = "title"
	// ByPriority puts the urgent first, then what publishers and the ISSN
	// agency proposed, and the oldest first among equals.
	ByPriority Order = "priority"
)

// Task is something that a resource may wait for from a curator.
type Task string

// The tasks. Those but ToRate are for the curator in charge, or for all if there is none.
const (
	ToRate Task = "rate"
	// ToDecide is for a round that has its quorum.
	ToDecide Task = "decide"
	// ToAnswer is for a site that moved or went.
	ToAnswer Task = "answer"
)

// The values of Filter.Curator that are no user name.
const (
	Me     = "@me"
	Nobody = "@none"
)

// Filter selects and orders resources. Its zero value lists all, newest first.
type Filter struct {
	// Query is words from the title, description or keywords, an ISSN, or part of an address.
	Query     string
	Selection Selection
	// Rights is a level of access, and Plan "planned" or "unplanned".
	Rights, Plan string
	Live         livesite.State
	Curator      string
	// Collection includes its sub-collections.
	Collection int64
	Keyword    string
	Task       Task
	Order      Order
	// User is whom Me and Task refer to.
	User int64
	// Only leaves out all but the resource with this ID.
	Only int64
}

// FilterOf reads a filter from the parameters of an address, as the user means it.
func FilterOf(param func(name string) string, user accounts.User) Filter {
	collection, _ := strconv.ParseInt(param("collection"), 10, 64)
	f := Filter{
		Query: param("q"), Selection: Selection(param("selection")), Rights: param("rights"),
		Plan: param("plan"), Live: livesite.State(param("live")), Curator: param("curator"),
		Collection: collection, Keyword: param("keyword"), Task: Task(param("task")), User: user.ID,
	}
	if order := Order(param("sort")); order == Oldest || order == ByTitle || order == ByPriority {
		f.Order = order
	}
	return f
}

// Values are the parameters from which FilterOf makes this filter.
func (f Filter) Values() url.Values {
	values := url.Values{
		"q": {f.Query}, "selection": {string(f.Selection)}, "rights": {f.Rights}, "plan": {f.Plan},
		"live": {string(f.Live)}, "curator": {f.Curator}, "keyword": {f.Keyword},
		"task": {string(f.Task)}, "sort": {string(f.Order)},
	}
	if f.Collection != 0 {
		values.Set("collection", strconv.FormatInt(f.Collection, 10))
	}
	maps.DeleteFunc(values, func(_ string, v []string) bool { return v[0] == "" })
	return values
}

var (
	addressStart = regexp.MustCompile(`(?i)^(https?://)?(www\d*\.)?`)
	issnLabel    = regexp.MustCompile(`(?i)\bISSN:?\s*(\d)`)
	issnDash     = regexp.MustCompile(`(\d{4})\p{Pd}(\d{3}[\dXx])`)
)

// SearchPatterns lets an address or an ISSN be found however it was copied.
func SearchPatterns(query string) []string {
	query = issnDash.ReplaceAllString(issnLabel.ReplaceAllString(query, "$1"), "$1-$2")
	words := postgres.Map(strings.Fields(query), func(word string) string {
		if !strings.Contains(word, ".") && !strings.Contains(word, "://") {
			return word
		}
		bare := strings.TrimSuffix(addressStart.ReplaceAllString(weburl.Tidy(word), ""), "/")
		return cmp.Or(bare, word)
	})
	return postgres.SearchPatterns(strings.Join(words, " "))
}
