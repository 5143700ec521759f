package mailtest

import (
	"io"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

type session struct {
	server     *Server
	conn       *smtp.Conn
	loggedIn   bool
	sender     string
	recipients []string
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.loggedIn = user == s.server.options.User && password == s.server.options.Password
		if !s.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(sender string, _ *smtp.MailOptions) error {
	if s.server.options.Password != "" && !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	s.sender = sender
	return s.before("MAIL")
}

func (s *session) Rcpt(recipient string, _ *smtp.RcptOptions) error {
	if err := s.before("RCPT"); err != nil {
		return err
	}
	if err := s.server.judge(recipient); err != nil {
		return err
	}
	s.recipients = append(s.recipients, recipient)
	return nil
}

func (s *session) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	letter, err := decode(raw)
	if err != nil {
		s.server.tb.Errorf("mailtest: decode a letter: %v\n%s", err, raw)
		return err
	}
	letter.Sender, letter.Recipients = s.sender, s.recipients
	_, letter.Encrypted = s.conn.TLSConnectionState()
	if err := s.before("DATA"); err != nil {
		return err
	}
	s.server.keep(letter)
	return nil
}

func (s *session) Reset() { s.sender, s.recipients = "", nil }

func (s *session) Logout() error { return nil }

func (s *session) before(command string) error {
	if s.server.options.Before == nil {
		return nil
	}
	return s.server.options.Before(command, s.conn)
}
