// Package blockyaml turns the YAML that kubectl writes straight into JSON. docs/dev/performance.md has the measured
// gain. It gives up at anything else (comments, flow style, anchors, tags, odd numbers, errors), which is left to
// a YAML library. FuzzAppendJSON holds the two to the same result.
package blockyaml

import (
	"bytes"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

type converter struct {
	in, out []byte
	// at is the first byte of the next node and column is its indent, or atEnd.
	at, column int
	// afterBlank says that an empty line came before it.
	afterBlank bool
	depthLeft  int
	// keys holds those of every open mapping.
	keys    [][]byte
	scratch []byte
}

const (
	atEnd = -1
	// YAML allows a key of 1,024 characters. Repeated keys are searched for one by one.
	longestKey, mostKeys = 1000, 500
)

var converters = sync.Pool{New: func() any { return new(converter) }}

// AppendJSON converts whole lines, in which values nest no deeper than depth.
func AppendJSON(out, text []byte, depth int) (converted []byte, ok bool) {
	if !bytes.HasSuffix(text, []byte("\n")) || !ordinaryText(text) {
		return nil, false
	}
	c := converters.Get().(*converter)
	defer converters.Put(c)
	*c = converter{in: text, out: out, depthLeft: depth, keys: c.keys[:0], scratch: c.scratch}
	ok = c.nextLine(0) && c.column != atEnd && c.node(atEnd) && c.column == atEnd
	return c.out, ok
}

// ordinaryText reports whether text has no tab, control character, or line break but "\n".
func ordinaryText(text []byte) bool {
	for i := 0; i < len(text); i++ {
		if b := text[i]; b-' ' < 0x7f-' ' || b == '\n' {
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if size == 1 || !unicode.IsGraphic(r) {
			return false
		}
		i += size - 1
	}
	return true
}

// nextLine moves to the first text at or after the line that starts at start.
func (c *converter) nextLine(start int) bool {
	for c.afterBlank = false; start < len(c.in); c.afterBlank = true {
		c.column = Indent(c.in[start:])
		if c.at = start + c.column; c.in[c.at] != '\n' {
			return c.in[c.at] != '#' && (c.column > 0 || !IsMarker(c.line()))
		}
		start = c.at + 1
	}
	c.column = atEnd
	return true
}

// line is the rest of the current line.
func (c *converter) line() []byte {
	return c.in[c.at : c.at+bytes.IndexByte(c.in[c.at:], '\n')]
}

func (c *converter) atDash() bool {
	return c.in[c.at] == '-' && (c.in[c.at+1] == ' ' || c.in[c.at+1] == '\n')
}

func (c *converter) skipSpaces() {
	spaces := Indent(c.in[c.at:])
	c.at, c.column = c.at+spaces, c.column+spaces
}

// node converts what starts here, within a parent at the given indent.
func (c *converter) node(parent int) (ok bool) {
	if c.depthLeft -= 2; c.depthLeft < 0 {
		return false
	}
	switch {
	case c.atDash():
		ok = c.sequence(c.column)
	case keyLength(c.line()) > 0:
		ok = c.mapping(c.column)
	default:
		ok = parent != atEnd && c.scalar(parent)
	}
	c.depthLeft += 2
	return ok
}

func (c *converter) sequence(indent int) bool {
	for separator := byte('['); c.column == indent && c.atDash(); separator = ',' {
		c.out = append(c.out, separator)
		c.at, c.column = c.at+1, c.column+1
		if c.skipSpaces(); c.in[c.at] == '\n' || !c.node(indent) {
			return false
		}
	}
	c.out = append(c.out, ']')
	return c.column <= indent
}

func (c *converter) mapping(indent int) bool {
	outer := len(c.keys)
	for separator := byte('{'); c.column == indent; separator = ',' {
		c.out = append(c.out, separator)
		if !c.key(outer) || !c.value(indent) {
			return false
		}
	}
	c.out, c.keys = append(c.out, '}'), c.keys[:outer]
	return c.column < indent
}

// keyLength is the offset of the colon that ends the line's key, or 0.
func keyLength(line []byte) int {
	from := 0
	if line[0] == '"' || line[0] == '\'' {
		from = 2 + bytes.IndexByte(line[1:], line[0])
		if from == 1 || from == len(line) || line[from] != ':' {
			return 0
		}
	}
	for {
		colon := bytes.IndexByte(line[from:], ':')
		if colon < 0 {
			return 0
		}
		if from += colon + 1; from == len(line) || line[from] == ' ' {
			return from - 1
		}
	}
}

func (c *converter) key(outer int) bool {
	line := c.line()
	length := keyLength(line)
	if length == 0 || length > longestKey || len(c.keys)-outer > mostKeys {
		return false
	}
	key := line[:length]
	if quote := key[0]; quote == '"' || quote == '\'' {
		if key = key[1 : length-1]; bytes.IndexByte(key, quote) >= 0 || bytes.IndexByte(key, '\\') >= 0 {
			return false
		}
	} else if !plainStart(key) || key[length-1] == ' ' || bytes.Contains(key, []byte(" #")) || literalOf(key) != aString {
		return false
	}
	if string(key) == "<<" || slices.ContainsFunc(c.keys[outer:], func(earlier []byte) bool { return bytes.Equal(earlier, key) }) {
		return false
	}
	c.keys = append(c.keys, key)
	c.out = append(appendJSONString(c.out, key), ':')
	c.at += length + 1
	return true
}

func (c *converter) value(indent int) bool {
	if c.skipSpaces(); c.in[c.at] != '\n' {
		return c.scalar(indent)
	}
	switch {
	case !c.nextLine(c.at + 1):
		return false
	case c.column > indent:
		return (c.atDash() || keyLength(c.line()) > 0) && c.node(indent)
	case c.column == indent && c.atDash():
		return c.sequence(indent)
	}
	c.out = append(c.out, "null"...)
	return true
}
