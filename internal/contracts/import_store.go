package contracts

import (
	"cmp"
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// similar gives each candidate its publisher's present name, and finds the
// contracts that it may repeat.
func (im *importer) similar(
	ctx context.Context, candidates []candidate,
) (map[string][]*known, error) {
	names := postgres.Map(candidates, func(c candidate) string { return c.Publisher })
	publishers, err := publishersNamed(ctx, im.Tx, names...)
	if err != nil {
		return nil, err
	}
	var like db.ContractsLikeParams
	for i, c := range candidates {
		p := publishers[c.Publisher]
		candidates[i].Publisher = cmp.Or(p.Name, c.Publisher)
		if c.Number != "" {
			like.Numbers = append(like.Numbers, c.Number)
		} else {
			like.Publishers = append(like.Publishers, p.ID)
			like.Keys = append(like.Keys, postgres.Map(c.Scopes, weburl.Scope.Key)...)
		}
	}
	ids, err := db.New(im.Tx).ContractsLike(ctx, like)
	if err != nil {
		return nil, err
	}
	list, err := im.desk.load(ctx, im.Tx, ids)
	byIdentity := map[string][]*known{}
	for _, c := range list {
		byIdentity[c.identity()] = append(byIdentity[c.identity()], &known{c, im.madeBy[c.ID], c})
	}
	return byIdentity, err
}

func (im *importer) save(ctx context.Context, touched []*known) error {
	var fresh []*Contract
	for _, k := range touched {
		if k.ID == 0 {
			fresh = append(fresh, &k.Contract)
			continue
		}
		err := im.desk.store(ctx, im.Tx, im.By, "contract.import", k.stored, k.Contract)
		if err != nil {
			return err
		}
	}
	if err := im.addPublishers(ctx, fresh); err != nil {
		return err
	}
	if err := im.desk.insert(ctx, im.Tx, im.By, "contract.import", fresh...); err != nil {
		return err
	}
	for _, k := range touched {
		im.madeBy[k.ID] = k.row
		if err := im.desk.touchContract(ctx, im.Tx, k.Contract); err != nil {
			return err
		}
	}
	if im.DryRun {
		return nil
	}
	return raiseNumbers(ctx, im.Tx, fresh)
}

// addPublishers gives each contract its publisher, and adds those that are unknown.
func (im *importer) addPublishers(ctx context.Context, list []*Contract) error {
	names := postgres.Map(list, func(c *Contract) string { return c.Publisher })
	by := accounts.User{ID: im.By.ID, Name: im.By.Name}
	if _, err := im.desk.insertPublishers(ctx, im.Tx, by, "publisher.add", names); err != nil {
		return err
	}
	publishers, err := publishersNamed(ctx, im.Tx, names...)
	for _, c := range list {
		c.PublisherID = publishers[c.Publisher].ID
	}
	return err
}

// raiseNumbers has each year's numbering go on after its highest imported number.
func raiseNumbers(ctx context.Context, tx pgx.Tx, list []*Contract) error {
	highest := map[int]int{}
	for _, c := range list {
		if parts := plainNumber.FindStringSubmatch(c.Number); parts != nil {
			n, _ := strconv.Atoi(parts[1])
			year, _ := strconv.Atoi(parts[2])
			highest[year] = max(highest[year], n)
		}
	}
	for year, n := range highest {
		err := db.New(tx).RaiseNumber(ctx, db.RaiseNumberParams{Year: int32(year), Last: int32(n)})
		if err != nil {
			return err
		}
	}
	return nil
}
