package redact

import (
	"crypto/sha256"
	"fmt"
	"regexp"

	"golang.org/x/crypto/argon2"
)

// digested matches a mark of a Digester, and has its salt as a group. The v1 fixes the algorithm and its costs.
var digested = regexp.MustCompile(Mark + `\.v1\.([0-9a-f]{16})\.[0-9a-f]{16}`)

// Digester makes marks that are equal only for equal secrets, for values that must still be compared once they are saved.
// Such a mark holds a salted Argon2id digest, so each guess at a secret is slow and serves one salt only.
// [Text] turns it into the plain mark. A Digester is not safe for concurrent use.
type Digester struct {
	Salt  string
	marks map[string]string
}

// Mark returns the mark of a secret, or a mark as it is.
func (d *Digester) Mark(secret string) string {
	if digested.FindString(secret) == secret {
		return secret
	}
	if d.marks == nil {
		d.marks = map[string]string{}
	}
	if d.marks[secret] == "" {
		const passes, kibibytes, threads, length = 2, 19 << 10, 1, 8
		d.marks[secret] = fmt.Sprintf("%s.v1.%s.%x", Mark, d.Salt, argon2.IDKey([]byte(secret), []byte(d.Salt), passes, kibibytes, threads, length))
	}
	return d.marks[secret]
}

// Text is [Text] with such marks.
func (d *Digester) Text(text string) string { return replace(text, false, d.Mark) }

// Salt makes a salt for a Digester from something unique, such as a cluster's ID.
func Salt(unique string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(unique))) }

// SaltIn returns the salt of a Digester's mark in a text, or "" if there is none.
func SaltIn(text string) string {
	if groups := digested.FindStringSubmatch(text); groups != nil {
		return groups[1]
	}
	return ""
}
