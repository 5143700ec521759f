// Package secret hashes the tokens of sessions and links, and encrypts what must be read
// again, so that a copy of the database opens nothing.
package secret

import "crypto/sha256"

// Hash is what is stored of a token. Tokens are random, so a fast hash hides them well enough.
func Hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
