package contracts

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
)

// known is a contract that a row may repeat, or add to.
type known struct {
	Contract
	// row is where this import made it, or 0. Stored is how the database has it, if it does.
	row    int
	stored Contract
}

// identity is the same for the rows of one contract.
func (c Contract) identity() string {
	if c.Number != "" {
		return c.Number
	}
	return "\x00" + strings.ToLower(c.Publisher) + "\x00" + c.Licence.String()
}

// place settles a row, and gives the contract that it makes or adds to. Rows
// with one number are one contract, but no import changes one from before it.
func (im *importer) place(c candidate, similar []*known) *known {
	if row := im.spoilt[c.Number]; row != 0 && len(similar) == 0 {
		c.row.Reject(fault.Field("number", "sibling_rejected", strconv.Itoa(row)))
		return nil
	}
	for _, k := range similar {
		scopes, exclusions := joinScopes(k.Scopes, c.Scopes), joinScopes(k.Exclusions, c.Exclusions)
		switch adds := len(scopes)+len(exclusions) > len(k.Scopes)+len(k.Exclusions); {
		case c.sameTerms(k.Contract) && !adds && k.row != 0:
			c.row.Duplicate(audit.Object{}, k.row)
		case c.sameTerms(k.Contract) && !adds:
			c.row.Duplicate(k.Object(), 0)
		case c.Number == "":
			continue
		case !c.sameTerms(k.Contract) || k.row == 0:
			c.row.Reject(fault.Field("number", "number_taken"))
		case len(scopes)+len(exclusions) > maxScopes:
			c.row.Reject(fault.Field("url", "too_many_scopes", maxScopes))
		default:
			k.Scopes, k.Exclusions, k.SignedOn = scopes, exclusions, cmp.Or(k.SignedOn, c.SignedOn)
			if !strings.Contains(k.Note, c.Note) {
				k.Note = strings.TrimSpace(k.Note + "\n\n" + c.Note)
			}
			return k
		}
		return nil
	}
	return &known{Contract: c.Contract, row: c.row.Number}
}

func (c candidate) sameTerms(other Contract) bool {
	day := calendar.Format
	// An export gives a replaced contract the end that its successor set.
	sameEnd := day(c.EndsOn) == day(other.EndsOn) || day(c.EndsOn) == day(other.lastDay())
	return strings.EqualFold(c.Publisher, other.Publisher) && c.Licence == other.Licence &&
		(c.undated || day(c.StartsOn) == day(other.StartsOn)) && sameEnd &&
		c.EmbargoMonths == other.EmbargoMonths && c.KeepOpen == other.KeepOpen &&
		c.OpensProfiled == other.OpensProfiled &&
		c.Blanket == other.Blanket
}
