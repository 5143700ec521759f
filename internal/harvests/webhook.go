package harvests

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/fault"
)

// SignatureHeader holds "t=SECONDS,v1=HEX": the HMAC-SHA256 of the seconds, a dot and the body.
const SignatureHeader = "Waadmin-Signature"

type webhookArgs struct {
	Event Event `json:"event"`
}

func (webhookArgs) Kind() string { return "harvests.webhook" }

// With River's pauses, these tries span about half a day.
func (webhookArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 12} }

func (d *Desk) callWebhook(ctx context.Context, args webhookArgs) (err error) {
	defer fault.Wrap(&err, "call the webhook for %s", args.Event.Name)
	settings, err := d.Settings(ctx)
	if err != nil || settings.WebhookURL == "" {
		return err
	}
	body, err := json.Marshal(args.Event)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(
		ctx, http.MethodPost, settings.WebhookURL, bytes.NewReader(body),
	)
	if err != nil {
		return err
	}
	now, mac := d.clock.Now().Unix(), hmac.New(sha256.New, []byte(settings.WebhookSecret))
	fmt.Fprintf(mac, "%d.%s", now, body)
	req.Header.Set(SignatureHeader, fmt.Sprintf("t=%d,v1=%x", now, mac.Sum(nil)))
	req.Header.Set("Content-Type", "application/json")
	// A transport follows no redirect, and its errors leave out the address, which may hold a secret.
	reply, err := (&http.Transport{
		DialContext: d.guard.DialContext, DisableKeepAlives: true,
	}).RoundTrip(req)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("it answered with status %d", reply.StatusCode)
	}
	return nil
}
