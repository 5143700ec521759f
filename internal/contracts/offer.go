package contracts

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Offer is what a link in a letter leads to.
type Offer struct {
	// Contract has the scopes that the publisher's Answer leaves.
	Contract Contract
	// Scopes are those that the library asked for.
	Scopes   []weburl.Scope
	Document Document
	// Consent is zero until the publisher has answered here.
	Consent Consent

	request db.Request
}

// Digest tells the Document from any other.
func (o Offer) Digest() string { return hex.EncodeToString(secret.Hash(o.Document.String())) }

// Answer is what a publisher fills in.
type Answer struct {
	// Scopes has a row for each of the Offer's.
	Scopes []Narrowing `form:"scopes"`
	// Exclusions are addresses, one on each line.
	Exclusions string `form:"exclusions" validate:"text,max=20000"`
	Name       string `form:"name" validate:"required,line,max=200"`
	Position   string `form:"position" validate:"line,max=200"`
	Entitled   bool   `form:"entitled"`
	Decline    bool   `form:"decline"`
	Comment    string `form:"comment" validate:"text,max=5000"`
	// Read is the Digest of the text that the page showed.
	Read string `form:"read"`
	// From is the client's address, and Lang the language of its page.
	From string `form:"-"`
	Lang string `form:"-"`
}

// Narrowing keeps a scope, a part of it, or nothing of it.
type Narrowing struct {
	Keep bool   `form:"keep"`
	URL  string `form:"url"`
}

// Answer gives the form that agrees to everything.
func (o Offer) Answer() Answer {
	return Answer{Scopes: postgres.Map(o.Scopes, func(s weburl.Scope) Narrowing {
		return Narrowing{Keep: true, URL: s.URL.String()}
	})}
}

// narrow never widens: each scope that it leaves lies inside the one offered.
func (in Answer) narrow(c Contract, offered []weburl.Scope) (Contract, fault.Invalid) {
	problems := fault.Invalid{}
	var kept []weburl.Scope
	for i, row := range in.Scopes[:min(len(in.Scopes), len(offered))] {
		field, s := fmt.Sprintf("scopes[%d].url", i), offered[i]
		if !row.Keep {
			continue
		}
		// The key does not tell a domain from its "www" host, which is a part of it.
		u, _ := weburl.ParseTyped(row.URL)
		if u.Key() != s.URL.Key() || s.Kind == weburl.Domain && u.Origin() != s.URL.Origin() {
			var ok bool
			if s, ok = problems.Closest(field, row.URL, ""); !ok {
				continue
			}
		}
		// Another spelling of an excluded address would shed the exclusion.
		respelled := s != offered[i] && c.Excludes(s.URL) && !anyCovers(c.Exclusions, s.URL)
		if respelled || !offered[i].Contains(s) {
			problems.Add(field, "not_a_part", offered[i].String())
		}
		kept = append(kept, s)
	}
	if len(kept)+len(problems) == 0 {
		problems.Add(fault.Whole, "nothing_left")
	}
	if !slices.Equal(kept, offered) {
		c.Scopes, c.Blanket = kept, false
	}
	addresses := strings.Fields(in.Exclusions)
	if len(addresses)+len(c.Scopes)+len(c.Exclusions) > maxScopes {
		problems.Add("exclusions", "too_many_addresses", maxScopes)
		return c, problems
	}
	c.Exclusions = slices.DeleteFunc(slices.Clone(c.Exclusions), func(s weburl.Scope) bool {
		return !c.Blanket && !overlaps(s, kept)
	})
	for _, address := range addresses {
		if strings.HasPrefix(address, "/") && len(kept) == 1 {
			address = kept[0].URL.Origin() + address
		}
		s, ok := problems.Closest("exclusions", address, "")
		if ok && !overlaps(s, kept) {
			problems.Add("exclusions", "excluded_outside", address)
		}
		c.Exclusions = joinScopes(c.Exclusions, []weburl.Scope{s})
	}
	return c, problems
}

// Offer reads what a link leads to, and changes nothing. With an answer, the
// text is that of the narrowed terms. A link that has ended is not found.
func (d *Desk) Offer(ctx context.Context, token, lang string, in *Answer) (_ Offer, err error) {
	defer fault.Wrap(&err, "open a link to a contract")
	r, err := d.requestByLink(ctx, d.pool, token)
	if err != nil {
		return Offer{}, err
	}
	c, err := d.Contract(ctx, r.ContractID)
	if err != nil {
		return Offer{}, err
	}
	return d.offer(ctx, d.pool, r, c, lang, in)
}

func (d *Desk) requestByLink(ctx context.Context, tx db.DBTX, token string) (db.Request, error) {
	params := db.RequestByLinkParams{TokenHash: secret.Hash(token), Today: d.clock.Today()}
	return postgres.Found(db.New(tx).RequestByLink(ctx, params))
}

func (d *Desk) offer(
	ctx context.Context, tx db.DBTX, r db.Request, c Contract, lang string, in *Answer,
) (o Offer, err error) {
	o = Offer{Contract: c, request: r}
	if !c.Status.Open() {
		o.Consent, err = loadConsent(ctx, tx, c.ID)
		o.Document = documentOf(o.Consent.Text)
		return o, err
	}
	if !c.CanBeAsked() || c.lapsed(d.clock.Today()) {
		return o, fault.ErrNotFound
	}
	if o.Scopes, err = reach(ctx, tx, c); err != nil {
		return o, err
	}
	if in != nil && !in.Decline {
		if narrowed, problems := in.narrow(c, o.Scopes); len(problems) == 0 {
			o.Contract = narrowed
		}
	}
	w, err := d.wording(ctx, tx, o.Contract, lang)
	if err == nil {
		o.Document, err = d.document(ctx, tx, w)
	}
	return o, err
}
