package redact

import (
	"crypto/sha256"
	"fmt"
	"regexp"

	"golang.org/x/crypto/argon2"
)

// digested matches a mark of Digests, and has its salt as a group. The v1 fixes the algorithm and its costs.
var digested = regexp.MustCompile(Mark + `\.v1\.([0-9a-f]{16})\.[0-9a-f]{16}`)

// Digests returns a [Text] whose marks are equal only for equal secrets, for values that must still be compared once
// they are saved. A mark holds a salted Argon2id digest, so each guess at a secret is slow and serves one salt only.
// Text turns it into the plain mark. The function is not safe for concurrent use.
func Digests(salt string) func(string) string {
	marks := map[string]string{}
	mark := func(secret string) string {
		if digested.FindString(secret) == secret {
			return secret
		}
		if marks[secret] == "" {
			const passes, kibibytes, threads, length = 2, 19 << 10, 1, 8
			marks[secret] = fmt.Sprintf("%s.v1.%s.%x", Mark, salt, argon2.IDKey([]byte(secret), []byte(salt), passes, kibibytes, threads, length))
		}
		return marks[secret]
	}
	return func(text string) string { return replace(text, false, mark) }
}

// Salt makes a salt for Digests from something unique, such as a cluster's ID.
func Salt(unique string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(unique))) }

// SaltIn returns the salt of a mark of Digests in a text, or "" if there is none.
func SaltIn(text string) string {
	if groups := digested.FindStringSubmatch(text); groups != nil {
		return groups[1]
	}
	return ""
}
