package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"
)

const (
	hashPrefix = "$argon2id$v=19$"
	costFormat = "m=%d,t=%d,p=%d"
	keyLength  = 32
)

type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

// hasher makes argon2id hashes in the PHC string format, which carries its
// own cost, so the cost can rise without voiding a password.
type hasher struct {
	cost cost
	// A flood of sign-ins must not take the server's memory.
	running *semaphore.Weighted
}

func newHasher() hasher {
	return hasher{
		cost:    cost{memoryKiB: 19 << 10, passes: 2, lanes: 1},
		running: semaphore.NewWeighted(4),
	}
}

func (h hasher) key(ctx context.Context, password string, salt []byte, c cost) (string, error) {
	if err := h.running.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer h.running.Release(1)
	// Keyboards differ in whether "ž" is one character or two.
	secret := []byte(norm.NFKC.String(password))
	key := argon2.IDKey(secret, salt, c.passes, c.memoryKiB, c.lanes, keyLength)
	return base64.RawStdEncoding.EncodeToString(key), nil
}

func (h hasher) hash(ctx context.Context, password string) (string, error) {
	salt := []byte(rand.Text())
	key, err := h.key(ctx, password, salt, h.cost)
	return hashPrefix + fmt.Sprintf(costFormat, h.cost.memoryKiB, h.cost.passes, h.cost.lanes) +
		"$" + base64.RawStdEncoding.EncodeToString(salt) + "$" + key, err
}

var errHashFormat = errors.New("stored password hash is malformed")

// matches takes as long for an empty hash as for a real one, so that the time
// of a refusal does not tell which accounts exist.
func (h hasher) matches(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	parts := strings.Split(strings.TrimPrefix(hash, hashPrefix), "$")
	if len(parts) != 3 {
		return false, errHashFormat
	}
	var c cost
	_, costErr := fmt.Sscanf(parts[0], costFormat, &c.memoryKiB, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[1])
	if costErr != nil || saltErr != nil || c.passes == 0 || c.lanes == 0 {
		return false, errHashFormat
	}
	key, err := h.key(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(key), []byte(parts[2])) == 1, err
}
