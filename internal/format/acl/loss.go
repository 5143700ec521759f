package acl

import "github.com/waadmin/waadmin/internal/weburl"

// Cause says why the file is stricter than the archive.
type Cause string

// The causes of a loss.
const (
	// Dated is a rule with a date, whose open side needs "default_access: allow".
	Dated Cause = "dated"
	// SeveralDates is a place that needs more than the one date a line can hold.
	SeveralDates Cause = "several_dates"
	// DomainPort is a domain with a port, whose subdomains no prefix can name.
	DomainPort Cause = "domain_port"
	// OtherPort is a grant on a port of a host that has a closed path.
	OtherPort Cause = "other_port"
	// PathParameter is a grant with a ";parameter" on the way to a closed path.
	PathParameter Cause = "path_parameter"
	// OtherQuery is a closed page with a query, which closes its path with any query.
	OtherQuery Cause = "other_query"
	// OtherSpelling is a closed path with a letter beyond ASCII, which closes all from that
	// letter on.
	OtherSpelling Cause = "other_spelling"
	// BareHost is a grant on a host without a top-level domain.
	BareHost Cause = "bare_host"
)

// Causes lists every cause.
func Causes() []Cause {
	return []Cause{
		Dated, SeveralDates, DomainPort, OtherPort, PathParameter, OtherQuery, OtherSpelling, BareHost,
	}
}

// Loss is a rule that the file says more strictly than the archive does.
type Loss struct {
	Name  string
	Scope weburl.Scope
	Cause Cause
}

// source is the scope of a grant or block that a line comes from.
type source struct {
	name  string
	scope weburl.Scope
}

// losses holds each loss once, in the order found.
type losses struct {
	list []Loss
	seen map[Loss]bool
}

func (l *losses) add(from *source, cause Cause) {
	loss := Loss{Name: from.name, Scope: from.scope, Cause: cause}
	if l.seen[loss] {
		return
	}
	if l.seen == nil {
		l.seen = map[Loss]bool{}
	}
	l.seen[loss] = true
	l.list = append(l.list, loss)
}
