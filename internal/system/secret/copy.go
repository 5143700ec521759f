package secret

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/fault"
)

// Check fails unless the file holds a key, with fs.ErrNotExist if none has been made yet.
func (k KeyFile) Check() (err error) {
	defer fault.Wrap(&err, "read the key %s", k)
	_, err = k.read()
	return err
}

// FitsInto fails if CopyTo would find another key there.
func (k KeyFile) FitsInto(other KeyFile) error {
	key, err := k.read()
	if err != nil {
		return fmt.Errorf("read the key %s: %w", k, err)
	}
	switch there, err := other.read(); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return fmt.Errorf("read the key %s: %w", other, err)
	case !bytes.Equal(key, there):
		return fmt.Errorf("%s holds another key", other)
	}
	return nil
}

// CopyTo never replaces a key.
func (k KeyFile) CopyTo(other KeyFile) (err error) {
	defer fault.Wrap(&err, "copy the key %s", k)
	key, err := k.read()
	if err == nil && other.Check() != nil {
		if err = os.MkdirAll(filepath.Dir(string(other)), 0o700); err == nil {
			err = other.create(key)
		}
	}
	if err != nil {
		return err
	}
	return k.FitsInto(other)
}
