package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/disk"
)

// KeyFile is the path of the archive's key for secrets that must be read again. It lies
// outside the database, so that a copy of that alone opens none.
type KeyFile string

// Seal encrypts a secret for one purpose. It makes the key if there is none.
func (k KeyFile) Seal(secret []byte, purpose string) (_ []byte, err error) {
	defer fault.Wrap(&err, "encrypt with the key %s", k)
	box, err := k.box()
	if errors.Is(err, fs.ErrNotExist) {
		key := make([]byte, keySize)
		_, _ = rand.Read(key) // It never fails.
		if err = k.create(key); err == nil {
			box, err = k.box()
		}
	}
	if err != nil {
		return nil, err
	}
	return box.Seal(nil, nil, secret, []byte(purpose)), nil
}

// Open gives back what Seal was given.
func (k KeyFile) Open(sealed []byte, purpose string) (_ []byte, err error) {
	defer fault.Wrap(&err, "decrypt with the key %s, which every process must share", k)
	box, err := k.box()
	if err != nil {
		return nil, err
	}
	return box.Open(nil, nil, sealed, []byte(purpose))
}

const keySize = 32

func (k KeyFile) read() ([]byte, error) {
	text, err := os.ReadFile(string(k))
	if err != nil {
		return nil, err
	}
	key, err := hex.DecodeString(strings.TrimSpace(string(text)))
	if err != nil || len(key) != keySize {
		return nil, errors.New("it must hold 64 hexadecimal digits")
	}
	return key, nil
}

func (k KeyFile) box() (cipher.AEAD, error) {
	key, err := k.read()
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// create lets the first of two processes win, and shows neither half a key.
func (k KeyFile) create(key []byte) error {
	dir := filepath.Dir(string(k))
	file, err := os.CreateTemp(dir, ".key")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) //nolint:errcheck // Only its owner can read what stays.
	_, err = fmt.Fprintf(file, "%x\n", key)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), string(k)); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return disk.SyncDir(dir)
}
