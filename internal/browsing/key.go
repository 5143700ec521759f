package browsing

import "github.com/waadmin/waadmin/internal/system/secret"

// TryKey fails unless the key opens what is stored of a profile.
func TryKey(key secret.KeyFile, profileID int64, sealed []byte) error {
	_, err := key.Open(sealed, Profile{ID: profileID}.purpose())
	return err
}
