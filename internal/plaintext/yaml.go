package plaintext

import "bytes"

// CountValues counts the lines of a YAML or JSON text and the values that share one, without parsing it.
// A parser makes at most two nodes of each, and a node takes some hundred times the memory of its text.
func CountValues(text []byte) (count int) {
	for _, mark := range []string{"\n", "\u0085", "\u2028", "\u2029", ",", "[", "{", "- ", "? "} {
		count += bytes.Count(text, []byte(mark))
	}
	return count + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
