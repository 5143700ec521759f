package contracts

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// signedStatuses are the values of the column "status" that an import may take as signed, folded.
var signedStatuses = []string{
	"", "signed", "valid", "active", "in-force", "in force", "not-started",
	"podepsana", "podepsano", "platna", "plati", "aktivni",
}

// endedStatuses are those that need a last day in the past.
var endedStatuses = []string{"expired", "replaced", "vyprsela", "nahrazena"}

var (
	plainNumber = regexp.MustCompile(`^(\d{1,9})\s*/\s*(\d{4})$`)
	// Spreadsheets turn "3/2024" into the first of March.
	mangledNumber = regexp.MustCompile(`^\d{4}-\d\d-01$`)
	addressBreak  = regexp.MustCompile(`[\s|]+|[,;]\s+|[,;]$`)
	// A comma without a space may also be a part of an address.
	joinedAddress = regexp.MustCompile(`^(?:https?://|www\.|/|((?:[\pL\d-]+\.)+\pL{2,})(?:[/,;]|$))`)
)

// readRow makes a signed contract of a row under the Columns. A problem is named after its column.
func readRow(row sheet.Row, today time.Time) (Contract, fault.Invalid) {
	own := fault.Invalid{}
	in := Terms{
		Publisher: strings.Join(strings.Fields(row.Get("publisher")), " "), Sign: true,
		Note:     row.Get("note"),
		StartsOn: row.Get("start"), EndsOn: row.Get("end"), SignedOn: row.Get("signed_on"),
		Embargo: row.Get("embargo"), KeepOpen: own.Flag("keep_open", row.Get("keep_open")),
		OpensProfiled: own.Flag("opens_profiled", row.Get("opens_profiled")),
		Blanket:       own.Flag("blanket", row.Get("blanket")),
		Licence:       Licence{row.Get("licence"), row.Get("licence_version"), row.Get("licence_url")},
		Scopes:        readScopes(row.Get("url"), resources.Code[weburl.ScopeKind](row.Get("scope"))),
	}
	in.Scopes = append(in.Scopes, readExclusions(row.Get("exclude"), in.Scopes)...)
	end, _ := calendar.Parse(in.EndsOn)
	if end != nil && end.Before(today) && in.StartsOn+in.SignedOn == "" {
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
	checkStatus(problems, row, c.lapsed(today))
	return c, problems
}

// checkStatus rejects a row that would be in force though its status says that it is not.
func checkStatus(problems fault.Invalid, row sheet.Row, lapsed bool) {
	switch status := postgres.SearchText(row.Get("status")); {
	case slices.Contains(endedStatuses, status):
		if !lapsed {
			problems.Add("end", "status_without_end")
		}
	case !slices.Contains(signedStatuses, status):
		problems.Add("status", "not_signed")
	case status == "not-started" && row.Get("start") == "":
		problems.Add("start", "required")
	}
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
	for _, word := range addressBreak.Split(spaceAddresses(cell), -1) {
		last := len(scopes) - 1
		if last >= 0 && slices.Contains(weburl.ScopeKinds(), weburl.ScopeKind(word)) {
			scopes[last].Kind = weburl.ScopeKind(word)
		} else if word != "" {
			scopes = append(scopes, TypedScope{URL: word, Kind: usual})
		}
	}
	return scopes
}

// spaceAddresses makes a space of each comma or semicolon that an address follows.
func spaceAddresses(cell string) string {
	spaced := []byte(cell)
	for i, b := range spaced {
		if b != ',' && b != ';' {
			continue
		}
		if next := joinedAddress.FindStringSubmatch(cell[i+1:]); next != nil && !isFileName(next[1]) {
			spaced[i] = ' '
		}
	}
	return string(spaced)
}

// isFileName tells "b.pdf" from "b.cz".
func isFileName(name string) bool {
	_, known := publicsuffix.PublicSuffix(strings.ToLower(path.Ext(name)))
	return name != "" && !known
}

// cellAddress escapes what readScopes could take for the end of an address.
func cellAddress(u weburl.URL) string {
	return strings.NewReplacer(",", "%2C", ";", "%3B", "|", "%7C").Replace(u.String())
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
