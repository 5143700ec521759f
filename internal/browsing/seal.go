package browsing

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing/db"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// purpose keeps one profile's secrets from being passed off as another's.
func (p Profile) purpose() string { return fmt.Sprint("profile ", p.ID) }

func (d *Desk) seal(p Profile, content *crawl.Profile) ([]byte, error) {
	if p.Engine == crawl.Browsertrix {
		return d.config.Key.Seal(content.Browsertrix, p.purpose())
	}
	plain, err := json.Marshal(content.State.Bound(p.Sites))
	if err != nil {
		return nil, err
	}
	return d.config.Key.Seal(plain, p.purpose())
}

// open gives a profile's content, and that as it is stored. An Empty one has none.
func (d *Desk) open(ctx context.Context, p Profile) (_ *crawl.Profile, sealed []byte, err error) {
	content := &crawl.Profile{Sites: p.Sites}
	sealed, err = postgres.Found(db.New(d.config.Pool).SealedProfile(ctx, p.ID))
	if err != nil || sealed == nil {
		return content, nil, err
	}
	plain, err := d.config.Key.Open(sealed, p.purpose())
	if err == nil && p.Engine == crawl.Browsertrix {
		content.Browsertrix = plain
	} else if err == nil {
		err = json.Unmarshal(plain, &content.State)
		content.State = content.State.Bound(p.Sites)
	}
	return content, sealed, err
}

// store keeps what a person has given a profile, if it passes the profile's check.
func (d *Desk) store(
	ctx context.Context, by accounts.User, p Profile, content *crawl.Profile,
) error {
	switch state, detail, err := d.try(ctx, p, content); {
	case err != nil:
		return noBrowser(err)
	case state == Expired:
		return fault.Field(fault.Whole, "check_text_missing", p.CheckURL.Display(), p.CheckText)
	case state == Unreachable:
		return fault.Field(fault.Whole, "check_unreachable", p.CheckURL.Display(), detail)
	}
	sealed, err := d.seal(p, content)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		err := postgres.Changed(db.New(tx).StoreProfile(ctx, db.StoreProfileParams{
			ID: p.ID, Version: p.Version, Sealed: sealed, Now: d.config.Clock.Now(),
			SavedBy: postgres.Nullable(by.ID),
		}))
		if err != nil {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "profile.renew", p.Object(), p.Name)
	})
}

// TryKey fails unless the key opens what is stored of a profile.
func TryKey(key secret.KeyFile, profileID int64, sealed []byte) error {
	_, err := key.Open(sealed, Profile{ID: profileID}.purpose())
	return err
}
