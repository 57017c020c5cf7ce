package redact

import (
	"regexp"
	"strings"
)

var (
	hostAndPort = regexp.MustCompile(`^(\[[^\]]*\]|[^:]*)(:\d*)?$`)
	imageDigest = regexp.MustCompile(`@sha(256|512):[0-9a-f]*`)
)

// inURLs finds the user with the password, since a token is often given as the user.
func inURLs(text string) (found []span) {
	if !strings.Contains(text, "@") {
		return nil
	}
	start := 0
	for part := range strings.SplitSeq(text, "://") {
		if length := userInfoLength(part); start > 0 && length > 0 {
			found = append(found, span{start, start + length})
		}
		start += len(part) + len("://")
	}
	return found
}

func userInfoLength(url string) int {
	url = url[:endOf(url, 0, blanks+`"`)]
	if digest := imageDigest.FindStringIndex(url); digest != nil {
		url = url[:digest[0]]
	}
	authority := url[:endOf(url, 0, "/?#,")]
	if !hostAndPort.MatchString(authority) {
		// People leave slashes and other signs in a password unescaped.
		return strings.LastIndexByte(url, '@')
	}
	return strings.LastIndexByte(authority, '@')
}
