package resources

import (
	"encoding/json"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The names here are a promise to the programs that read an export.
type resourceJSON struct {
	ID             int64          `json:"id"`
	URL            weburl.URL     `json:"url"`
	Title          string         `json:"title"`
	Scope          string         `json:"scope"`
	Description    string         `json:"description"`
	Language       string         `json:"language"`
	ISSN           string         `json:"issn"`
	Keywords       []string       `json:"keywords"`
	Note           string         `json:"note"`
	Curator        string         `json:"curator"`
	Proposer       Proposer       `json:"proposer_kind"`
	ProposerName   string         `json:"proposer_name"`
	Urgent         bool           `json:"urgent"`
	Selection      Selection      `json:"selection"`
	Reason         string         `json:"reason"`
	PostponedUntil string         `json:"postponed_until,omitempty"`
	NominatedAt    time.Time      `json:"nominated_at"`
	Live           livesite.State `json:"live"`
	Seeds          []seedJSON     `json:"seeds"`
}

type seedJSON struct {
	URL   weburl.URL `json:"url"`
	Scope string     `json:"scope"`
	From  string     `json:"from,omitempty"`
	Until string     `json:"until,omitempty"`
}

// MarshalJSON writes the resource as other programs get it.
func (r Resource) MarshalJSON() ([]byte, error) {
	return json.Marshal(resourceJSON{
		ID: r.ID, URL: r.Seed.URL, Title: r.Title, Scope: string(r.Seed.Kind),
		Description: r.Description, Language: r.Language, ISSN: r.ISSN, Keywords: r.Keywords,
		Note: r.Note, Curator: r.Curator.Name, Proposer: r.Proposer, ProposerName: r.ProposerName,
		Urgent: r.Urgent, Selection: r.Selection, Reason: r.Reason,
		PostponedUntil: calendar.Format(r.PostponedUntil), NominatedAt: r.NominatedAt.UTC(),
		Live: r.Seed.Live.State,
		Seeds: postgres.Map(r.Seeds(), func(s Seed) seedJSON {
			return seedJSON{s.URL, string(s.Kind), calendar.Format(s.From), calendar.Format(s.Until)}
		}),
	})
}
