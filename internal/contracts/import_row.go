package contracts

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/sheet"
	"github.com/waadmin/waadmin/internal/weburl"
)

// signedStatuses are the values of the column "status" that an import may take as signed, folded.
var signedStatuses = []string{
	"", "signed", "valid", "active", "in-force", "in force", "not-started", "expired", "replaced",
	"podepsana", "podepsano", "platna", "plati", "aktivni", "vyprsela",
}

var (
	plainNumber = regexp.MustCompile(`^(\d{1,9})\s*/\s*(\d{4})$`)
	// Spreadsheets turn "3/2024" into the first of March.
	mangledNumber = regexp.MustCompile(`^\d{4}-\d\d-01$`)
	addressBreak  = regexp.MustCompile(`[\s|]+|[,;]\s+|[,;]$`)
	joinedAddress = regexp.MustCompile(`[,;](https?://|www\.|/|[\pL\d-]+(\.[\pL\d-]+)*\.\pL{2,}(/|[,;]|$))`)
)

// readRow makes a signed contract of a row under the Columns. A problem is named after its column.
func readRow(row sheet.Row, today time.Time) (Contract, fault.Invalid) {
	own := fault.Invalid{}
	in := Terms{
		Publisher: strings.Join(strings.Fields(row.Get("publisher")), " "), Sign: true, Note: row.Get("note"),
		StartsOn: row.Get("start"), EndsOn: row.Get("end"), SignedOn: row.Get("signed_on"),
		Embargo: row.Get("embargo"), KeepOpen: own.Flag("keep_open", row.Get("keep_open")),
		Blanket: own.Flag("blanket", row.Get("blanket")),
		Licence: Licence{row.Get("licence"), row.Get("licence_version"), row.Get("licence_url")},
		Scopes:  readScopes(row.Get("url"), resources.Code[weburl.ScopeKind](row.Get("scope"))),
	}
	in.Scopes = append(in.Scopes, readExclusions(row.Get("exclude"), in.Scopes)...)
	if end, _ := calendar.Parse(in.EndsOn); end != nil && end.Before(today) && in.StartsOn+in.SignedOn == "" {
		in.StartsOn = in.EndsOn // It has ended, whenever it began.
	}
	c, problems := in.apply(Contract{state: signed, imported: true}, nil, today)
	for i, typed := range append(in.Scopes, TypedScope{}) {
		field := fmt.Sprintf("scopes[%d].url", i)
		if in.Blanket && problems[field].Code == "exclusion_outside" {
			delete(problems, field) // Its publisher's resources may not be linked yet.
		}
		problems.Rename(field, map[bool]string{true: "exclude", false: "url"}[typed.Excluded])
	}
	problems.Rename("starts_on", "start")
	problems.Rename("ends_on", "end")
	maps.Copy(problems, own)
	c.Publisher, c.Number = in.Publisher, readNumber(problems, row.Get("number"))
	if !slices.Contains(signedStatuses, postgres.SearchText(row.Get("status"))) {
		problems.Add("status", "not_signed")
	}
	return c, problems
}

func readNumber(problems fault.Invalid, cell string) string {
	maps.Copy(problems, fault.Check(struct {
		Number string `form:"number" validate:"line,max=100"`
	}{cell}))
	if mangledNumber.MatchString(cell) {
		problems.Add("number", "number_is_date")
	}
	return plainNumber.ReplaceAllString(cell, "$1/$2")
}

// readScopes takes a cell of addresses, each of which a word of scope may follow.
func readScopes(cell string, usual weburl.ScopeKind) (scopes []TypedScope) {
	for joinedAddress.MatchString(cell) {
		cell = joinedAddress.ReplaceAllString(cell, " $1")
	}
	for _, word := range addressBreak.Split(cell, -1) {
		if last := len(scopes) - 1; last >= 0 && slices.Contains(weburl.ScopeKinds(), weburl.ScopeKind(word)) {
			scopes[last].Kind = weburl.ScopeKind(word)
		} else if word != "" {
			scopes = append(scopes, TypedScope{URL: word, Kind: usual})
		}
	}
	return scopes
}

// readExclusions takes a bare path as lying on each of the covered hosts.
func readExclusions(cell string, covered []TypedScope) (exclusions []TypedScope) {
	for _, typed := range readScopes(cell, "") {
		addresses := []string{typed.URL}
		if strings.HasPrefix(typed.URL, "/") && len(covered) > 0 {
			addresses = postgres.Map(covered, func(s TypedScope) string {
				u, _ := weburl.ParseTyped(s.URL)
				return u.Origin() + typed.URL
			})
		}
		for _, address := range addresses {
			s, _ := fault.Invalid{}.Closest("", address, typed.Kind)
			exclusions = append(exclusions, TypedScope{address, cmp.Or(s.Kind, typed.Kind), true})
		}
	}
	return exclusions
}
