package native

import (
	"io"
	"regexp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

// signsOut matches the addresses that would end a profile's session.
var signsOut = regexp.MustCompile(
	`(?i)(\b|_)(log|sign)[-_]?(out|off)(\b|_)|odhl[aá]s|odhl%C3%A1s|abmeld|ausloggen`)

// equip gives a seed the job's profile, if that is for its site.
func (s *seed) equip(p *crawl.Profile) {
	var state crawl.State
	if p.Serves(s.Result.Seed) {
		state = p.State
		s.secrets.Store(scrub.Of(state))
	}
	s.cookies = newCookies(state)
}

func (s *seed) excludes(u weburl.URL) bool {
	return s.policy.excludes(u) || s.secrets.Load() != nil && signsOut.MatchString(u.RequestURI())
}

// mask takes the seed's secrets out of a text that its result will hold.
func (s *seed) mask(text string) string { return s.secrets.Load().Text(text) }

// storedAs is the address under which the seed's capture of u is found.
func (s *seed) storedAs(u weburl.URL) weburl.URL {
	masked, _ := weburl.Parse(s.mask(u.String())) // With a secret for its port, none finds it.
	return masked
}

// write adds records to a flight's, without the secrets of its seed.
func (w *fetcher) write(f *flight, encoder *warc.Encoder, records func(io.Writer) error) error {
	secrets := f.seed.secrets.Load()
	if secrets == nil {
		return records(f.records)
	}
	// What is stored may differ from the reply, so no later one can refer to it by that.
	f.payload = warc.Payload{}
	plain := spool.New(w.client.SpoolDir)
	defer plain.Discard()
	if err := records(plain); err != nil || plain.Size() == 0 {
		return err
	}
	return secrets.Copy(f.records, plain.Reader(), encoder, w.client.SpoolDir)
}
