package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// passwords and secrets also count at the end of a longer word, as in PGPASSWORD.
	passwords = strings.Fields("password passwd passphrase passcode")
	secrets   = append(strings.Fields("secret token credential credentials psk apikey accesskey secretkey privatekey authkey "+
		"activationkey licensekey bindpw rootpw authtok sshpass requirepass storepass keypass rocommunity rwcommunity"), passwords...)
	// lastWords mean a secret only at the end of a key. "secrets" is none: operators list the Secrets that they lack after it.
	lastWords = strings.Fields("pass pw pwd pin auth authorization creds cookie jwt passwords tokens")
	// aboutASecret ends a key that says where a secret is or how it is used.
	aboutASecret = strings.Fields("file files path dir directory name names namespace ref id url uri endpoint type mode method flags " +
		"policy provider helper helpers command authentication enabled required length ttl timeout seconds age expiry expiration days user username")
	// openKeys come before "key" in the name of one that is no secret.
	openKeys = strings.Fields("public pub gpg host topology label taint annotation selector sort primary partition cache map hot")
)

// Key reports whether a name, such as API_TOKEN or rd.iscsi.password, says that its value is a secret.
func Key(name string) bool {
	words := wordsOf(name)
	return endsInSecret(words) || len(words) > 1 && !slices.Contains(aboutASecret, words[len(words)-1]) && slices.ContainsFunc(words, endsInOneOf(secrets))
}

func endsInSecret(words []string) bool {
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if len(words) > 1 && slices.Contains([]string{"data", "value", "hash"}, last) {
		return endsInSecret(words[:len(words)-1])
	}
	return endsInOneOf(secrets)(last) || slices.Contains(lastWords, last) ||
		last == "key" && len(words) > 1 && !slices.Contains(openKeys, words[len(words)-2])
}

func endsInOneOf(endings []string) func(string) bool {
	return func(word string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
}

// wordsOf splits snake_case, camelCase and dotted names, and leaves out digits.
func wordsOf(name string) (words []string) {
	start := 0
	for i := 0; i <= len(name); i++ {
		letter := i < len(name) && isLetter(name[i])
		if letter && (i == 0 || name[i] >= 'a' || name[i-1] < 'a') {
			continue
		}
		if start < i {
			words = append(words, strings.ToLower(name[start:i]))
		}
		if start = i; !letter {
			start++
		}
	}
	return words
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// harmless matches a value that is a switch, a reference to a secret, or a taint's.
var harmless = regexp.MustCompile(`^((?i:true|false|yes|no|on|off|none|null|nil|enabled|disabled|required|optional)|[01]?|[|>][+-]?|[{\[][}\]]?|` +
	`map\[string\]\S*\{|\$([A-Z_][A-Z_0-9]*|\d|\w*(token|password|secret|key))|\$\{\w+(:-)?\}|` +
	`\$\([a-z]+( .*)?|(file://)?/(etc|var|run|usr|opt|root|home|dev|proc)(/[\w./-]*)?|[\w.-]*:(NoSchedule|PreferNoSchedule|NoExecute))$`)
