package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/system/secret"
)

func (e *exam) key(ctx context.Context) {
	const check = "secrets key"
	key := secret.KeyFile(e.SecretsKey)
	err := e.openProfile(ctx, key)
	if err == nil {
		if err = key.Check(); errors.Is(err, fs.ErrNotExist) {
			e.ok(check, "there is none, and no known profile needs one%s", e.caveat())
			return
		}
	}
	if err != nil {
		e.fail(check, err, "Name the archive's key with --secrets-key, or copy it from a backup. "+
			"Without it, each profile must be made again.")
	} else if info, err := os.Stat(e.SecretsKey); err == nil && info.Mode()&0o007 != 0 {
		e.warn(check, "other users may read "+e.SecretsKey, "Run chmod 600 on it.")
	} else {
		e.ok(check, "%s", key)
	}
}

// openProfile tries the key on the profile that was saved last.
func (e *exam) openProfile(ctx context.Context, key secret.KeyFile) error {
	if e.pool == nil {
		return nil
	}
	const query = "SELECT id, sealed FROM profiles WHERE sealed IS NOT NULL " +
		"ORDER BY saved_at DESC LIMIT 1"
	var id int64
	var sealed []byte
	if err := e.pool.QueryRow(ctx, query).Scan(&id, &sealed); errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return browsing.TryKey(key, id, sealed)
}
