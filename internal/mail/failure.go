package mail

import (
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"regexp"
	"strings"
)

// step is a part of sending, in the words that start a letter's Trouble.
type step string

const (
	composing       step = "write the letter"
	opening         step = "connect to the mail server"
	namingSender    step = "name the sender"
	namingRecipient step = "name the recipient"
	writing         step = "hand the letter over"
)

const maxTrouble = 1000

// failure is why an attempt did not send a letter.
type failure struct {
	step step
	err  error
}

func (f *failure) answer() (*textproto.Error, bool) {
	return errors.AsType[*textproto.Error](f.err)
}

func (f *failure) trouble() string {
	cause := f.err.Error()
	switch answer, answered := f.answer(); {
	case answered: // Its own Error quotes the text.
		cause = strings.Replace(cause, answer.Error(), fmt.Sprint(answer.Code, " ", answer.Msg), 1)
	case errors.Is(f.err, os.ErrDeadlineExceeded):
		cause = "no answer in time"
	case errors.Is(f.err, io.EOF):
		cause = "the server hung up"
	}
	return oneLine(string(f.step)+": "+cause, maxTrouble)
}

// stopsAll reports whether the failure came before the letter could play a part.
func (f *failure) stopsAll() bool { return f.step == opening || f.step == namingSender }

// brokeOff reports whether the server went silent or hung up.
func (f *failure) brokeOff() bool {
	const closing = 421
	answer, answered := f.answer()
	return f.step != composing && (!answered || answer.Code == closing)
}

var (
	enhancedCode = regexp.MustCompile(`^\d\.\d+\.\d+`)
	// RFC 3463 and 7505: no such mailbox or domain, bad syntax, moved, null MX, disabled.
	badMailboxCode = regexp.MustCompile(`^5\.(1\.(1|2|3|6|10)|2\.1)$`)
	vagueCode      = regexp.MustCompile(`^(|5\.[0135]\.0)$`)
	badMailbox     = regexp.MustCompile(`no such|no mailbox|not exist|unroute?able|` +
		`(unknown|invalid|bad) (local )?(user|recipient|mailbox|address)|` +
		`(user|recipient|mailbox|address|account) (is )?(unknown|not found|unavailable|disabled)`)
	ourFault = regexp.MustCompile(`sender|\brelay|authenticat|\b(helo|ehlo)\b|spam|blocked|policy`)
	// An address may hold any word, and Postfix names this table for an unknown user.
	noise = regexp.MustCompile(`\S*@\S*|relay recipient table`)
)

// refusesRecipient reports whether the address itself is bad. Servers also
// answer the recipient with their objections to the sender or to this machine,
// so an answer that leaves doubt is not a refusal: that would end reminders.
func (f *failure) refusesRecipient() bool {
	answer, answered := f.answer()
	if !answered || f.step != namingRecipient || answer.Code < 500 {
		return false
	}
	code := enhancedCode.FindString(answer.Msg)
	words := noise.ReplaceAllString(strings.ToLower(answer.Msg), "")
	if ourFault.MatchString(words) {
		return false
	}
	return badMailboxCode.MatchString(code) ||
		vagueCode.MatchString(code) && badMailbox.MatchString(words)
}
