package api

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/texts"
)

const problemType = "application/problem+json"

// Problem is an error as RFC 9457 has it. Those that huma makes have no codes.
type Problem struct {
	Title  string  `json:"title"`
	Status int     `json:"status"`
	Code   string  `json:"code,omitempty" doc:"Such as conflict, in_use, busy or blocked."`
	Detail string  `json:"detail"`
	Errors []Fault `json:"errors,omitempty" doc:"What is wrong with each field."`
}

// Fault is what is wrong with one value.
type Fault struct {
	Location string `json:"location,omitempty" doc:"Such as body.scopes[0].url."`
	Code     string `json:"code,omitempty"`
	Message  string `json:"message" doc:"One with a code is in the language that Accept-Language asks for."`
	Value    any    `json:"value,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is for huma.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType is for huma.
func (*Problem) ContentType(string) string { return problemType }

func refusal(status int, code, detail string) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Code: code, Detail: detail}
}

// problem puts an error into the caller's terms. Of our own faults it tells only the log.
func (x *exchange) problem(err error) *Problem {
	if p, made := errors.AsType[*Problem](err); made {
		return p
	}
	l, err := texts.In(x.Ctx()), web.Overdue(x.Ctx(), err)
	status, key := web.Describe(err)
	p := refusal(status, strings.TrimPrefix(key, "trouble."), l.Error(err))
	problems, invalid := errors.AsType[fault.Invalid](err)
	switch {
	case status >= http.StatusInternalServerError:
		x.failure, p.Detail = err, l.T(key)
	case errors.Is(err, fault.ErrConflict):
		// Pages offer only the steps that fit, so to them a conflict is always a colleague's change.
		const cause = "its state does not allow it"
		p.Detail = strings.Replace(p.Detail, fault.ErrConflict.Error(), cause, 1)
	case errors.Is(err, fault.ErrForbidden):
		p.Detail = l.T(key + "_hint")
	case invalid:
		p.Code = "invalid"
	}
	for _, field := range problems.Fields() {
		p.Errors = append(p.Errors, Fault{
			Location: strings.TrimSuffix("body."+field, "."),
			Code:     problems[field].Code, Message: l.Problem(problems[field]),
		})
	}
	return p
}

// refuse answers with a problem where huma does not, and gives what the log should know.
func (x *exchange) refuse(err error) error {
	p := x.problem(err)
	x.Response().Header().Set("Content-Type", problemType)
	return cmp.Or(x.failure, x.JSON(p.Status, p))
}
