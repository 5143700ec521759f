package staff

import (
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/letterviews"
	"github.com/waadmin/waadmin/views/paths"
)

func (s *site) outboxRoutes(r *web.Router) {
	r.Get("/letters", accounts.Correspond, s.listLetters)
	r.Get("/letters/:id", accounts.Correspond, s.showLetter)
	r.Post("/letters/:id/retry", accounts.Correspond, s.retryLetter)
	r.Post("/letters/:id/cancel", accounts.Correspond, s.cancelLetter)
}

func (s *site) listLetters(c web.Context) error {
	page, err := s.Outbox.List(c.Ctx(), mail.State(c.Query("state")), c.After())
	if err != nil {
		return err
	}
	counts, err := s.Outbox.Counts(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(letterviews.List(page, counts, s.Outbox.CanSend()))
}

func (s *site) showLetter(c web.Context) error {
	letter, err := s.Outbox.Letter(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	history, err := s.historyOf(c, letter.Object())
	if err != nil {
		return err
	}
	return c.Show(letterviews.Show(letter, history, s.Outbox.CanSend()))
}

func (s *site) retryLetter(c web.Context) error {
	err := s.Outbox.SendAgain(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, paths.Letter(c.ID("id")), "done.retrying")
}

func (s *site) cancelLetter(c web.Context) error {
	err := s.Outbox.Withdraw(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, paths.Letter(c.ID("id")), "done.saved")
}
