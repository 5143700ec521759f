package dublincore

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/format/metadata"
)

// State says whether readers see a record.
type State string

// The states.
const (
	Draft     State = "draft"
	Published State = "published"
	// Withdrawn is for a record that was published once.
	Withdrawn State = "withdrawn"
)

// States lists them all.
func States() []State { return []State{Draft, Published, Withdrawn} }

// Next lists the states in which a record can be saved.
func (s State) Next() []State {
	if s == Published || s == Withdrawn {
		return []State{Published, Withdrawn}
	}
	return []State{Draft, Published}
}

// toward gives the state for a wish. What was once published is never a draft again.
func (s State) toward(wish State) State {
	next := s.Next()
	if slices.Contains(next, wish) {
		return wish
	}
	return slices.DeleteFunc(next, func(n State) bool { return n == Published })[0]
}

// Content is what a cataloguer says of a resource or a collection.
type Content struct {
	// Statements of the element Subject are free keywords.
	metadata.Statements
	Subjects []Subject
}

// Record describes a resource or a collection. One that was never saved has no ID or state.
type Record struct {
	ID int64
	// Of is the resource or the collection.
	Of    audit.Object
	State State
	Content
	CreatedAt, ChangedAt time.Time
	Version              int64

	dismissed []string
}

// Name is such as "resource/12".
func (r Record) Name() string { return nameOf(r.Of) }

func nameOf(o audit.Object) string { return string(o.Kind) + "/" + strconv.FormatInt(o.ID, 10) }

// ObjectNamed undoes Name.
func ObjectNamed(name string) audit.Object {
	kind, number, _ := strings.Cut(name, "/")
	id, _ := strconv.ParseInt(number, 10, 64)
	return audit.Object{Kind: audit.Kind(kind), ID: id}
}

// OfCollection tells a collection's record from a resource's.
func (r Record) OfCollection() bool { return r.Of.Kind == audit.Collection }

// Object names the record in the history. It goes by the ID of what it describes.
func (r Record) Object() audit.Object {
	if r.OfCollection() {
		return audit.Object{Kind: audit.CollectionRecord, ID: r.Of.ID}
	}
	return audit.Object{Kind: audit.Record, ID: r.Of.ID}
}

// Title is the first title in that language, or else the first.
func (c Content) Title(lang string) metadata.Statement { return c.Best(metadata.Title, lang) }

// Summary is a description or an abstract, in that language if there is one.
func (c Content) Summary(lang string) metadata.Statement {
	description, abstract := c.Best(metadata.Description, lang), c.Best(metadata.Abstract, lang)
	if description.Lang != lang && abstract.Lang == lang {
		return abstract
	}
	return cmp.Or(description, abstract)
}

// Missing lists what a complete record has and this one lacks.
func (c Content) Missing() (missing []metadata.Element) {
	for _, either := range [][]metadata.Element{
		{metadata.Title},
		{metadata.Description, metadata.Abstract},
		{metadata.Subject},
		{metadata.Publisher, metadata.Creator},
		{metadata.Issued, metadata.Date},
		{metadata.Language},
		{metadata.Type},
	} {
		if !slices.ContainsFunc(either, c.has) {
			missing = append(missing, either[0])
		}
	}
	return missing
}

func (c Content) has(e metadata.Element) bool {
	return e == metadata.Subject && len(c.Subjects) > 0 ||
		slices.ContainsFunc(c.Statements, func(s metadata.Statement) bool { return s.Element == e })
}

// says reports whether the text stands under the statement's element, or under one of its kin.
func (c Content) says(s metadata.Statement) bool {
	return slices.ContainsFunc(c.Statements, func(own metadata.Statement) bool {
		return own.Element.Simple() == s.Element.Simple() && strings.EqualFold(own.Text, s.Text)
	})
}

// joinedBy adds what the content does not have yet.
func (c Content) joinedBy(more Content) Content {
	c.Statements, c.Subjects = slices.Clone(c.Statements), slices.Clone(c.Subjects)
	for _, s := range more.Statements {
		if !slices.Contains(c.Statements, s) {
			c.Statements = append(c.Statements, s)
		}
	}
	for _, s := range more.Subjects {
		if !slices.ContainsFunc(c.Subjects, s.is) {
			c.Subjects = append(c.Subjects, s)
		}
	}
	return c
}

func (r Record) fields() audit.Fields {
	return append(audit.Fields{{"record_state", string(r.State)}}, r.Content.fields()...)
}

func (c Content) fields() (fields audit.Fields) {
	for _, group := range c.Groups() {
		fields = append(fields, [2]string{group.Field, strings.Join(group.Values, "\n")})
	}
	return fields
}
