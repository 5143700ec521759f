package resources

import (
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Selection is where a resource stands with the curators.
type Selection string

// The states of selection.
const (
	Nominated Selection = "nominated"
	InRating  Selection = "rating"
	Accepted  Selection = "accepted"
	Rejected  Selection = "rejected"
	Postponed Selection = "postponed"
)

// Selections lists the states in the order of the work.
func Selections() []Selection {
	return []Selection{Nominated, InRating, Accepted, Rejected, Postponed}
}

// Open reports whether the resource waits for ratings and a decision.
func (s Selection) Open() bool { return s == Nominated || s == InRating }

// Proposer is the kind of person who proposed a resource.
type Proposer string

// The proposers.
const (
	ByCurator    Proposer = "curator"
	ByPublisher  Proposer = "publisher"
	ByReader     Proposer = "reader"
	ByISSNAgency Proposer = "issn"
)

// Proposers lists them all.
func Proposers() []Proposer { return []Proposer{ByCurator, ByPublisher, ByReader, ByISSNAgency} }

// Resource is a website, or a part of one, that curators care about.
type Resource struct {
	ID                 int64
	Title, Description string
	// Language is an ISO 639 code.
	Language string
	ISSN     string
	Keywords []string
	Note     string
	// Seed is the main seed, by which the resource is known.
	Seed       Seed
	OtherSeeds []Seed
	// Curator is who is in charge, or zero.
	Curator      Curator
	Proposer     Proposer
	ProposerName string
	Urgent       bool

	Selection Selection
	// Reason is why the last decision was made.
	Reason         string
	PostponedUntil *time.Time
	// Round numbers the rounds of rating from 1.
	Round       int32
	NominatedAt time.Time

	Thumbnail Thumbnail
	Absorbed  []Absorbed
	Version   int64
}

// Seeds lists all the resource's seeds, the main one first.
func (r Resource) Seeds() []Seed { return append([]Seed{r.Seed}, r.OtherSeeds...) }

// Scopes are what crawls of the resource's seeds cover.
func (r Resource) Scopes() []weburl.Scope {
	return postgres.Map(r.Seeds(), func(s Seed) weburl.Scope { return s.Around() })
}

// Object names the resource in the history.
func (r Resource) Object() audit.Object { return audit.Object{Kind: audit.Resource, ID: r.ID} }

// Fields are the resource's values as the history names them.
func (r Resource) Fields() audit.Fields {
	return audit.Fields{
		{"title", r.Title},
		{"url", r.Seed.URL.String()},
		{"scope", string(r.Seed.Kind)},
		{"starts_on", calendar.Format(r.Seed.From)},
		{"ends_on", calendar.Format(r.Seed.Until)},
		{"other_seeds", seedLines(r.OtherSeeds)},
		{"description", r.Description},
		{"language", r.Language},
		{"issn", r.ISSN},
		{"keywords", strings.Join(r.Keywords, ", ")},
		{"note", r.Note},
		{"curator", r.Curator.Label},
		{"proposer", string(r.Proposer)},
		{"proposer_name", r.ProposerName},
		{"urgent", audit.Flag(r.Urgent)},
		{"selection", string(r.Selection)},
		{"until", calendar.Format(r.PostponedUntil)},
		{"reason", r.Reason},
	}
}

func (r Resource) searchText() string {
	words := append([]string{r.Title, r.Description}, r.Keywords...)
	issns := []string{r.ISSN}
	for _, other := range r.Absorbed {
		words, issns = append(words, other.Fields.Get("title")), append(issns, other.Fields.Get("issn"))
	}
	for _, issn := range issns {
		words = append(words, issn, strings.ReplaceAll(issn, "-", ""))
	}
	for _, s := range r.Seeds() {
		// Each letter here costs an import its time in the index of trigrams.
		_, address, _ := strings.Cut(s.URL.String(), "://")
		if words = append(words, address); !strings.Contains(address, s.URL.Display()) {
			words = append(words, s.URL.Display())
		}
	}
	return postgres.SearchText(words...)
}
