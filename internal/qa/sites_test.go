package qa_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/qa/findings"
)

const (
	menu  = `<nav><a href="/">Úvod</a> <a href="/#a">O nás</a> <a href="/#b">Kontakt</a></nav>`
	login = `<form><input name=u><input type=password name=p><button>OK</button></form>`
)

func healthySites() map[string]site {
	return map[string]site{
		"club": club(6), "larger": club(40), "no-articles": club(0),
		"tiny":      only("Pekárna", "<p>Otevřeno denně od šesti.</p>"),
		"picture":   only("Galerie", `<img src="/a.svg">`).and("/a.svg", dot),
		"dead-link": club(8).and("/clanek/3", 404),
		"own-redirect": club(0).and("/", http.RedirectHandler("/cs/", http.StatusFound)).
			and("/cs/", page("Spolek", orchard)),
		"own-refresh": only("", `<meta http-equiv=refresh content="0;url=/cs">`).and("/cs", page("A", orchard)),
		"frames":      only("Rámce", `<iframe src="/a"></iframe>`).and("/a", page("Spolek", orchard)),
		"pdf":         {"/": http.RedirectHandler("/a.pdf", http.StatusFound), "/a.pdf": "%PDF-1.4"},
		"some-robots": club(4).and("/robots.txt", "User-agent: *\nDisallow: /clanek/1"),
		"no-icon":     only("Spolek", `<link rel=icon href=/favicon.png>`+orchard),
		"rendered":    only("Spolek", `<div id=root>`+orchard+orchard+`</div><script>void 0</script>`),
		"noscript":    only("Spolek", `<noscript>Zapněte si JavaScript.</noscript><script></script>`+menu+orchard+orchard),
		"login-box":   only("Spolek", menu+orchard+"<h3>Přihlášení</h3>"+login),
		"banner":      only("Spolek", menu+orchard+`<div>Tento web používá cookies. <button>Přijmout vše</button></div>`),
		"on-captchas": only("Why captchas fail", menu+`<h1>Verify you are human: why captchas fail</h1><p>A captcha asks you to
			verify that you are human, and most people find that tiring. Researchers have shown that
			programs now solve the puzzles sooner than we do. This article looks at what could replace
			them, from rate limits to tokens, and at what each costs a reader with poor sight.</p>`),
		"on-404": only("Jak napsat dobrou stránku 404", menu+`<h1>Jak napsat dobrou stránku 404</h1><p>Hlášení
			„Stránka nenalezena“ potká každého. Chyba 404 ale nemusí čtenáře odradit: nabídněte mu hledání,
			odkaz na úvod a omluvu. Ukážeme pět příkladů z českých webů a řekneme, co se z nich dá převzít.</p>`),
		"on-domains": only("Domainhandel", menu+`<h1>Was eine Domain wert ist</h1><p>Wer eine Domain kaufen
			will, sollte zuerst ihre Geschichte prüfen. Geparkte Domains bringen kaum Besucher, und kurze
			Namen sind längst vergeben. Wir erklären, wie Händler rechnen und wo Anfänger zu viel zahlen.</p>`),
		"on-cookies": only("Oat cookies", menu+`<h1>Oat cookies</h1><p>We use cookies as a base for our
			cheesecake too. Cream the butter with brown sugar, stir in the oats and bake for twelve minutes.
			They keep for a week in a tin, if the children do not find it.</p><button>Print</button>`),
		"headline": only("Chyba 404: stránka nenalezena – co s tím?", menu+`<h1>Chyba 404: stránka nenalezena – co s tím?</h1>
			<p>Nejprve projděte protokol serveru. Potom nastavte trvalé přesměrování.</p>`),
		"contact": only("Kontakt", menu+`<form><textarea></textarea><p>Potvrďte, že nejste robot.</p></form>`),
		"jump":    only("", `<script>location.href="/cs/index.html"</script>`).and("/cs/index.html", page("Spolek", orchard)),
		"winery":  only("Wine estate", `<p>Wine from this domain is for sale in our cellar.</p>`),
		"german":  only("Gasthof", `<h1>Gasthof zur Linde</h1><p>Wir kochen täglich frisch. Montag ist Ruhetag.</p>`),
		"listing": only("Index of /", `<h1>Index of /</h1><a href="/a.txt">a.txt</a>`).and("/a.txt", "text"),
		"latin":   {"/": "<meta charset=windows-1250><title>Obec</title><p>V\xedt\xe1me v\xe1s v na\x9a\xed obci."},
		"grows":   club(10), "news": club(10),
	}
}

// planted is a site with one fault. One that has a past gets the fault before its second harvest.
type planted struct {
	kind      findings.Kind
	now, past site
}

