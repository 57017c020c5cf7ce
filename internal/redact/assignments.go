package redact

import (
	"regexp"
	"slices"
	"strings"
)

const blanks = " \t\r\n"

// assignment is a key, and the = or : that follows it.
type assignment struct {
	text string
	// The key runs from start to end, and the sign is at sign.
	start, end, sign int
	// quoted is set for a key in quotes, as in JSON.
	quoted bool
}

// inAssignments finds the values of key=value and key: value.
func inAssignments(text string, file bool) (found []span) {
	for sign := endOf(text, 0, "=:"); sign < len(text); sign = endOf(text, sign+1, "=:") {
		a := assignmentAt(text, sign)
		if a.start == a.end || !a.hasSecretKey(file) {
			continue
		}
		value := a.value(file)
		if !harmless.MatchString(text[value.start:value.end]) && (file || !a.isProse(value)) {
			found = append(found, value)
			sign = max(sign, value.end-1)
		}
	}
	return found
}

func assignmentAt(text string, sign int) assignment {
	unspaced := strings.TrimRight(text[:sign], " \t")
	bare := strings.TrimRight(unspaced, `\"'`)
	a := assignment{text: text, start: len(bare), end: len(bare), sign: sign, quoted: len(bare) < len(unspaced)}
	for a.start > 0 && (isLetter(text[a.start-1]) || strings.IndexByte("0123456789_.-", text[a.start-1]) >= 0) {
		a.start--
	}
	return a
}

// before is the character in front of the key.
func (a assignment) before() byte {
	if a.start == 0 {
		return '\n'
	}
	return a.text[a.start-1]
}

func (a assignment) inQuery() bool { return a.before() == '?' || a.before() == '&' }

// startsLine allows for indentation, an item of a list, and a line that is commented out.
func (a assignment) startsLine() bool {
	lead := strings.TrimRight(a.text[:a.start], " \t-#;")
	return lead == "" || strings.HasSuffix(lead, "\n")
}

func (a assignment) hasSecretKey(file bool) bool {
	key, rest := a.text[a.start:a.end], a.text[a.sign+1:]
	switch {
	case strings.HasPrefix(rest, "=") && a.end < a.sign:
		// A comparison.
		return false
	case a.text[a.sign] == '=' && (a.inQuery() || file && a.startsLine()):
		return Key(key) || slices.Contains([]string{"key", "sig", "signature", "x-amz-signature"}, strings.ToLower(key))
	case a.text[a.sign] == '=', file && a.startsLine():
		return Key(key)
	case a.quoted:
		// Kubernetes quotes the name of an object so: secret "db-password": not found.
		return Key(key) && !quotedName.MatchString(a.text[max(0, a.start-8):a.start])
	case a.before() == '/', a.before() == ':':
		// The end of a path, an image or an account's name.
		return false
	case strings.HasPrefix(rest, " "), a.before() == '"', a.before() == '\'':
		return endsInSecret(wordsOf(key))
	}
	return a.isPassword()
}

var quotedName = regexp.MustCompile(`([A-Za-z] \\?["']|/)$`)

func (a assignment) isPassword() bool {
	return endsInOneOf(passwords)(strings.ToLower(a.text[a.start:a.end]))
}

func (a assignment) value(file bool) span {
	text, start := a.text, a.sign+1
	wholeLine := file && a.startsLine() && text[a.start] != '-'
	if text[a.sign] == ':' || a.end < a.sign || wholeLine {
		start = len(text) - len(strings.TrimLeft(text[start:], " \t"))
	}
	if quoted, ok := inQuotes(text, start, file); ok {
		return quoted
	}
	switch {
	case wholeLine:
		return restOfLine(text, a.start, start)
	case a.inQuery():
		return span{start, endOf(text, start, blanks+`&"'`)}
	case !a.quoted && (a.before() == '"' || a.before() == '\''):
		// The whole assignment is in quotes, as in Environment="A=b c".
		return span{start, closingQuote(text, start, string(a.before()), false)}
	}
	return word(text, start+len(authScheme.FindString(text[start:min(len(text), start+12)])))
}

var authScheme = regexp.MustCompile(`^(?i:bearer|basic|token|negotiate) `)

var wordEnd = regexp.MustCompile(`\s|"(,"|[}\]])|$`)

// word ends at a blank or with a string of JSON, without the punctuation that a sentence puts after it.
func word(text string, start int) span {
	rest := text[start:]
	return span{start, start + len(strings.TrimRight(rest[:wordEnd.FindStringIndex(rest)[0]], `"'\,;:.)]}`))}
}

// inQuotes returns what is between the quotes that open at start. Those of JSON within JSON are escaped.
func inQuotes(text string, start int, manyLines bool) (span, bool) {
	for _, quote := range []string{`"""`, `'''`, `\\\"`, `\"`, `"`, `'`, `["`} {
		if !strings.HasPrefix(text[start:], quote) {
			continue
		}
		start += len(quote)
		end := closingQuote(text, start, strings.TrimPrefix(quote, "["), manyLines)
		return span{start, end}, true
	}
	return span{}, false
}

// closingQuote is the end of the line, or of the text, if the quote is never closed.
func closingQuote(text string, start int, quote string, manyLines bool) int {
	for i := start; i < len(text); i++ {
		switch {
		case quote == "'" && strings.HasPrefix(text[i:], `'\''`):
			i += 3
		case quote == "'" && i > start && strings.HasPrefix(text[i:], "''"):
			i++
		case strings.HasPrefix(text[i:], quote), text[i] == '\n' && !manyLines:
			return i
		case text[i] == '\\' && quote != "'":
			i++
		}
	}
	return len(text)
}

var blockScalar = regexp.MustCompile(`^[|>][+-]?\d?\s*$`)

// restOfLine goes on to the lines that a backslash continues, or that are a block of YAML.
func restOfLine(text string, key, start int) span {
	end := endOf(text, start, "\n")
	if blockScalar.MatchString(text[start:end]) {
		indent := key - strings.LastIndexByte(text[:key], '\n') - 1
		for start = end; end < len(text); {
			line := text[end+1 : endOf(text, end+1, "\n")]
			if content := strings.TrimLeft(line, " "); content != "" && len(line)-len(content) <= indent {
				break
			}
			end += 1 + len(line)
		}
		return span{start, end}
	}
	for end < len(text) && text[end-1] == '\\' {
		end = endOf(text, end+1, "\n")
	}
	return span{start, start + len(strings.TrimRight(text[start:end], blanks))}
}

// isProse tells "cannot get token: connection refused" from a token.
func (a assignment) isProse(value span) bool {
	if a.text[a.sign] != ':' || a.quoted || a.before() == '"' || a.before() == '\'' || a.text[a.sign+1:value.start] != " " {
		return false
	}
	if a.isPassword() {
		return opensSentence(a.text, value)
	}
	return ordinaryWord.MatchString(a.text[value.start:value.end])
}

var ordinaryWord = regexp.MustCompile(`^([A-Z]?[a-z']{1,15}|[A-Z]{2,4}|\d{1,3}(/\d+)?)$`)

func opensSentence(text string, value span) bool {
	rest := text[value.end:]
	return ordinaryWord.MatchString(text[value.start:value.end]) && len(rest) > 1 && rest[0] == ' ' && isLetter(rest[1])
}
