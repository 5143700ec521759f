package desk

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

// Task is a step that a resource waits for, and where it is done.
type Task struct {
	// Key is the text of the task's button.
	Key   string
	Needs accounts.Permission
	Path  func(id int64) string
}

// The tasks. Each path takes a resource's ID, but ToCheck's a result's.
var (
	ToRate      = Task{"task.rate", accounts.Select, paths.Queue}
	ToDecide    = Task{"task.decide", accounts.Select, decisionPath}
	ToAnswer    = Task{"task.answer", accounts.Select, paths.Resource}
	ToContract  = Task{"task.contract", accounts.Contract, newContractPath}
	ToSign      = Task{"task.sign", accounts.Contract, contractsPath}
	ToCatalogue = Task{"task.catalogue", accounts.Catalogue, paths.Record}
	ToPublish   = Task{"task.publish", accounts.Catalogue, paths.Record}
	ToHarvest   = Task{"task.harvest", accounts.Harvest, paths.Rhythms}
	ToCheck     = Task{"task.check", accounts.Check, paths.Result}
)

// Mine reports whether the visitor may do the task.
func (t Task) Mine(ctx context.Context) bool { return ui.Can(ctx, t.Needs) }

// decisionPath leads to the votes, below which the decision is made.
func decisionPath(id int64) string { return paths.Resource(id) + "#rating" }

func contractsPath(id int64) string { return paths.Resource(id) + "#contracts" }

func newContractPath(id int64) string { return paths.With("/contracts/new", "resource", id) }
