package seeder

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

// techGroup is the one group to which Seeder gives a meaning.
const techGroup = "tech"

func (m *move) moveUsers(ctx context.Context) error {
	m.users = map[string]accounts.User{}
	tech := []string{naturalKey(techGroup)}
	err := m.each(ctx, groupModel, func(o object) error {
		if strings.EqualFold(o.line("name"), techGroup) && o.pk != 0 {
			tech = append(tech, o.key())
		}
		return nil
	})
	if err != nil {
		return err
	}
	return m.each(ctx, userModel, func(o object) error {
		u, added, err := m.desk.c.Accounts.MoveIn(ctx, m.tx, m.by, m.userDetails(o, tech))
		switch problems, invalid := errors.AsType[fault.Invalid](err); {
		case invalid:
			m.leave(o, badName, o.line("username"), strings.Join(problems.Fields(), " "))
			return nil
		case added:
			m.settle(o).Created++
		default:
			m.settle(o).Duplicates++
		}
		if m.users[naturalKey(o.raw("username"))] = u; o.pk != 0 {
			m.users[o.key()] = u
		}
		return err
	})
}

func (m *move) userDetails(o object, tech []string) accounts.Details {
	fullName := strings.TrimLeft(joined(" ", o.line("first_name"), o.line("last_name")), "@")
	in := accounts.Details{
		Name:     strings.ReplaceAll(o.line("username"), " ", "."),
		FullName: m.fit(o, "name", fullName, 200), Email: m.email(o, "email"),
		Roles: []accounts.Role{accounts.Curator}, Disabled: !o.unlessOff("is_active"),
	}
	if _, bad := fault.Check(in)["email"]; bad {
		m.warn(o, badEmail, in.Email)
		in.Email = ""
	}
	if o.flag("is_superuser") {
		in.Roles = append(in.Roles, accounts.Administrator)
	}
	isTech := func(group string) bool { return slices.Contains(tech, strings.ToLower(group)) }
	if slices.ContainsFunc(postgres.Map(o.list("groups"), naturalRef), isTech) {
		in.Roles = append(in.Roles, accounts.Operator)
	}
	return in
}

func (m *move) email(o object, field string) string {
	const longest = 254
	address := o.line(field)
	if address != "" && (!mail.ValidEmail(address) || len(address) > longest) {
		m.warn(o, badEmail, address)
		return ""
	}
	return address
}

// user is zero where the dump does not have them.
func (m *move) user(o object, field string) accounts.User {
	return m.users[naturalRef(o.fields[field])]
}

// author is the user, or else a disabled account that stands for all who are gone.
func (m *move) author(ctx context.Context, o object, field string) (u accounts.User, err error) {
	const nobody = ""
	if u = m.user(o, field); u.ID != 0 {
		return u, nil
	}
	if m.users[nobody].ID == 0 {
		m.users[nobody], _, err = m.desk.c.Accounts.MoveIn(ctx, m.tx, m.by, accounts.Details{
			Name: "seeder.unknown", FullName: m.say("nobody"),
			Roles: []accounts.Role{accounts.Viewer}, Disabled: true,
		})
	}
	return m.users[nobody], err
}
