package archive

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// similarKeys is how many queries of one path are compared.
const similarKeys = 2000

var staticPage = regexp.MustCompile(`^[^?]*\.html?\?`)

// IsAnswer reports whether the capture answers a POST or a PUT, whose body is in its key.
func (c Capture) IsAnswer() bool { return strings.Contains(c.Key, weburl.MethodParameter) }

// Similar finds the capture that is nearest to at among those whose key is the given
// one, or else differs only in parameters that defeat caches. It is for an address
// that has no capture of its own, and for a POST, whose key names its body.
func (a *Archive) Similar(ctx context.Context, key string, at time.Time) (_ Capture, err error) {
	defer fault.Wrap(&err, "find a capture like %.200s", key)
	search := db.CapturesAroundParams{
		URLKey: storedKey(key), At: cmp.Or(at, endOfTime()), Latest: endOfTime(), RevisitsToo: true,
	}
	if found, err := a.nearest(ctx, search); !errors.Is(err, fault.ErrNotFound) {
		return found, err
	}
	wanted, within := weburl.SteadyKey(key), weburl.SimilarKeys(key)
	keys, err := db.New(a.pool).KeysOfRange(ctx, db.KeysOfRangeParams{
		First: within.Start, Before: within.End, AtMost: similarKeys,
	})
	if err != nil {
		return Capture{}, err
	}
	// A static page's query is for its scripts, unless some capture says otherwise.
	if path, _, _ := strings.Cut(key, "?"); len(keys) == 0 && staticPage.MatchString(key) &&
		!strings.Contains(key, weburl.MethodParameter) && within.Start == path+"?" {
		wanted = path
	}
	keys = slices.DeleteFunc(keys, func(other string) bool {
		return weburl.SteadyKey(other) != wanted
	})
	search.URLKey, err = postgres.Found(db.New(a.pool).NearestKey(ctx, db.NearestKeyParams{
		URLKeys: append(keys, storedKey(wanted)), At: search.At,
	}))
	if err != nil {
		return Capture{}, err
	}
	return a.nearest(ctx, search)
}
