package redact

import (
	"regexp"
	"slices"
	"strings"
)

// shape is a form in which a secret is written, other than an assignment or a URL's user.
type shape struct {
	// hints spare most text the pattern: it holds one of them, in lower case.
	hints []string
	// pattern has the secret as its last group. If it has two, the first is a key, which must name a secret.
	pattern *regexp.Regexp
	// onlyInFiles marks a shape that prose has by chance. One that is wordy counts in prose unless a sentence goes on.
	onlyInFiles, wordy bool
}

const (
	argument = `("[^"\n]*"|'[^'\n]*'|[^\s"'-]\S*)`
	gap      = `(?:[ \t]|\\\n)+`
)

var shapes = []shape{
	{hints: []string{"private key"}, pattern: regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.+?)(?:-----END|$)`)},
	// Ignition's form of a file's content.
	{hints: []string{"data:"}, pattern: regexp.MustCompile(`\bdata:(?:\w+/[\w.+-]+)?(?:;[\w=-]+)*,([^\s"\\]+)`)},
	{hints: []string{"bearer "}, pattern: regexp.MustCompile(`\b[Bb]earer ([\w.~+/=-]*[A-Z0-9][\w.~+/=-]{5,})`)},
	{hints: []string{"eyj"}, pattern: regexp.MustCompile(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)},
	{hints: []string{"sha256~", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "hvs."},
		pattern: regexp.MustCompile(`\b((?:sha256~|gh[pos]_|github_pat_|glpat-|xox[abp]-|hvs\.)[\w-]{20,})`)},
	{hints: []string{"$", "grub.pbkdf2"}, pattern: regexp.MustCompile(`(\$(?:[156y]|2[aby]|apr1)\$[\w./=$]{20,}|grub\.pbkdf2\.[\w.]+)`)},
	// The path of a chat's webhook is its credential.
	{hints: []string{"hooks.slack.com", "webhook"}, pattern: regexp.MustCompile(`(?:hooks\.slack\.com|webhook\.office\.com|discord\.com/api/webhooks)/([^\s"']+)`)},
	// dracut's netroot, and a proxy with no scheme.
	{hints: []string{"iscsi:"}, pattern: regexp.MustCompile(`\biscsi:([^\s:/]*:\S*)@`)},
	{hints: []string{"proxy"}, pattern: regexp.MustCompile(`(?i)proxy"?(?: ?[=:] ?| )["']?([^\s:/"'=]+:[^\s/]\S*)@`)},
	{hints: []string{"-u ", "-user"}, pattern: regexp.MustCompile(`(?i)(?:^|\s)(?:-u|--user|--proxy-user)[ =]["']?([a-z][^\s:"']*:[^\s"']+)`), onlyInFiles: true},
	{hints: []string{"curl "}, pattern: regexp.MustCompile(`(?i)\bcurl\b.*? (?:-[a-z]*u|--user|--proxy-user|-x)[ =]?["']?([^\s:"']+:[^\s"'/0-9][^\s"']*)`)},
	{hints: []string{"--"}, pattern: regexp.MustCompile(`(?:^|\s)--([\w-]+)` + gap + argument), wordy: true},
	{hints: []string{" -p"}, pattern: regexp.MustCompile(`\b(?:login|sshpass|mysql)\b[^\n|;&]*? -p ?` + argument)},
	{hints: []string{"chpasswd", "stdin"}, pattern: regexp.MustCompile(`\becho (?:-n )?` + argument + ` *\|[^\n|]*(?:chpasswd|-stdin)`)},
	// A container's environment, in YAML or JSON.
	{hints: []string{"value"}, pattern: regexp.MustCompile(`(?i)\bname\\*"?: ?\\*["']?([\w.-]+)\\*["']?,?\s*\\*"?value\\*"?: ?(\\+"[^\n]*?\\+"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\n,}]+)`)},
	{hints: []string{"</"}, pattern: regexp.MustCompile(`<([\w.-]+)>([^<]+)</`)},
	// Directives, as of keepalived, ldap.conf and .netrc.
	{hints: []string{" ", "\t"}, pattern: regexp.MustCompile(`(?m)^[ \t]*([A-Za-z][\w.-]*)[ \t]+([^\s=:{|&].*)$`), onlyInFiles: true},
	{hints: []string{"login"}, pattern: regexp.MustCompile(`\blogin \S+ password (\S+)`), onlyInFiles: true},
}

// pamRule follows "password" or "auth" in PAM's files.
var pamRule = regexp.MustCompile(`^(required|requisite|sufficient|optional|include|substack|\[.*\])\s`)

func inShapes(text string, file bool) (found []span) {
	lower := strings.ToLower(text)
	for _, shape := range shapes {
		if shape.onlyInFiles && !file || !slices.ContainsFunc(shape.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			continue
		}
		for _, groups := range shape.pattern.FindAllStringSubmatchIndex(text, -1) {
			if len(groups) > 4 && !Key(text[groups[2]:groups[3]]) {
				continue
			}
			secret := span{groups[len(groups)-2], groups[len(groups)-1]}
			if quoted, ok := inQuotes(text[:secret.end], secret.start, false); ok {
				secret = quoted
			} else if shape.wordy && !file && opensSentence(text, secret) {
				continue
			}
			if value := text[secret.start:secret.end]; !harmless.MatchString(value) && !pamRule.MatchString(value) {
				found = append(found, secret)
			}
		}
	}
	return found
}
