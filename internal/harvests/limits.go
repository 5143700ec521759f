package harvests

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

const (
	megabyte = 1e6
	gigabyte = 1e9
)

// TypedLimits are crawl.Limits as a curator fills them in. What is empty stays.
type TypedLimits struct {
	MaxDocuments string       `form:"max_documents"`
	MaxHops      string       `form:"max_hops"`
	MaxMegabytes string       `form:"max_megabytes"`
	Delay        string       `form:"delay"`
	Robots       crawl.Robots `form:"robots"`
}

// TypedLimitsOf gives limits for editing.
func TypedLimitsOf(l crawl.Limits) TypedLimits {
	return TypedLimits{
		MaxDocuments: amountText(l.MaxDocuments, 1), MaxHops: amountText(l.MaxHops, 1),
		MaxMegabytes: amountText(l.MaxBytes, megabyte),
		Delay:        amountText(l.Delay, float64(time.Second)),
		Robots:       l.Robots,
	}
}

// read names each problem by its field, after a prefix.
func (in TypedLimits) read(problems fault.Invalid, prefix string) crawl.Limits {
	l := crawl.Limits{
		MaxDocuments: readAmount(problems, prefix+"max_documents", in.MaxDocuments, 1, 1, 1e9),
		MaxBytes:     readAmount(problems, prefix+"max_megabytes", in.MaxMegabytes, megabyte, 0, 1e9),
		Robots:       in.Robots,
	}
	if hops := readAmount(problems, prefix+"max_hops", in.MaxHops, 1, 0, 1e6); hops != nil {
		l.MaxHops = new(int(*hops))
	}
	delay := readAmount(problems, prefix+"delay", in.Delay, float64(time.Second), 0, 3600)
	if delay != nil {
		l.Delay = new(time.Duration(*delay))
	}
	if in.Robots != "" && in.Robots != crawl.Obey && in.Robots != crawl.Ignore {
		problems.Add(prefix+"robots", "choose")
	}
	return l
}

func (in TypedLimits) fields() audit.Fields {
	return audit.Fields{
		{"max_documents", in.MaxDocuments},
		{"max_hops", in.MaxHops},
		{"max_megabytes", in.MaxMegabytes},
		{"delay", in.Delay},
		{"robots", string(in.Robots)},
	}
}

// readAmount reads a number of units, such as "10 000" or "0,5". Empty text
// gives nil. A count, whose unit is 1, must be whole.
func readAmount(problems fault.Invalid, name, text string, unit float64, least, most int) *int64 {
	if text = strings.Join(strings.Fields(text), ""); text == "" {
		return nil
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	switch {
	case err != nil || math.IsNaN(n) || unit == 1 && strings.ContainsAny(text, ".,"):
		problems.Add(name, "number")
	case n < float64(least):
		problems.Add(name, "too_small", least)
	case n > float64(most):
		problems.Add(name, "too_large", most)
	default:
		return new(int64(math.Round(n * unit)))
	}
	return nil
}

func amountText[N ~int | ~int64](n *N, unit float64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*n)/unit, 'f', -1, 64)
}

// limitText leaves empty the 0 that stands for no limit.
func limitText[N ~int | ~int64](n N, unit float64) string {
	return amountText(postgres.Nullable(n), unit)
}

// readRules takes a rule from each line. What follows " #" is a note.
func readRules(problems fault.Invalid, name, text string) []string {
	rules := ruleLines(text)
	_, err := crawl.ParseRules(rules)
	if bad, ok := errors.AsType[crawl.RuleError](err); ok {
		problems.Add(name, "rule", bad.Rule)
	}
	return rules
}

func ruleLines(text string) (rules []string) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(" "+line, " #")
		if line = strings.TrimSpace(line); line != "" {
			rules = append(rules, line)
		}
	}
	return rules
}

// readEmails takes addresses that commas or spaces set apart.
func readEmails(problems fault.Invalid, name, text string) []string {
	emails := strings.FieldsFunc(text, func(r rune) bool {
		return r == ',' || r == ';' || unicode.IsSpace(r)
	})
	if slices.ContainsFunc(emails, func(email string) bool { return !mail.ValidEmail(email) }) {
		problems.Add(name, "email")
	}
	return emails
}
