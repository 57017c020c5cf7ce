package evidence

import "regexp"

var looseTime = regexp.MustCompile(`"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:(Z)|([+-]\d\d):?(\d\d))"`)

// StandardTimes rewrites as RFC 3339 the strings in JSON that are a time as Python or date(1) prints one: with a space
// for the T, or no colon in the offset. A time with no zone is ambiguous, and stays.
func StandardTimes(text []byte) []byte {
	return looseTime.ReplaceAllFunc(text, func(loose []byte) []byte {
		if loose[len(loose)-2] == 'Z' {
			return looseTime.ReplaceAll(loose, []byte(`"${1}T${2}Z"`))
		}
		return looseTime.ReplaceAll(loose, []byte(`"${1}T${2}${4}:${5}"`))
	})
}
