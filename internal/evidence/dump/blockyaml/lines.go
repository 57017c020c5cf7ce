package blockyaml

import "bytes"

// Indent counts the spaces that a line starts with.
func Indent(line []byte) int {
	for i, b := range line {
		if b != ' ' {
			return i
		}
	}
	return len(line)
}

// IsDash reports whether text starts an element of a list.
func IsDash(text []byte) bool {
	return len(text) > 0 && text[0] == '-' && (len(text) == 1 || text[1] == ' ')
}

// IsMarker reports whether a line starts or ends a document.
func IsMarker(line []byte) bool {
	marked := bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))
	return marked && (len(line) == 3 || line[3] == ' ' || line[3] == '\t')
}
