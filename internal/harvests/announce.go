package harvests

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Event is what the operator is told, and the body of a webhook's call. It names no seed.
type Event struct {
	// ID is the same for each try of one call.
	ID      string        `json:"id"`
	Name    string        `json:"event"`
	At      time.Time     `json:"at"`
	Run     *runEvent     `json:"run,omitempty"`
	Disk    *LowDisk      `json:"disk,omitempty"`
	Check   *fixity.Check `json:"check,omitempty"`
	Profile *profileEvent `json:"profile,omitempty"`
}

type runEvent struct {
	ID        int64      `json:"id"`
	Name      string     `json:"name"`
	Purpose   Purpose    `json:"purpose"`
	State     State      `json:"state"`
	Stop      crawl.Stop `json:"stop,omitempty"`
	Seeds     int64      `json:"seeds"`
	Documents int64      `json:"documents"`
	Bytes     int64      `json:"bytes"`
	Failed    int64      `json:"failed"`
	Trouble   string     `json:"trouble,omitempty"`
}

// announceRun tells of a run's trouble or, without a name, of its end.
func (d *Desk) announceRun(ctx context.Context, tx pgx.Tx, runID int64, name string) error {
	r, err := d.runIn(ctx, tx, runID)
	if err != nil {
		return err
	}
	h, err := postgres.One(loadHarvests(ctx, tx, []int64{r.HarvestID}))
	if err != nil {
		return err
	}
	return d.announce(ctx, tx, Event{Name: cmp.Or(name, "run."+string(r.State)), Run: &runEvent{
		r.ID, r.Name(), r.Purpose, r.State, r.Stop, r.Seeds, r.Documents, r.Bytes, r.Failures,
		r.Trouble,
	}}, h.Notify)
}

// AnnounceCheck tells the operator what a fixity check has found, or what holds it up.
func (d *Desk) AnnounceCheck(ctx context.Context, tx pgx.Tx, c fixity.Check) error {
	return d.announce(ctx, tx, Event{Name: "fixity.trouble", Check: &c}, "")
}

func (d *Desk) announce(ctx context.Context, tx pgx.Tx, e Event, moreEmails string) error {
	settings, err := loadSettings(ctx, tx)
	if err != nil {
		return err
	}
	e.ID, e.At = rand.Text(), d.clock.Now().UTC().Truncate(time.Second)
	if settings.WebhookURL != "" {
		if _, err := d.queue.InsertTx(ctx, tx, webhookArgs{e}, nil); err != nil {
			return err
		}
	}
	// These come all day long, and a recording has a person at it.
	if r := e.Run; r != nil && (r.Purpose == Recording ||
		r.State == Finished && slices.Contains([]Purpose{FirstCapture, Patch, Mend}, r.Purpose)) {
		return nil
	}
	letter := d.letter(e, settings)
	emails := readEmails(fault.Invalid{}, "", settings.Emails+" "+moreEmails)
	for _, email := range slices.Compact(slices.Sorted(slices.Values(emails))) {
		letter.To = mail.Address{Email: email}
		if _, err := d.outbox.Queue(ctx, tx, letter); err != nil {
			return err
		}
	}
	return nil
}

func (d *Desk) letter(e Event, s Settings) mail.Message {
	say := func(key string, args ...any) string { return d.say(s.Lang, "notice."+key, args...) }
	key := strings.ReplaceAll(e.Name, ".", "_")
	if disk := e.Disk; disk != nil {
		body := say(key+"_body", disk.Folder, disk.Free/megabyte)
		return mail.Message{Subject: say(key, disk.Worker), Body: body}
	}
	if c := e.Check; c != nil {
		figures := cmp.Or(c.Trouble, say(key+"_body", c.Files, c.Repaired, c.Faults))
		link := fmt.Sprint(s.staffURL, "/archive/checks/", c.ID)
		return mail.Message{Subject: say(key), Body: figures + "\n\n" + link}
	}
	if p := e.Profile; p != nil {
		body := fmt.Sprint(say(key+"_body", p.Name), "\n\n", s.staffURL, "/profiles/", p.ID)
		return mail.Message{Subject: say(key, p.Name), Body: body}
	}
	r := e.Run
	parts := []string{
		say(key, r.Name), say("figures", r.Seeds, r.Documents, float64(r.Bytes)/megabyte, r.Failed),
	}
	if r.Stop != "" {
		parts = append(parts, d.say(s.Lang, "stopped."+string(r.Stop)))
	}
	parts = append(parts, r.Trouble, fmt.Sprint(s.staffURL, "/runs/", r.ID))
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return mail.Message{Subject: parts[0], Body: strings.Join(parts, "\n\n")}
}