func faultySites(w *web) map[string]planted {
	hangUp := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	cutOff := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "5000")
		_, _ = io.WriteString(w, page("Článek", orchard))
	})
	asPage := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, page("Nenalezeno", orchard))
	})
	challenge := page("Just a moment...", `<p>Checking your browser before accessing the site.</p>`)
	return map[string]planted{
		"silent":    {kind: findings.Unreachable, now: site{"/": hangUp}},
		"gone":      {kind: findings.SeedError, now: site{"/": 410}},
		"forbidden": {kind: findings.Forbidden, now: club(1).and("/robots.txt", "User-agent: *\nDisallow: /")},
		"moved":     {kind: findings.Moved, now: site{"/": http.RedirectHandler(w.url("club"), http.StatusMovedPermanently)}},
		"refreshed": {kind: findings.Moved, now: only("", `<meta http-equiv=refresh content="0;url=`+w.url("club")+`">`)},
		"404-cs":    {kind: "not-found", now: only("Obec", menu+"<h1>Stránka nenalezena</h1><p>Zkuste úvod.</p>")},
		"404-en":    {kind: "not-found", now: only("Oops", "<p>Sorry, the page you are looking for does not exist.</p>")},
		"404-de":    {kind: "not-found", now: only("Fehler", menu+"<h2>Seite nicht gefunden</h2>")},
		"404-soft":  {kind: "not-found", now: only("Verein", "<p>Die gewünschte Seite ist leider nicht mehr verfügbar.</p>")},
		"database":  {kind: "error-page", now: only("Error", "<h1>Error establishing a database connection</h1>")},
		"folded":    {kind: "challenge", now: only("Wait", "<h1>Making sure you're not a bot!</h1><details>"+strings.Repeat(casino, 6))},
		"stand-ins": {kind: findings.MissingImages, now: club(3).with("/foto/", asPage)},
		"parked-cs": {kind: "parked", now: only("spolek.cz", "<h1>Tato doména je na prodej</h1><p>Napište nám nabídku.</p>")},
		"parked-en": {kind: "parked", now: only("club.org", "<p>This domain may be for sale.</p><a href=/>Loans</a>")},
		"parked-de": {kind: "parked", now: only("verein.de", "<p>Diese Domain steht zum Verkauf!</p>")},
		"robot-en":  {kind: "challenge", now: site{"/": challenge}},
		"robot-cs":  {kind: "challenge", now: only("Ověření", "<p>Potvrďte prosím, že nejste robot.</p><button>Dál</button>")},
		"robot-de":  {kind: "challenge", now: only("Prüfung", "<p>Bitte bestätigen Sie, dass Sie ein Mensch sind.</p>")},
		"robot-in":  {kind: "challenge", now: club(9).with("/clanek/", challenge)},
		"login-cs":  {kind: "login-wall", now: only("Přihlášení", "<p>Pro pokračování se přihlaste.</p>"+login)},
		"login-en":  {kind: "login-wall", now: only("Members", "<p>Please log in to continue.</p>"+login)},
		"wall-cs":   {kind: "consent-wall", now: only("Souhlas", "<p>Než budete pokračovat, potřebujeme váš souhlas s cookies.</p><button>Souhlasím</button>")},
		"wall-de":   {kind: "consent-wall", now: only("Zeitung", "<p>Wir verwenden Cookies und benötigen Ihre Einwilligung.</p><button>Alle akzeptieren</button>")},
		"shell":     {kind: "shell", now: only("App", `<div id=root></div><script src=/a.js></script>`).and("/a.js", "0")},
		"no-style":  {kind: findings.MissingStyles, now: club(3).and("/style.css", 404)},
		"no-script": {kind: findings.MissingScripts, now: club(3).and("/site.js", 403)},
		"no-images": {kind: findings.MissingImages, now: club(3).with("/foto/", 404)},
		"errors":    {kind: findings.Errors, now: club(12).with("/clanek/", 404)},
		"cut-off":   {kind: findings.Truncated, now: club(3).and("/clanek/1", cutOff)},
		"too-large": {kind: findings.Limit, now: club(90)},
		"trap":      {kind: findings.Trap, now: calendar()},
		"shrunk":    {kind: findings.Documents, now: club(2), past: club(30)},
		"bloated":   {kind: findings.Bytes, now: club(2).and("/clanek/1", strings.Repeat(orchard, 900)), past: club(2)},
		"no-files":  {kind: findings.Types, now: club(20), past: withFiles(club(20))},
		"taken":     {kind: findings.Changed, now: only("Casino", casino), past: only("Spolek", orchard)},
	}
}

func withFiles(s site) site {
	for i := range 6 {
		name := fmt.Sprintf("/zpravodaj-%d.pdf", i)
		s[name], s["/"] = "%PDF-1.4", fmt.Sprintf(`%s<a href=%s>Zpravodaj</a>`, s["/"], name)
	}
	return s
}

func TestEachPlantedFaultIsFoundAndNoHealthySiteIsFlagged(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	healthy, faulty := healthySites(), faultySites(d.web)
	for name, s := range healthy {
		d.Accepted(d.put(name, s))
	}
	for name, f := range faulty {
		if f.past != nil {
			d.Accepted(d.put(name, f.past))
		}
	}
	for name, item := range d.harvest(upTo(60)) {
		assert.Empty(t, item.Findings, "the first harvest of %s", name)
	}

	d.put("grows", club(16))
	d.put("news", club(10).and("/", fmt.Sprint(club(10)["/"], casino)))
	for name, f := range faulty {
		if address := d.put(name, f.now); f.past == nil {
			d.Accepted(address)
		}
	}
	items := d.harvest(upTo(60))
	require.Len(t, items, len(healthy)+len(faulty))
	for name := range healthy {
		assert.Equal(t, findings.Pass, items[name].Verdict, "%s: %v", name, items[name].Findings)
		assert.NotZero(t, items[name].ReferenceID, name)
	}
	for name, f := range faulty {
		if kinds := items[name].Findings.Kinds(); assert.NotEmpty(t, kinds, name) {
			assert.Equal(t, f.kind, kinds[0], "%s: %v", name, items[name].Findings)
			assert.NotEqual(t, findings.Pass, items[name].Verdict, name)
		}
	}
	run, err := d.Harvests.Run(t.Context(), items["club"].RunID)
	require.NoError(t, err)
	assert.Positive(t, run.Revisits, "the unchanged sites were stored as revisits")
}
