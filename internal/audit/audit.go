// Package audit keeps the history of every object: who changed what, from
// what, and when.
package audit

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Kind is a kind of object that has a history.
type Kind string

// The kinds of object.
const (
	User      Kind = "user"
	Resource  Kind = "resource"
	Publisher Kind = "publisher"
	Contract  Kind = "contract"
	Record    Kind = "record"
	Harvest   Kind = "harvest"
	Run       Kind = "run"
	Result    Kind = "result"

	Collection       Kind = "collection"
	Nomination       Kind = "nomination"
	Takedown         Kind = "takedown"
	ContractSettings Kind = "contract-settings"
	CollectionRecord Kind = "collection-record"
	PortalSettings   Kind = "portal-settings"
	News             Kind = "news"
	Vocabulary       Kind = "vocabulary"
	Preset           Kind = "preset"
	Profile          Kind = "profile"
	Behaviour        Kind = "behaviour"
	Problem          Kind = "problem"
	QualitySettings  Kind = "quality-settings"
	SearchSettings   Kind = "search-settings"
	HarvestSettings  Kind = "harvest-settings"
	Letter           Kind = "letter"
	Archive          Kind = "archive"
	Settings         Kind = "settings"
	Jobs             Kind = "jobs"
)

// Object names one object.
type Object struct {
	Kind Kind
	ID   int64
}

// Actor is who made a change. A part of the system has no ID.
type Actor struct {
	ID   int64
	Name string
}

// The names of the actors that are no user. No user's name starts with "@".
const (
	CommandLine = "@command"
	System      = "@system"
	// PublisherOnline is a publisher who answers on the portal.
	PublisherOnline = "@publisher"
	// Provider is the OpenID provider, whose groups give roles.
	Provider = "@provider"
)

// Entry is one change.
type Entry struct {
	ID      int64
	At      time.Time
	By      Actor
	Action  string
	Subject Object
	// Name is what the subject was called at the time.
	Name string
	// Parent, if set, is an object in whose history the entry shows as well.
	Parent  Object
	Changes []Change
}

// Write adds entries, in the transaction that makes their changes.
func Write(ctx context.Context, tx pgx.Tx, entries ...Entry) (err error) {
	defer fault.Wrap(&err, "write history")
	rows := make([]db.CopyEntriesParams, len(entries))
	for i, e := range entries {
		changes, err := json.Marshal(append([]Change{}, e.Changes...))
		if err != nil {
			return err
		}
		rows[i] = db.CopyEntriesParams{
			At: e.At, UserID: postgres.Nullable(e.By.ID), Actor: e.By.Name, Action: e.Action,
			SubjectKind: string(e.Subject.Kind), SubjectID: e.Subject.ID, SubjectName: e.Name,
			ParentKind: postgres.Nullable(string(e.Parent.Kind)),
			ParentID:   postgres.Nullable(e.Parent.ID),
			Changes:    changes,
		}
	}
	_, err = db.New(tx).CopyEntries(ctx, rows)
	return err
}

// WriteEdit is Write for the saving of a form: where no field changed, there
// is nothing to tell.
func WriteEdit(ctx context.Context, tx pgx.Tx, e Entry) error {
	if len(e.Changes) == 0 {
		return nil
	}
	return Write(ctx, tx, e)
}
