package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
)

// setting is something of which the archive has one: T to its desk, and J in JSON.
type setting[T, J any] struct {
	name        string
	read, write accounts.Permission
	load        func(context.Context) (T, error)
	show        func(T) (_ J, version int64)
	save        func(ctx context.Context, by accounts.User, in J, version int64) error
}

func (s setting[T, J]) addTo(a *api, what string) {
	add(a, on("GET /settings/"+s.name, s.read, "Read "+what), s.answer)
	add(a, on("PATCH /settings/"+s.name, s.write, "Change "+what), s.edit)
}

func (s setting[T, J]) answer(ctx context.Context, _ accounts.User, _ *none) (*tagged[J], error) {
	stored, err := s.load(ctx)
	body, version := s.show(stored)
	return &tagged[J]{etag(version), body}, err
}

func (s setting[T, J]) edit(
	ctx context.Context, by accounts.User, in *Patch[J],
) (*tagged[J], error) {
	stored, err := s.load(ctx)
	if err != nil {
		return nil, err
	}
	body, version := s.show(stored)
	if body, err = in.over(body, version); err == nil {
		err = s.save(ctx, by, body, version)
	}
	if err != nil {
		return nil, err
	}
	return s.answer(ctx, by, nil)
}
