package contracts_test

import (
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/uploads"
)

const (
	editorPhone = "+420 555 010 203"
	newEmail    = "chief@publisher.example"
	signedAs    = "Vedoucí Redakce"
)

func (o *office) column(query string) []string {
	o.t.Helper()
	rows, _ := o.Config.Pool.Query(o.t.Context(), query)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(o.t, err)
	return values
}

// everything gives each table of the database as text, with bytes in hexadecimal.
func (o *office) everything() map[string]string {
	tables := map[string]string{}
	for _, table := range o.column(`SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
		WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`) {
		rows := o.column("SELECT to_jsonb(t)::text FROM " + table + " t ORDER BY 1")
		tables[table] = strings.Join(rows, "\n")
	}
	return tables
}

// mentions lists the tables that hold any of the values.
func (o *office) mentions(values ...string) (found []string) {
	for table, text := range o.everything() {
		for _, value := range values {
			if strings.Contains(strings.ToLower(text), strings.ToLower(value)) ||
				strings.Contains(text, hex.EncodeToString([]byte(value))) {
				found = append(found, table+": "+value)
			}
		}
	}
	return found
}

func (o *office) erase(c contracts.Contact) {
	o.t.Helper()
	require.NoError(o.t, o.Contracts.EraseContact(o.t.Context(), o.officer, c.PublisherID, c.ID))
}

// longAcquaintance leaves a contact's data in every place that the desk has for it.
func (o *office) longAcquaintance() (contracts.Contract, contracts.Contact) {
	t, ctx := o.t, o.t.Context()
	mention := "Ask " + strings.ToUpper(editorName) + " (" + editorEmail + ", " + editorPhone + ")."
	terms := draft("a.cz")
	terms.Note = mention
	c, token := o.asked(terms)
	o.remindFor(14)
	o.agree(token, func(in *contracts.Answer) { in.Name, in.Comment = signedAs, mention })
	o.letter()

	editor := o.contacts(c.PublisherID)[0]
	editor.Email, editor.Phone = newEmail, editorPhone
	require.NoError(t, o.Contracts.EditContact(ctx, o.officer, c.PublisherID, editor.ID, editor))
	o.note(c, contracts.Noting{Kind: contracts.Call, Contact: editor.ID, Text: "Called back."})
	o.note(c, contracts.Noting{Kind: contracts.Note, Text: mention + " Or " + signedAs + "."})
	details := contracts.PublisherDetails{
		Name: "Publisher", Address: "c/o " + editorName + "\nNáves 1", Note: mention, Version: 1,
	}
	require.NoError(t, o.Contracts.EditPublisher(ctx, o.officer, c.PublisherID, details))
	fix := contracts.Amending{Terms: o.reload(c).Terms(), Correction: true, Reason: mention}
	fix.Note += " Again."
	require.NoError(t, o.Contracts.Amend(ctx, o.officer, c.ID, fix))
	scan := uploads.Incoming{Name: "scan_" + editorName + ".pdf", Content: strings.NewReader("%PDF")}
	require.NoError(t, o.Contracts.Attach(ctx, o.officer, c.ID, scan))

	refused := o.Contract(draft("b.cz"))
	o.smtp.Refuse(newEmail)
	o.ask(refused, func(in *contracts.Asking) { in.To = editor.ID })
	o.deliver()
	ending := contracts.Ending{Reason: mention, Version: o.reload(refused).Version}
	require.NoError(t, o.Contracts.End(ctx, o.officer, refused.ID, ending))
	o.ask(o.Contract(draft("unsent.cz")), func(in *contracts.Asking) { in.To = editor.ID })
	return o.reload(c), editor
}

func TestAnExportHoldsAllThatIsKeptOfAContact(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, editor := o.longAcquaintance()
	_, err := o.Contracts.ExportContact(
		t.Context(), o.User(accounts.Viewer), c.PublisherID, editor.ID,
	)
	assert.ErrorIs(t, err, fault.ErrForbidden)

	data, err := o.Contracts.ExportContact(t.Context(), o.officer, c.PublisherID, editor.ID)
	require.NoError(t, err)
	assert.Equal(t, []string{editorEmail}, data.Earlier)
	assert.Len(t, data.Letters, 5)
	encoded, err := json.Marshal(data)
	require.NoError(t, err)
	for _, part := range []string{editorName, newEmail, signedAs, "192.0.2.7", "Called back."} {
		assert.Contains(t, string(encoded), part)
	}
}

func TestAnErasedContactIsInNoTableWhileTheContractStands(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, editor := o.longAcquaintance()
	personal := []string{
		editorName, editorEmail, newEmail, editorPhone, signedAs, "Jednatelka", "192.0.2.7",
	}
	for _, value := range personal {
		require.NotEmpty(t, o.mentions(value))
	}
	agreed := o.consent(c)

	o.erase(editor)
	assert.Empty(t, o.mentions(personal...))
	assert.Empty(t, o.column("SELECT name FROM mail_attachments"), "a PDF hides its text")
	assert.Empty(t, o.remindFor(14))

	after := o.reload(c)
	assert.Equal(t, "Ask […] ([…], […]). Again.", after.Note)
	after.Note, after.Version = c.Note, c.Version
	assert.Equal(t, c, after)
	kept := contracts.Consent{Agreed: true, Lang: "en", Text: agreed.Text, At: agreed.At}
	assert.Equal(t, kept, o.consent(c))
	file, err := o.Contracts.PDF(t.Context(), c, "en")
	require.NoError(t, err)
	assert.Contains(t, textOf(t, file), "By: […]")
}

func TestErasureFindsAContactInAColleaguesLetterAndConsent(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, token := o.asked(draft("a.cz"), func(in *contracts.Asking) {
		in.ContactName, in.Email = "Office", "office@publisher.example"
		in.Body += "\nPlease pass this to " + editorName + "."
	})
	o.agree(token)
	editor := contracts.Contact{Name: editorName}
	require.NoError(t, o.Contracts.AddContact(t.Context(), o.officer, c.PublisherID, editor))

	o.erase(o.contacts(c.PublisherID)[1])
	assert.Empty(t, o.mentions(editorName, "Jednatelka"))
	assert.Empty(t, o.column("SELECT name FROM mail_attachments"))
	assert.Equal(t, "office@publisher.example", o.consent(c).Who())
	assert.Len(t, o.contacts(c.PublisherID), 1)
}

func TestErasureTakesTheDoubleThatAMergeLeft(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	kept, _ := o.asked(draft("a.cz"))
	terms := draft("b.cz")
	terms.Publisher = "Double"
	gone, token := o.asked(terms)
	o.agree(token)
	require.NoError(t,
		o.Contracts.MergePublishers(t.Context(), o.officer, gone.PublisherID, kept.PublisherID))

	o.erase(o.contacts(kept.PublisherID)[0])
	assert.Empty(t, o.mentions(editorName, editorEmail))
	assert.Empty(t, o.remindFor(14))
}

func TestAShortSignatureIsNotCutFromEveryNote(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	terms := draft("a.cz")
	terms.Note = "Send a copy."
	c, token := o.asked(terms)
	o.agree(token, func(in *contracts.Answer) { in.Name = "a" })
	o.erase(o.contacts(c.PublisherID)[0])
	assert.Equal(t, terms.Note, o.reload(c).Note)
	assert.Empty(t, o.consent(c).Who())
}
