package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/web"
)

const (
	userCount = 20
	// usersPause is the mean. Each pause is drawn between none and twice as long.
	usersPause = time.Second
)

// visit is the pages, and the people who go over them.
type visit struct {
	addresses map[string]string
	pages     []page
	// omitted names each route that is not visited, with the reason.
	omitted []string
	users   []user
	writer  writer
}

// user is a member of staff, or without a session a reader.
type user struct {
	accounts.User
	session string
	client  *http.Client
}

func newVisit(
	ctx context.Context, a *app.App, pool *pgxpool.Pool, only *regexp.Regexp,
) (v *visit, err error) {
	v = &visit{addresses: map[string]string{
		staffSite: freeAddress(ctx), portalSite: freeAddress(ctx),
	}}
	if v.pages, v.omitted, err = findPages(ctx, a, pool); err != nil {
		return nil, err
	}
	v.writer = writer{App: a, catalogued: v.pages[0].values["{catalogued}"]}
	v.pages = slices.DeleteFunc(v.pages, func(p page) bool { return !only.MatchString(p.template) })
	for i := range int64(userCount) {
		// Each comes from an address of its own, as the limits of rate expect.
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(10+i))}}
		u := user{client: &http.Client{
			Transport:     &http.Transport{DialContext: dialer.DialContext},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}}
		if err := u.signIn(ctx, a, pool, i+1); err != nil {
			return nil, err
		}
		v.users = append(v.users, u)
	}
	v.writer.by = v.users[0].User
	return v, nil
}

// signIn leaves a reader where there is no user with that ID.
func (u *user) signIn(ctx context.Context, a *app.App, pool *pgxpool.Pool, id int64) error {
	session := rand.Text()
	added, err := pool.Exec(ctx, `INSERT INTO sessions (token_hash, user_id, expires_at)
		SELECT $1, id, now() + interval '1 day' FROM users WHERE id = $2`, secret.Hash(session), id)
	if added.RowsAffected() > 0 {
		u.session = session
		u.User, err = a.Accounts.SessionUser(ctx, accounts.Session(session))
	}
	return err
}

func (u user) visits(p page) bool {
	return (p.site == portalSite) == (u.session == "") && (p.needs == web.Anyone || u.Can(p.needs))
}

// timing is how long the page with that index took, to its last byte.
type timing struct {
	page int
	took time.Duration
}

// browse has each user ask next for a page of theirs that has been asked for least.
func (v *visit) browse(
	ctx context.Context, users int, pause, span time.Duration,
) (timings []timing, _ error) {
	var mutex sync.Mutex
	asked, end := make([]int, len(v.pages)), time.Now().Add(span)
	group, ctx := errgroup.WithContext(ctx)
	writing, stop := context.WithDeadline(ctx, end)
	defer stop()
	group.Go(func() error { return v.writer.keepWriting(writing) })
	for n := range users {
		// The first is the administrator, and the last a reader.
		u, random := v.users[n*(userCount-1)/(users-1)], mathrand.New(mathrand.NewPCG(uint64(n), 4))
		group.Go(func() error {
			for {
				time.Sleep(time.Duration(2 * random.Float64() * float64(pause)))
				mutex.Lock()
				next, turn := v.leastAsked(u, asked, random)
				mutex.Unlock()
				if next < 0 || time.Now().After(end) {
					return nil
				}
				took, err := v.fetch(ctx, u, v.pages[next], turn)
				if err != nil {
					return err
				}
				mutex.Lock()
				timings = append(timings, timing{next, took})
				mutex.Unlock()
			}
		})
	}
	err := group.Wait()
	return timings, err
}

func (v *visit) leastAsked(u user, asked []int, random *mathrand.Rand) (next, turn int) {
	next = -1
	for _, i := range random.Perm(len(v.pages)) {
		if u.visits(v.pages[i]) && (next < 0 || asked[i] < asked[next]) {
			next = i
		}
	}
	if next >= 0 {
		asked[next]++
		turn = asked[next]
	}
	return next, turn
}

func (v *visit) fetch(ctx context.Context, u user, p page, turn int) (time.Duration, error) {
	address := "http://" + v.addresses[p.site] + p.address(turn)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Accept-Language", "cs")
	request.Header.Set("Cookie", "waadmin_session="+u.session)
	start := time.Now()
	reply, err := u.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer reply.Body.Close()
	_, err = io.Copy(io.Discard, reply.Body)
	to := reply.Header.Get("Location")
	if reply.StatusCode >= 400 || strings.HasPrefix(to, "/sign-in") {
		return 0, fmt.Errorf("%s answers %q with %s %s", address, u.Name, reply.Status, to)
	}
	return time.Since(start), err
}
