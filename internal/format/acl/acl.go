// Package acl writes the access rules as a pywb ACL file (.aclj). Where the
// format cannot say a rule, the file closes more than the archive does.
//
// The file is safe under any default_access, because a date in it only ever
// closes. Outside a rule's dates pywb falls back on default_access, so only
// "allow" shows what a dated rule leaves open. It must be the collection's only
// ACL file: another's lines would change where pywb's search ends.
//
// A closed path also closes its host's other ports, and each ";parameter" on the
// way to it. The reading room gets the usual top-level domains and those that a
// rule names. Neither is listed as a loss, unless a grant names such an address.
//
// No list of prefixes can close an address whose parameter hides a step up the
// path, such as /a/..;x/b where /b is closed. There alone the file is more open.
package acl

import (
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// ReadingRoomUser is the X-Pywb-ACL-User header of the reading room.
const ReadingRoomUser = "reading-room"

// Grant opens its scopes to the public, for captures made before Before. Its
// exclusions do not bind other grants.
type Grant struct {
	Name       string
	Scopes     []weburl.Scope
	Exclusions []weburl.Scope
	Before     *time.Time
}

// Block closes its scope to everyone, for captures made at From or later and
// before Before. A nil date is no bound.
type Block struct {
	Name   string
	Scope  weburl.Scope
	From   *time.Time
	Before *time.Time
}

// File is the rules in pywb's order.
type File struct {
	Losses []Loss
	rules  []rule
}

// Make turns grants and blocks into a file. What neither names is for the
// reading room.
func Make(grants []Grant, blocks []Block) File {
	var p plan
	for _, g := range grants {
		p.addGrant(g)
	}
	for _, b := range blocks {
		p.addBlock(b)
	}
	topLevels := p.addTopLevels()
	rules := append(p.decide(), fence(topLevels)...)
	sortForPywb(rules)
	return File{Losses: p.losses.list, rules: rules}
}
