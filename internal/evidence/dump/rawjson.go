package dump

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
	"time"

	"example.com/flightgate/internal/evidence"
)

// valueScanner finds the end of one JSON value, over any number of reads. It leaves validation to the decoder.
type valueScanner struct {
	depth, deepest    int
	inString, escaped bool
}

var structural = [256]bool{'"': true, '{': true, '}': true, '[': true, ']': true}

// scan returns how many bytes of text belong to the value, and whether it ends there.
func (v *valueScanner) scan(text []byte) (n int, done bool) {
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case v.escaped:
			v.escaped = false
		case v.inString:
			for i < len(text) && text[i] != '"' && text[i] != '\\' {
				i++
			}
			if i == len(text) {
				return i, false
			}
			v.escaped = text[i] == '\\'
			if v.inString = v.escaped; !v.inString && v.depth == 0 {
				return i + 1, true
			}
		case v.depth == 0 && (b == ',' || b == '}' || b == ']' || b <= ' '):
			return i, true
		case b == '\n':
			i += indentation(text[i+1:])
		case !structural[b]:
		case b == '"':
			v.inString = true
		case b == '{' || b == '[':
			v.depth++
			v.deepest = max(v.deepest, v.depth)
		default:
			if v.depth--; v.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(text), false
}

// elements yields the values of a JSON array, or the keys and values of an object in turn.
func elements(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := text[min(1, len(text)):]; ; {
			rest = bytes.TrimLeft(rest, " \t\r\n,:")
			n, _ := new(valueScanner).scan(rest)
			if n == 0 || !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// header is what says how to decode a JSON object.
type header struct {
	apiVersion, kind, savedAs string
	// items and metadata are raw, and nil when absent.
	items, metadata []byte
}

// members yields the quoted keys and the values of a JSON object.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		var key []byte
		for element := range elements(object) {
			if key == nil {
				key = element
				continue
			}
			if !yield(key, element) {
				return
			}
			key = nil
		}
	}
}

func headerOf(object []byte) (h header) {
	for key, value := range members(object) {
		switch string(key) {
		case `"apiVersion"`:
			h.apiVersion = unquote(value)
		case `"kind"`:
			h.kind = unquote(value)
		case `"` + savedAsField + `"`:
			h.savedAs = unquote(value)
		case `"items"`:
			h.items = value
		case `"metadata"`:
			h.metadata = value
		}
	}
	return h
}

// withoutManagedFields empties managedFields in place, so that the decoder need not read them.
func withoutManagedFields(object, metadata []byte) []byte {
	for key, value := range members(metadata) {
		if string(key) == `"managedFields"` && value[0] == '[' && len(value) >= len("[]") {
			start := offsetIn(object, value)
			return append(object[:start+1], object[start+len(value)-1:]...)
		}
	}
	return object
}

// offsetIn says where a part of a slice starts. The part has the capacity from its own start on.
func offsetIn(whole, part []byte) int { return cap(whole) - cap(part) }

// unindent removes, in place, each line's indentation, which is more than half of what `oc get -o json` prints.
// The line breaks stay, so text that is not JSON does not become JSON.
func unindent(text []byte) []byte {
	kept := 0
	for rest := text; len(rest) > 0; {
		length := bytes.IndexByte(rest, '\n') + 1
		if length == 0 {
			length = len(rest)
		}
		kept += copy(text[kept:], rest[:length])
		rest = rest[length+indentation(rest[length:]):]
	}
	return text[:kept]
}

// indentation counts the spaces that start a text, in whole steps of four.
func indentation(text []byte) (n int) {
	const step = "    "
	for len(text) >= n+len(step) && string(text[n:n+len(step)]) == step {
		n += len(step)
	}
	return n
}

// unquote returns "" for anything but a string.
func unquote(value []byte) (text string) {
	if len(value) >= 2 && value[0] == '"' && bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : len(value)-1])
	}
	_ = json.Unmarshal(value, &text)
	return text
}

// pastTimes are the fields that cannot lie ahead of the capture, unlike a deletionTimestamp.
var pastTimes = map[string]bool{
	"creationTimestamp": true, "lastTransitionTime": true, "lastHeartbeatTime": true,
	"firstTimestamp": true, "lastTimestamp": true, "eventTime": true, "lastObservedTime": true,
}

// newestTime reads the text, so that the capture time does not depend on which kinds the checks decode.
func newestTime(object []byte) (newest time.Time) {
	for from := 0; ; {
		at := bytes.Index(object[from:], []byte("Time"))
		if at < 0 {
			return newest
		}
		at += from
		length := bytes.IndexByte(object[at:], '"')
		if length < 0 {
			return newest
		}
		from = at + length + 1
		if !pastTimes[string(object[bytes.LastIndexByte(object[:at], '"')+1:at+length])] {
			continue
		}
		value, quoted := bytes.CutPrefix(bytes.TrimLeft(object[from:], ": \t\r\n"), []byte(`"`))
		value, _, _ = bytes.Cut(value, []byte(`"`))
		var moment time.Time
		if quoted && moment.UnmarshalText(value) != nil {
			_ = moment.UnmarshalJSON(evidence.StandardTimes(strconv.AppendQuote(nil, string(value))))
		}
		if moment.After(newest) {
			newest = moment
		}
	}
}
