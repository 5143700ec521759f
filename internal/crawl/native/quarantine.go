package native

import (
	"fmt"
	"io"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// quarantineTime is how long a page has to show that something in a reply was a secret.
const quarantineTime = 5 * time.Second

// parcel is what a signed-in recording has loaded within quarantineTime. It waits outside the
// batch's files, and is masked again on its way there with all that has been learnt since.
type parcel struct {
	opened  time.Time
	secrets *scrub.Secrets
	records *spool.Spool
	lines   []string
}

func (s *seed) isQuarantined() bool {
	return s.settings.Engine == crawl.Hand && s.secrets.Load() != nil
}

func (b *batch) openParcel(s *seed) *parcel {
	now, last := b.config.Clock.Now(), len(b.parcels)-1
	if last >= 0 && now.Sub(b.parcels[last].opened) < quarantineTime {
		return b.parcels[last]
	}
	p := &parcel{opened: now, secrets: s.secrets.Load(), records: spool.New(b.dir)}
	b.parcels = append(b.parcels, p)
	return p
}

func (b *batch) recordFor(s *seed, records io.Reader) error {
	if !s.isQuarantined() {
		return b.record(records)
	}
	_, err := io.CopyBuffer(b.openParcel(s).records, records, b.buffer)
	return err
}

func (b *batch) logFor(s *seed, line string) error {
	if !s.isQuarantined() {
		return b.writeLine(s.mask(line))
	}
	p := b.openParcel(s)
	p.lines = append(p.lines, p.secrets.Text(line))
	return nil
}

// release writes the parcels whose latest records have waited long enough, or all of them.
func (b *batch) release(all bool) error {
	for len(b.parcels) > 0 {
		p := b.parcels[0]
		if !all && b.config.Clock.Since(p.opened) < 2*quarantineTime {
			break
		}
		if err := b.unpack(p); err != nil {
			return fmt.Errorf("mask a recording: %w", err)
		}
		p.records.Discard()
		b.parcels = b.parcels[1:]
	}
	return nil
}

func (b *batch) unpack(p *parcel) error {
	for _, line := range p.lines {
		if err := b.writeLine(p.secrets.Text(line)); err != nil {
			return err
		}
	}
	if p.records.Size() == 0 {
		return nil
	}
	masked := spool.New(b.dir)
	defer masked.Discard()
	if err := p.secrets.Copy(masked, p.records.Reader(), &b.encoder, b.dir); err != nil {
		return err
	}
	return b.record(masked.Reader())
}

// endQuarantine brings a recording's secrets up to date, and masks what has waited for them.
func (r *run) endQuarantine(all bool) error {
	s := r.frontier.seeds
	if len(s) == 0 || !s[0].isQuarantined() {
		return nil
	}
	secrets, failures := s[0].secrets.Load(), s[0].Result.Failures
	r.renderer.learnCookies(secrets)
	for i := range failures {
		failures[i].URL = secrets.Text(failures[i].URL)
	}
	return r.batch.release(all)
}
