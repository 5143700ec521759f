package desk

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/texts"
)

// The texts of these fields' values are in a section named after the field.
var enumerations = []string{
	"active", "role", "selection", "scope", "score", "contract_state", "record_state",
	"kind", "all_accepted", "robots", "verdict", "proposer", "urgent", "blanket", "keep_open",
	"template_kind", "source", "every", "engine", "without",
	"flaw", "remedy", "problem_kind", "problem_state",
}

// The values of these fields are codes, whose texts are in the section that is named.
var vocabularies = map[string]string{"dc_type": "dcmi_type", "dc_accrualPeriodicity": "frequency"}

// These fields have a value only while they are turned on.
var flags = []string{
	"same_server", "conditional", "only_contracted", "new_secret", "block_adverts", "opens_profiled",
}

// ValueText writes a stored value for people. Each of its lines is one item.
func ValueText(ctx context.Context, field, value string) string {
	items := strings.Split(value, "\n")
	for i, item := range items {
		if item != "" {
			items[i] = itemText(ctx, field, item)
		}
	}
	return strings.Join(items, "; ")
}

func itemText(ctx context.Context, field, item string) string {
	switch {
	case slices.Contains(enumerations, field):
		return texts.Of(ctx, field, item)
	case vocabularies[field] != "":
		return texts.OrCode(ctx, vocabularies[field], item)
	case slices.Contains(flags, field):
		return texts.T(ctx, "history.yes")
	case field == "other_seeds":
		return seedText(ctx, item)
	case field == "language", field == "dc_language", strings.HasSuffix(field, "_lang"):
		return texts.In(ctx).Language(item)
	case strings.HasSuffix(field, "_on"), strings.HasSuffix(field, "until"), field == "captured_from":
		if date, err := time.Parse(time.DateOnly, item); err == nil {
			return texts.In(ctx).Date(date)
		}
	}
	return item
}

func seedText(ctx context.Context, line string) string {
	for _, s := range resources.ReadSeedLines(line) {
		if s.Scope != "" {
			from, _ := calendar.Parse(s.From)
			until, _ := calendar.Parse(s.Until)
			about := texts.Of(ctx, "scope", s.Scope) + " " + Period(ctx, from, until)
			line = s.URL + " (" + strings.TrimSpace(about) + ")"
		}
	}
	return line
}
