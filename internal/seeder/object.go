package seeder

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
)

// object is a row of Seeder's. A field that is missing, null or of another type reads as empty.
type object struct {
	row   int
	model string
	// pk is 0 for one that goes by a natural key.
	pk     int64
	fields map[string]json.RawMessage
}

func (o object) key() string { return strconv.FormatInt(o.pk, 10) }

// raw gives a string's content, or a number's digits.
func (o object) raw(name string) string { return scalar(o.fields[name]) }

func scalar(raw json.RawMessage) (text string) {
	if len(raw) > 0 && json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

func (o object) line(name string) string { return line(o.raw(name)) }

func (o object) text(name string) string { return text(o.raw(name)) }

// czech reads a translated field, whose plain name is in the language of the dump's maker.
func (o object) czech(name string) string { return cmp.Or(o.text(name+"_cs"), o.text(name)) }

func (o object) flag(name string) bool {
	on, _ := strconv.ParseBool(o.raw(name))
	return on
}

// unlessOff reads a flag that Django sets where it is missing.
func (o object) unlessOff(name string) bool { return o.fields[name] == nil || o.flag(name) }

func (o object) active() bool { return o.unlessOff("active") }

func (o object) ref(name string) int64 { return number(o.fields[name]) }

func number(raw json.RawMessage) int64 {
	n, _ := strconv.ParseInt(strings.TrimSuffix(scalar(raw), ".0"), 10, 64)
	return n
}

func (o object) list(name string) (items []json.RawMessage) {
	if json.Unmarshal(o.fields[name], &items) != nil {
		return nil
	}
	return items
}

func (o object) refs(name string) []int64 { return postgres.Map(o.list(name), number) }

// naturalRef is a reference by number, or by the names that --natural-foreign writes.
func naturalRef(raw json.RawMessage) string {
	var names []string
	if json.Unmarshal(raw, &names) == nil && len(names) > 0 {
		return naturalKey(names...)
	}
	return strconv.FormatInt(number(raw), 10)
}

func naturalKey(names ...string) string { return "@" + strings.Join(names, ".") }

func (o object) day(name string) *time.Time {
	day, _ := calendar.Parse(o.raw(name))
	return day
}

// time is zero where the field has none. Seeder's zone is UTC.
func (o object) time(name string) time.Time {
	written := strings.Replace(o.raw(name), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "Z0700", ""} {
		at, err := time.Parse("2006-01-02T15:04:05"+zone, written)
		if at = at.UTC(); err == nil && at.Year() >= 1900 && at.Year() < 9999 {
			return at
		}
	}
	return time.Time{}
}
