package harvests

import (
	"slices"

	"github.com/waadmin/waadmin/internal/audit"
)

// VeilNotices takes out of the settings' history where mail and the webhook go.
// All may read that history, for the lists of what is never crawled.
func VeilNotices(history []audit.Entry) {
	for i, entry := range history {
		history[i].Changes = slices.DeleteFunc(entry.Changes, func(c audit.Change) bool {
			return c.Field == "emails" || c.Field == "webhook_url"
		})
	}
}
