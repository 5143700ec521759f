package api

import (
	"context"
	"net/http"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
)

// made is the answer that tells of a new object.
type made[J any] struct {
	Location string `header:"Location"`
	ETag     string `header:"ETag"`
	Body     J
}

// create registers an operation that makes an object of the kind.
func create[T, J, In any](
	k kind[T, J], o op, store func(context.Context, accounts.User, *In) (id int64, _ error),
) {
	add(k.api, o.answering(http.StatusCreated), func(
		ctx context.Context, by accounts.User, in *In,
	) (*made[J], error) {
		id, err := store(ctx, by, in)
		if err != nil {
			return nil, err
		}
		out, err := k.answer(ctx, id)
		if err != nil {
			return nil, err
		}
		return &made[J]{k.address(id), out.ETag, out.Body}, nil
	})
}

// writable registers the making and the editing of objects, where one desk function
// does both. It gets the zero T for a new one.
func (k kind[T, J]) writable(
	needs accounts.Permission, save func(context.Context, accounts.User, T, J) (int64, error),
) {
	create(k, on("POST "+k.path, needs, "Add "+k.name), func(
		ctx context.Context, by accounts.User, in *posted[J],
	) (int64, error) {
		return save(ctx, by, *new(T), in.Body)
	})
	k.editable(needs, func(ctx context.Context, by accounts.User, old T, in J) error {
		return postgres.Done(save(ctx, by, old, in))
	})
}

func (k kind[T, J]) editable(
	needs accounts.Permission, save func(context.Context, accounts.User, T, J) error,
) {
	edit(k, k.at("PATCH", needs, "Change "+k.name), k.show, save)
}

// edit registers a change whose body is laid over what base gives.
func edit[T, J, B any](
	k kind[T, J], o op, base func(context.Context, T) (B, error),
	save func(context.Context, accounts.User, T, B) error,
) {
	add(k.api, o, func(ctx context.Context, by accounts.User, in *patchOf[B]) (*tagged[J], error) {
		old, err := k.find(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		body, err := base(ctx, old)
		if err == nil {
			body, err = in.over(body, k.version(old))
		}
		if err == nil {
			err = save(ctx, by, old, body)
		}
		if err != nil {
			return nil, err
		}
		return k.answer(ctx, in.ID)
	})
}

type patchOf[B any] struct {
	One
	Patch[B]
}

// Target names an object that is to be changed.
type Target struct {
	One
	Condition
}

func (k kind[T, J]) target(ctx context.Context, in Target) (T, error) {
	found, err := k.find(ctx, in.ID)
	if err == nil && k.version != nil {
		err = in.holds(k.version(found))
	}
	return found, err
}

// change does something to an object, and answers with the object as it then is.
func (k kind[T, J]) change(ctx context.Context, in Target, do func(T) error) (*tagged[J], error) {
	found, err := k.target(ctx, in)
	if err == nil {
		err = do(found)
	}
	if err != nil {
		return nil, err
	}
	return k.answer(ctx, in.ID)
}

// step registers a change that takes no body.
func (k kind[T, J]) step(o op, do func(context.Context, accounts.User, int64) error) {
	add(k.api, o, func(ctx context.Context, by accounts.User, in *Target) (*tagged[J], error) {
		return k.change(ctx, *in, func(T) error { return do(ctx, by, in.ID) })
	})
}

type action[B any] struct {
	Target
	Body B
}

// act registers a change that takes a body.
func act[T, J, B any](k kind[T, J], o op, do func(context.Context, accounts.User, T, B) error) {
	add(k.api, o, func(ctx context.Context, by accounts.User, in *action[B]) (*tagged[J], error) {
		return k.change(ctx, in.Target, func(found T) error { return do(ctx, by, found, in.Body) })
	})
}

func (k kind[T, J]) deletable(
	needs accounts.Permission, remove func(context.Context, accounts.User, T) error,
) {
	order(k.api, k.at("DELETE", needs, "Delete "+k.name), func(
		ctx context.Context, by accounts.User, in *Target,
	) error {
		found, err := k.target(ctx, *in)
		if err != nil {
			return err
		}
		return remove(ctx, by, found)
	})
}

// dropping registers the removal of something that belongs to an object.
func (a *api) dropping(o op, remove func(context.Context, accounts.User, int64, int64) error) {
	order(a, o, func(ctx context.Context, by accounts.User, in *Part) error {
		return remove(ctx, by, in.ID, in.Part)
	})
}

// growing registers a short list that belongs to an object, and an addition to it. That answers
// with the list, in which the caller finds the new part's ID.
func growing[T, J, P, Q any](
	k kind[T, J], read, write op, load func(context.Context, int64) ([]P, error), show func(P) Q,
	grow func(context.Context, accounts.User, T, Q) error,
) {
	parts(k, read, load, show)
	ask(k.api, write, func(ctx context.Context, by accounts.User, in *action[Q]) (Page[Q], error) {
		found, err := k.target(ctx, in.Target)
		if err == nil {
			err = grow(ctx, by, found, in.Body)
		}
		if err != nil {
			return Page[Q]{}, err
		}
		all, err := load(ctx, in.ID)
		return wholeOf(all, show), err
	})
}
