package resources

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/weburl"
)

// How many nominations the portal takes in accounts.ThrottleWindow.
const (
	proposalsFromOne = 10
	proposalsFromAll = 500
)

// Proposal is what a reader or a publisher fills in on the portal.
type Proposal struct {
	URL      string   `json:"url" form:"url"`
	Title    string   `json:"title" form:"title" validate:"line,max=300"`
	Reason   string   `json:"reason" form:"reason" validate:"text,max=2000"`
	Proposer Proposer `json:"proposer" form:"proposer" validate:"oneof=reader publisher"`
	Name     string   `json:"name" form:"name" validate:"line,max=200"`
	// Email is for telling the outcome.
	Email string `json:"email" form:"email" validate:"max=254"`
	// Trap is a field that people do not see, and programs fill.
	Trap string `json:"-" form:"subject"`
	// From is the client's address, and Lang the language of its page.
	From string `json:"-" form:"-"`
	Lang string `json:"-" form:"-"`
}

// Propose puts a nomination in the inbox, and gives the token of its page on
// the portal. One that fell into the trap is dropped, and has no token.
func (d *Desk) Propose(ctx context.Context, in Proposal) (token string, err error) {
	defer fault.Wrap(&err, "take a nomination")
	if in.Trap != "" {
		return "", nil
	}
	problems := fault.Check(in)
	seed, _ := problems.Scope("url", weburl.Tidy(in.URL), "")
	if in.Email != "" && !mail.ValidEmail(in.Email) {
		problems.Add("email", "email")
	}
	if err := problems.Err(); err != nil {
		return "", err
	}
	err = d.accounts.Throttle(ctx, "nominate", in.From, proposalsFromOne, proposalsFromAll)
	if err != nil {
		return "", err
	}
	token = rand.Text()
	return token, db.New(d.pool).InsertNomination(ctx, db.InsertNominationParams{
		TokenHash: secret.Hash(token), URL: seed.URL, Title: in.Title, Reason: in.Reason,
		Proposer: string(in.Proposer), Name: in.Name, Email: in.Email, At: d.clock.Now(),
		Lang: cmp.Or(in.Lang, "en"),
	})
}

// Proposed finds a nomination by the token that Propose gave.
func (d *Desk) Proposed(ctx context.Context, token string) (_ Nomination, err error) {
	defer fault.Wrap(&err, "find nomination")
	id, err := postgres.Found(db.New(d.pool).NominationByToken(ctx, secret.Hash(token)))
	if err != nil {
		return Nomination{}, err
	}
	return d.Nomination(ctx, id)
}

// tellNominators writes to those who proposed a resource that is now accepted or rejected.
func (d *Desk) tellNominators(ctx context.Context, tx pgx.Tx, resourceID int64) error {
	list, err := nominationsOf(ctx, tx, resourceID)
	for _, n := range list {
		if err == nil {
			err = d.tell(ctx, tx, n)
		}
	}
	return err
}

// tell writes once. The letter holds nothing that the nominator typed but the
// site's host, so the form cannot carry a stranger's text to someone's inbox.
func (d *Desk) tell(ctx context.Context, tx pgx.Tx, n Nomination) error {
	// A nomination without a language was moved in, and its sender awaits no letter from here.
	if n.Email == "" || n.Lang == "" || n.LetterID != 0 || n.Outcome() == "" {
		return nil
	}
	site, paragraphs := n.URL.Host(), []string{d.say(n.Lang, "letter.greeting")}
	paragraphs = append(paragraphs, d.say(n.Lang, "letter.nomination_"+string(n.Outcome()), site))
	if n.Answer != "" {
		paragraphs = append(paragraphs, n.Answer)
	}
	id, err := d.outbox.Queue(ctx, tx, mail.Message{
		To: mail.Address{Email: n.Email}, Subject: d.say(n.Lang, "letter.nomination_subject", site),
		Body: strings.Join(append(paragraphs, d.say(n.Lang, "letter.closing")), "\n\n"),
	})
	if err != nil {
		return err
	}
	return db.New(tx).NoteLetter(ctx, db.NoteLetterParams{ID: n.ID, LetterID: id})
}
