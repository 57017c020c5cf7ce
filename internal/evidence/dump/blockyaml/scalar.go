package blockyaml

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (c *converter) scalar(parent int) bool {
	line := c.line()
	switch text := bytes.TrimRight(line, " "); {
	case string(text) == "{}", string(text) == "[]":
		c.out = append(c.out, text...)
		return c.nextLine(c.at + len(line) + 1)
	case string(text) == "|", string(text) == "|-":
		return c.literal(parent, c.at+len(line)+1, string(text) == "|")
	case text[0] == '"', text[0] == '\'':
		return c.quoted(parent)
	}
	return plainStart(line) && c.plain(parent)
}

func plainStart(text []byte) bool {
	if text[0] == '-' {
		return !IsDash(text)
	}
	return strings.IndexByte("?:,[]{}#&*!|>'\"%@`", text[0]) < 0
}

// plain joins the lines of an unquoted scalar.
func (c *converter) plain(parent int) bool {
	c.scratch = c.scratch[:0]
	for {
		line := c.line()
		c.scratch = append(c.scratch, bytes.TrimRight(line, " ")...)
		if !c.nextLine(c.at+len(line)+1) || c.column > parent && c.afterBlank {
			return false
		}
		if c.column <= parent {
			break
		}
		c.scratch = append(c.scratch, ' ')
	}
	text := c.scratch
	if bytes.Contains(text, []byte(": ")) || bytes.Contains(text, []byte(" #")) || text[len(text)-1] == ':' {
		return false
	}
	switch literalOf(text) {
	case aString:
		c.out = appendJSONString(c.out, text)
	case asInJSON:
		c.out = append(c.out, text...)
	default:
		return false
	}
	return true
}

// literal says what an unquoted scalar means in YAML 1.1.
type literal int

const (
	aString literal = iota
	// asInJSON is true, false, null or a small decimal integer.
	asInJSON
	// doubtful may be another spelling of those, or a fraction.
	doubtful
)

func literalOf(text []byte) literal {
	if first := text[0]; first-'0' < 10 || first == '-' || first == '+' || first == '.' {
		return numberOf(text)
	}
	if len(text) > len("false") {
		return aString
	}
	if word := string(text); word == "true" || word == "false" || word == "null" {
		return asInJSON
	}
	var lower [len("false")]byte
	for i, b := range text {
		lower[i] = b | ('a' - 'A')
	}
	switch string(lower[:len(text)]) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null", "~":
		return doubtful
	}
	return aString
}

func numberOf(text []byte) literal {
	const mostDigits = 15
	digits := bytes.TrimPrefix(text, []byte("-"))
	others := bytes.TrimLeft(digits, "0123456789")
	switch {
	case len(others) == 0 && len(digits) > 0 && len(digits) <= mostDigits && (digits[0] != '0' || len(text) == 1):
		return asInJSON
	case string(text) == ".", bytes.Count(text, []byte(".")) > 1, bytes.Count(text, []byte("-")) > 2, bytes.ContainsAny(others, "GKMmks%/:="):
		return aString
	}
	bare := strings.ToLower(strings.TrimLeft(strings.ReplaceAll(string(text), "_", ""), "+-"))
	_, notFloat := strconv.ParseFloat(bare, 64)
	_, notInteger := strconv.ParseUint(bare, 0, 64)
	if errors.Is(notFloat, strconv.ErrSyntax) && errors.Is(notInteger, strconv.ErrSyntax) && bare != ".inf" && bare != ".nan" && !strings.HasPrefix(bare, "0b") {
		return aString
	}
	return doubtful
}

// literal reads the lines below a "|", which start at start.
func (c *converter) literal(parent, start int, keepLastBreak bool) bool {
	indent := Indent(c.in[start:])
	if start == len(c.in) || indent <= parent || c.in[start+indent] == '\n' {
		return false
	}
	c.scratch = c.scratch[:0]
	length := 0
	for line := range bytes.Lines(c.in[start:]) {
		if spaces := Indent(line); line[spaces] == '\n' && spaces <= indent {
			c.scratch = append(c.scratch, '\n')
		} else if spaces < indent {
			break
		} else {
			c.scratch = append(c.scratch, line[indent:]...)
			length = len(c.scratch)
		}
		start += len(line)
	}
	if !keepLastBreak {
		length--
	}
	c.out = appendJSONString(c.out, c.scratch[:length])
	return c.nextLine(start) && c.column <= parent
}

func (c *converter) quoted(parent int) bool {
	quote := c.in[c.at]
	c.scratch = c.scratch[:0]
	// kept is the length of the text that trimming a line's trailing space must not remove.
	kept := 0
	for c.at++; ; {
		switch b := c.in[c.at]; {
		case b == '\'' && quote == '\'' && c.in[c.at+1] == '\'':
			c.scratch, c.at = append(c.scratch, b), c.at+2
		case b == quote:
			c.out = appendJSONString(c.out, c.scratch)
			return c.in[c.at+1] == '\n' && c.nextLine(c.at+2) && c.column <= parent
		case b == '\n':
			if c.scratch = c.scratch[:kept]; !c.fold(parent, " ") {
				return false
			}
		case b == '\\' && quote == '"':
			if !c.escape(parent) {
				return false
			}
		default:
			if c.scratch, c.at = append(c.scratch, b), c.at+1; b == ' ' {
				continue
			}
		}
		kept = len(c.scratch)
	}
}

// fold moves from a line's end to the next text. Each empty line between stands for a break, and none for joint.
func (c *converter) fold(parent int, joint string) bool {
	for breaks := 0; c.at+1 < len(c.in); breaks++ {
		indent := Indent(c.in[c.at+1:])
		if c.at += 1 + indent; c.in[c.at] != '\n' {
			if breaks == 0 {
				c.scratch = append(c.scratch, joint...)
			}
			return indent > parent
		}
		c.scratch = append(c.scratch, '\n')
	}
	return false
}

func (c *converter) escape(parent int) bool {
	switch c.in[c.at+1] {
	case '\n':
		c.at++
		return c.fold(parent, "")
	case ' ':
		c.scratch, c.at = append(c.scratch, ' '), c.at+2
		return true
	case 'n', 't', 'r', '"', '\\', 'x', 'u', 'U':
		// Go spells these as YAML does.
		sequence := string(c.in[c.at:min(c.at+len(`\U00000000`), len(c.in))])
		r, _, rest, err := strconv.UnquoteChar(sequence, '"')
		c.scratch, c.at = utf8.AppendRune(c.scratch, r), c.at+len(sequence)-len(rest)
		return err == nil
	}
	return false
}

func appendJSONString(out, text []byte) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	from := 0
	for i, b := range text {
		if b >= ' ' && b != '"' && b != '\\' {
			continue
		}
		out, from = append(out, text[from:i]...), i+1
		if b < ' ' {
			out = append(out, '\\', 'u', '0', '0', hex[b>>4], hex[b&0xf])
		} else {
			out = append(out, '\\', b)
		}
	}
	return append(append(out, text[from:]...), '"')
}
