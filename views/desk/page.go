// Package desk holds what the staff pages of all desks share: the frame with
// its side bar, the badges, the history, and tables that several desks show.
package desk

import "github.com/waadmin/waadmin/internal/accounts"

// Section is an entry of the side bar.
type Section struct {
	key, icon, path string
	needs           accounts.Permission
}

// The sections.
var (
	Home        = Section{"nav.home", "home", "/", accounts.View}
	Resources   = Section{"nav.resources", "globe", "/resources", accounts.View}
	Rating      = Section{"nav.rating", "star", "/resources/queue", accounts.Select}
	Inbox       = Section{"nav.inbox", "inbox", "/nominations", accounts.Select}
	Collections = Section{"nav.collections", "collection", "/collections", accounts.View}
	Contracts   = Section{"nav.contracts", "contract", "/contracts", accounts.View}
	Publishers  = Section{"nav.publishers", "publisher", "/publishers", accounts.View}
	Takedowns   = Section{"nav.takedowns", "lock", "/takedowns", accounts.View}
	Access      = Section{"nav.access", "key", "/access", accounts.View}
	Catalogue   = Section{"nav.catalogue", "record", "/records", accounts.View}
	Subjects    = Section{"browse.subjects", "record", "/subjects", accounts.View}
	News        = Section{"nav.news", "news", "/news", accounts.Catalogue}
	Harvests    = Section{"nav.harvests", "harvest", "/harvests", accounts.View}
	Quality     = Section{"nav.quality", "check", "/results", accounts.View}
	Archive     = Section{"nav.archive", "archive", "/archive", accounts.View}
	Outbox      = Section{"nav.outbox", "letter", "/letters", accounts.Correspond}
	Jobs        = Section{"job.all", "system", "/jobs", accounts.Keep}
	Settings    = Section{"nav.settings", "settings", "/settings", accounts.Configure}
	Users       = Section{"nav.users", "users", "/users", accounts.ManageAccounts}
	// Elsewhere is for a page that belongs to no section.
	Elsewhere = Section{}
)
