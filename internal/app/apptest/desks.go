package apptest

import (
	"bytes"
	"crypto/rand"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/uploads"
)

// Nominated adds a resource, titled after its address unless a title is given.
func (e *Env) Nominated(url string, title ...string) resources.Resource {
	e.t.Helper()
	in := resources.Details{URL: url, Title: append(title, "")[0]}
	r, err := e.Resources.Nominate(e.t.Context(), e.Admin, in)
	require.NoError(e.t, err)
	return r
}

// Accepted adds a resource and accepts it.
func (e *Env) Accepted(url string, title ...string) resources.Resource {
	e.t.Helper()
	r := e.Nominated(url, title...)
	decision := resources.Decision{Outcome: resources.Accepted, Round: r.Round}
	require.NoError(e.t, e.Resources.Decide(e.t.Context(), e.Admin, r.ID, decision))
	return e.Reload(r)
}

// Reload gives the resource as it is stored now.
func (e *Env) Reload(r resources.Resource) resources.Resource {
	e.t.Helper()
	r, err := e.Resources.Resource(e.t.Context(), r.ID)
	require.NoError(e.t, err)
	return r
}

// Import imports text as a list of that kind, and gives each row's outcome.
func (e *Env) Import(kind, text string, o imports.Options) (rows []imports.Row, _ error) {
	_, err := e.Imports.Run(e.t.Context(), e.Admin, kind, strings.NewReader(text), o,
		func(_ sheet.Layout, batch []imports.Row) error {
			rows = append(rows, batch...)
			return nil
		})
	return rows, err
}

// Rate casts a curator's vote in the resource's current round.
func (e *Env) Rate(by accounts.User, r resources.Resource, score resources.Score, comment string) {
	e.t.Helper()
	vote := resources.Vote{Score: score, Comment: comment, Round: e.Reload(r).Round}
	require.NoError(e.t, e.Resources.Rate(e.t.Context(), by, r.ID, vote))
}

// Edit changes a resource's details.
func (e *Env) Edit(r resources.Resource, change func(*resources.Details)) resources.Resource {
	e.t.Helper()
	in := e.Reload(r).Details()
	change(&in)
	require.NoError(e.t, e.Resources.Edit(e.t.Context(), e.Admin, r.ID, in))
	return e.Reload(r)
}

// Collection makes a collection under a parent, or at the top for 0, and pastes addresses into it.
func (e *Env) Collection(title string, parent int64, addresses ...string) int64 {
	e.t.Helper()
	in := resources.CollectionDetails{TitleEN: title, Parent: parent}
	id, err := e.Resources.SaveCollection(e.t.Context(), e.Admin, 0, in)
	require.NoError(e.t, err)
	if len(addresses) > 0 {
		paste := resources.Paste{Text: strings.Join(addresses, "\n")}
		_, err = e.Resources.Paste(e.t.Context(), e.Admin, id, paste)
		require.NoError(e.t, err)
	}
	return id
}

// Picture is a small PNG, as an upload.
func Picture(t *testing.T) uploads.Incoming {
	t.Helper()
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 16, 10))))
	return uploads.Incoming{Name: "picture.png", Content: &encoded}
}

// Terms are those of a contract over the address, signed on New Year's Day 2026.
func Terms(url string) contracts.Terms {
	return contracts.Terms{
		Publisher: "Publisher", NewPublisher: true, Sign: true, SignedOn: "2026-01-01",
		Scopes: []contracts.TypedScope{{URL: url}},
	}
}

// Contract records a contract.
func (e *Env) Contract(terms contracts.Terms) contracts.Contract {
	e.t.Helper()
	id, err := e.Contracts.Add(e.t.Context(), e.Admin, terms)
	require.NoError(e.t, err)
	c, err := e.Contracts.Contract(e.t.Context(), id)
	require.NoError(e.t, err)
	return c
}

// End declines or terminates a contract.
func (e *Env) End(c contracts.Contract) {
	e.t.Helper()
	ending := contracts.Ending{Reason: "By letter.", Version: c.Version}
	require.NoError(e.t, e.Contracts.End(e.t.Context(), e.Admin, c.ID, ending))
}

// Definition is a harvest of every accepted resource, without a pause.
func Definition() harvests.Definition {
	in := harvests.NewDefinition(harvests.Selective)
	in.Name, in.Source, in.Delay = "Harvest "+rand.Text()[:6], harvests.FromAll, "0"
	return in
}

// Start defines a harvest and starts it.
func (e *Env) Start(in harvests.Definition) harvests.Run {
	e.t.Helper()
	id, err := e.Harvests.Create(e.t.Context(), e.Admin, in, nil)
	require.NoError(e.t, err)
	run, err := e.Harvests.Start(e.t.Context(), e.Admin, id)
	require.NoError(e.t, err)
	return run
}

// AwaitRun waits until the run, as stored, meets the condition.
func (e *Env) AwaitRun(id int64, holds func(harvests.Run) bool) (run harvests.Run) {
	e.t.Helper()
	var err error
	Await(e.t, "the run did not get there", func() bool {
		run, err = e.Harvests.Run(e.t.Context(), id)
		return err != nil || holds(run)
	})
	require.NoError(e.t, err)
	return run
}

// Results gives the first page of a run's results.
func (e *Env) Results(run harvests.Run) []harvests.Result {
	e.t.Helper()
	page, err := e.Harvests.ResultsOfRun(e.t.Context(), run.ID, harvests.ResultFilter{}, 0)
	require.NoError(e.t, err)
	return page.Items
}

// Harvest takes a new harvest through the queue to its end.
func (e *Env) Harvest(in harvests.Definition) []harvests.Result {
	e.t.Helper()
	run := e.Start(in)
	defer e.StartWorkers()()
	return e.Results(e.AwaitRun(run.ID, harvests.Run.Over))
}
