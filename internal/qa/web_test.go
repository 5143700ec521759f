package qa_test

import (
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
)

// site maps paths to replies: a body, a status or a handler.
type site map[string]any

// web is many sites on one server, each under a name of its own.
type web struct {
	mu    sync.Mutex
	sites map[string]site
	root  string
}

func newWeb(t *testing.T) *web {
	w := &web{sites: map[string]site{}}
	w.root = apptest.Website(t, w)
	return w
}

func (w *web) url(name string) string {
	return strings.Replace(w.root, "127.0.0.1", name+".localhost", 1)
}

func (w *web) put(name string, s site) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sites[name] = s
	return w.url(name)
}

func (w *web) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	name, _, _ := strings.Cut(r.Host, ".")
	w.mu.Lock()
	reply := w.sites[name][r.URL.Path]
	w.mu.Unlock()
	switch reply := reply.(type) {
	case string:
		byEnding := mime.TypeByExtension(path.Ext(r.URL.Path))
		out.Header().Set("Content-Type", cmp.Or(byEnding, "text/html"))
		_, _ = io.WriteString(out, reply)
	case int:
		out.WriteHeader(reply)
	case http.Handler:
		reply.ServeHTTP(out, r)
	default:
		http.NotFound(out, r)
	}
}

func page(title, body string) string {
	return "<!doctype html><meta charset=utf-8><title>" + title + "</title><body>" + body
}

const (
	orchard = `<h1>Ovocnářský spolek</h1><p>Pěstujeme staré odrůdy jabloní a hrušní na stráni nad
		řekou. Každé jaro pořádáme kurz roubování, na podzim moštujeme a sušíme křížaly.
		Přijďte nám pomoci se sklizní, žebříky půjčíme.</p>`
	casino = `<h1>Best online bonuses</h1><p>Spin the reels tonight and claim generous welcome
		rewards. Thousands of players enjoy poker, roulette and blackjack with instant payouts.</p>`
	dot = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle r="50"/></svg>`
)

// club is a healthy site with a style, a script, three pictures and so many articles.
func club(articles int) site {
	s := site{"/style.css": "h1{color:teal}", "/site.js": "document.title += ''"}
	body := `<link rel=stylesheet href=/style.css><script src=/site.js></script>` + orchard
	for i := range 3 {
		s[fmt.Sprintf("/foto/%d.svg", i)] = dot
		body += fmt.Sprintf(`<img src="/foto/%d.svg">`, i)
	}
	for i := range articles {
		s[fmt.Sprint("/clanek/", i)] = page(fmt.Sprint("Článek ", i), strings.Repeat(orchard, 1+i%7))
		body += fmt.Sprintf(`<a href="/clanek/%d">Článek %d</a> `, i, i)
	}
	s["/"] = page("Ovocnářský spolek", body)
	return s
}

// with changes the replies whose paths begin in a certain way.
func (s site) with(prefix string, reply any) site {
	for name := range s {
		if strings.HasPrefix(name, prefix) {
			s[name] = reply
		}
	}
	return s
}

func (s site) and(name string, reply any) site {
	s[name] = reply
	return s
}

func only(title, body string) site { return site{"/": page(title, body)} }

// calendar has a next page for ever.
func calendar() site {
	return only("Akce", orchard+`<a href="/akce?strana=1">Akce</a>`).and("/akce",
		http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			n, _ := strconv.Atoi(r.URL.Query().Get("strana"))
			body := "<p>V tomto týdnu se nic nekoná.</p>"
			for i := range 3 {
				body += fmt.Sprintf(`<a href="/akce?strana=%d">Dál</a>`, 3*n+i-1)
			}
			_, _ = io.WriteString(w, page("Akce", body))
		}))
}

// desk is a program whose workers run, with sites to harvest.
type desk struct {
	*apptest.Env
	*web
	t       *testing.T
	curator accounts.User
}

func newDesk(t *testing.T, changes ...func(*app.Config)) desk {
	e := apptest.New(t, changes...)
	e.StartWorkers()
	return desk{e, newWeb(t), t, e.User(accounts.Curator)}
}

// harvest takes every resource, and gives the results by their sites' names.
func (d desk) harvest(in harvests.Definition) map[string]qa.Item {
	d.t.Helper()
	run := d.AwaitRun(d.Start(in).ID, harvests.Run.Over)
	require.NoError(d.t, d.Quality.CheckRun(d.t.Context(), run.ID))
	items := map[string]qa.Item{}
	require.NoError(d.t, d.Quality.EachItem(d.t.Context(), d.Admin, run.ID, func(i qa.Item) error {
		name, _, _ := strings.Cut(i.Seed.Host(), ".")
		items[name] = i
		return nil
	}))
	return items
}

// first adds one site, and harvests it.
func (d desk) first(s site, in harvests.Definition) qa.Item {
	d.t.Helper()
	d.Accepted(d.put("spolek", s))
	return d.harvest(in)["spolek"]
}

func (d desk) next() qa.Item { return d.harvest(apptest.Definition())["spolek"] }

func (d desk) item(id int64) qa.Item {
	d.t.Helper()
	item, err := d.Quality.Item(d.t.Context(), id)
	require.NoError(d.t, err)
	return item
}

func (d desk) list(f qa.Filter) []int64 {
	d.t.Helper()
	page, err := d.Quality.List(d.t.Context(), d.curator, f, 0)
	require.NoError(d.t, err)
	return postgres.Map(page.Items, func(i qa.Item) int64 { return i.ID })
}

func (d desk) record(id int64, in qa.Judgement) {
	d.t.Helper()
	require.NoError(d.t, d.Quality.Record(d.t.Context(), d.curator, id, in))
}

func upTo(documents int) harvests.Definition {
	in := apptest.Definition()
	in.MaxDocuments = strconv.Itoa(documents)
	return in
}
