package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// kind is a sort of object with an address of its own: T to its desk, and J in JSON.
type kind[T, J any] struct {
	*api
	// path is that of its list, and name is as in "Read a resource".
	path, name string
	// below is set for one that is reached through the object to which it belongs.
	below string
	find  func(context.Context, int64) (T, error)
	show  func(context.Context, T) (J, error)
	// version is nil for what is never edited.
	version func(T) int64
	// mergesAs is set where an object may have become part of another.
	mergesAs audit.Kind
}

// plainly is a show that needs nothing but the object.
func plainly[T, J any](show func(T) J) func(context.Context, T) (J, error) {
	return func(_ context.Context, t T) (J, error) { return show(t), nil }
}

// at describes an operation on one object. A route such as "POST end" names a path below it.
func (k kind[T, J]) at(route string, needs accounts.Permission, summary string) op {
	method, below, _ := strings.Cut(route, " ")
	return on(method+" "+path.Join(k.path, "{id}", k.below, below), needs, summary)
}

func (k kind[T, J]) answer(ctx context.Context, id int64) (*tagged[J], error) {
	found, err := k.find(ctx, id)
	if err != nil {
		return nil, err
	}
	out := new(tagged[J])
	if k.version != nil {
		out.ETag = etag(k.version(found))
	}
	out.Body, err = k.show(ctx, found)
	return out, err
}

func (k kind[T, J]) readable(needs accounts.Permission) {
	add(k.api, k.at("GET", needs, "Read "+k.name), func(
		ctx context.Context, _ accounts.User, in *One,
	) (*tagged[J], error) {
		out, err := k.answer(ctx, in.ID)
		if errors.Is(err, fault.ErrNotFound) && k.mergesAs != "" {
			err = cmp.Or(k.moved(ctx, in.ID), err)
		}
		return out, err
	})
}

func (k kind[T, J]) address(id int64) string { return fmt.Sprint(Prefix, k.path, "/", id) }

func (k kind[T, J]) moved(ctx context.Context, id int64) error {
	next, err := k.History.Successor(ctx, audit.Object{Kind: k.mergesAs, ID: id})
	if err != nil || next.ID == id {
		return err
	}
	exchangeOf(ctx).Response().Header().Set("Location", k.address(next.ID))
	return refusal(http.StatusMovedPermanently, "merged", "it is now "+k.address(next.ID))
}

// list registers a list of the kind's objects.
func list[T, J, In any](
	k kind[T, J], o op, load func(context.Context, accounts.User, *In) (postgres.Page[T], error),
) {
	ask(k.api, o, func(ctx context.Context, by accounts.User, in *In) (Page[J], error) {
		page, err := load(ctx, by, in)
		if err != nil {
			return Page[J]{}, err
		}
		items, err := postgres.TryMap(page.Items, func(t T) (J, error) { return k.show(ctx, t) })
		return around(page, items), err
	})
}

// queue is list for one that takes no filter.
func (k kind[T, J]) queue(o op, load func(context.Context, int64) (postgres.Page[T], error)) {
	list(k, o, func(ctx context.Context, _ accounts.User, in *Paged) (postgres.Page[T], error) {
		return load(ctx, in.after())
	})
}

// all is list for one that is short by nature.
func (k kind[T, J]) all(o op, load func(context.Context) ([]T, error)) {
	list(k, o, func(ctx context.Context, _ accounts.User, _ *none) (postgres.Page[T], error) {
		found, err := load(ctx)
		return whole(found), err
	})
}

// parts registers a short list of what belongs to an object.
func parts[T, J, P, Q any](
	k kind[T, J], o op, load func(context.Context, int64) ([]P, error), show func(P) Q,
) {
	about(k, o, func(ctx context.Context, id int64, _ T) (Page[Q], error) {
		found, err := load(ctx, id)
		return wholeOf(found, show), err
	})
}

// about registers something to read about an object.
func about[T, J, Out any](k kind[T, J], o op, load func(context.Context, int64, T) (Out, error)) {
	ask(k.api, o, func(ctx context.Context, _ accounts.User, in *One) (out Out, _ error) {
		found, err := k.find(ctx, in.ID)
		if err != nil {
			return out, err
		}
		return load(ctx, in.ID, found)
	})
}

// exists keeps the list of an unknown object from passing for an empty one.
func (k kind[T, J]) exists(ctx context.Context, id int64) error {
	return postgres.Done(k.find(ctx, id))
}
