package demo

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
)

// Names lists the sample accounts, which are named for their roles.
func Names() (names []string) {
	for _, role := range accounts.Roles() {
		names = append(names, string(role))
	}
	return append(names, secondCurator, thirdCurator)
}

const secondCurator, thirdCurator = "curator2", "curator3"

// filler is the state of one filling.
type filler struct {
	*Sample
	web.Desks
	clock       calendar.Clock
	portalURL   string
	users       map[string]accounts.User
	resources   map[string]resources.Resource
	collections []int64
}

func (f *filler) as(role accounts.Role) accounts.User { return f.users[string(role)] }

// Fill gives every desk its work, at the first start. The workers must be running.
func (s *Sample) Fill(
	ctx context.Context, desks web.Desks, clock calendar.Clock, portalURL string, progress io.Writer,
) (err error) {
	defer fault.Wrap(&err, "fill the demo in %s", s.dir)
	if s.Filled {
		return nil
	}
	f := &filler{
		Sample: s, Desks: desks, clock: clock, portalURL: portalURL,
		users: map[string]accounts.User{}, resources: map[string]resources.Resource{},
	}
	fmt.Fprintln(progress, "Filling the sample archive and harvesting its sites…")
	// Ctrl-C waits for these few moments, so that no half of a sample is left.
	steady := context.WithoutCancel(ctx)
	for _, step := range []func(context.Context) error{
		f.refuseUsed, f.addUsers, f.configure, f.addResources, f.addCollections, f.fillInbox,
		f.nameLibrary, f.addContracts, f.addTakedown, f.addPortal,
	} {
		if err := step(steady); err != nil {
			return err
		}
	}
	s.Filled = true
	if err := s.save(); err != nil {
		return err
	}
	return f.harvest(ctx)
}

func (f *filler) refuseUsed(ctx context.Context) error {
	users, err := f.Accounts.Users(ctx, 0)
	if err != nil {
		return err
	}
	counts, err := f.Resources.Counts(ctx)
	if err == nil && (users.Total > 0 || len(counts) > 0) {
		err = errors.New("the database is not empty; start the demo in a new folder")
	}
	return err
}

func (f *filler) addUsers(ctx context.Context) (err error) {
	for _, name := range Names() {
		in := accounts.Details{
			Name: name, Email: name + "@library.example", Roles: []accounts.Role{accounts.Role(name)},
		}
		switch name {
		case secondCurator:
			in.Roles = []accounts.Role{accounts.Curator, accounts.Cataloguer}
		case thirdCurator:
			in.Roles = []accounts.Role{accounts.Curator}
		}
		f.users[name], err = f.Accounts.Add(ctx, accounts.CommandLine(), in, f.Password)
		if err != nil {
			return err
		}
	}
	return nil
}
