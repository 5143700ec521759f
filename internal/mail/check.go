package mail

import (
	"context"
	"errors"

	"github.com/wneessen/go-mail/smtp"
)

// Check signs in and names the sender, as for a letter, but sends none.
func (s Server) Check(ctx context.Context) error {
	f := s.converse(ctx, func(c *smtp.Client, _ func() bool) *failure { return s.nameSender(c) })
	if f != nil {
		return errors.New(f.trouble())
	}
	return nil
}
