package weburl

import (
	"database/sql/driver"
	"fmt"
)

// Value stores the address as text.
func (u URL) Value() (driver.Value, error) { return u.String(), nil }

// Scan reads what Value stored.
func (u *URL) Scan(stored any) error {
	text, ok := stored.(string)
	if !ok {
		return fmt.Errorf("read an address from %T: %w", stored, ErrSyntax)
	}
	return u.UnmarshalText([]byte(text))
}
