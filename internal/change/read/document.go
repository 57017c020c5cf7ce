package read

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	kubeyaml "sigs.k8s.io/yaml"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/plaintext"
)

// document is one YAML document or JSON value of a file. It is read twice: by oc's own parser for what it means,
// where 0644 is octal and yes is true, and by yaml.v3 for its lines.
type document struct {
	text []byte
	// line is the file's line on which text starts.
	line   int
	isJSON bool
	value  any
	// node is nil for the rare JSON that is not YAML.
	node *yaml.Node
}

var errJoined = errors.New("another object starts here; put a line with --- between the two")

// parse returns the documents that are not empty.
func (r *reader) parse(file string, text []byte, aboutNodes bool) (documents []document, err error) {
	for _, doc := range split(text) {
		if line, err := r.decode(&doc, aboutNodes); err != nil {
			return nil, fmt.Errorf("%s: %w", change.Location{File: file, Line: line}, err)
		}
		if doc.value != nil {
			documents = append(documents, doc)
		}
	}
	return documents, nil
}

// split cuts at each "---" as oc does, which also ends every line with a bare line feed.
func split(text []byte) (documents []document) {
	current, number := document{line: 1}, 0
	for line := range bytes.Lines(text) {
		number++
		if len(current.text) == 0 || bytes.HasPrefix(line, []byte(plaintext.ByteOrderMark+"---")) {
			line = bytes.TrimPrefix(line, []byte(plaintext.ByteOrderMark))
		}
		if isSeparator(line) {
			documents, current = append(documents, splitJSON(current)...), document{line: number + 1}
			continue
		}
		if content, ended := bytes.CutSuffix(line, []byte("\n")); ended {
			line = bytes.TrimSuffix(content, []byte("\r"))
		}
		current.text = append(append(current.text, line...), '\n')
	}
	return append(documents, splitJSON(current)...)
}

func isSeparator(line []byte) bool {
	rest, found := bytes.CutPrefix(line, []byte("---"))
	rest = bytes.TrimSpace(rest)
	return found && (len(rest) == 0 || rest[0] == '#' && !bytes.Contains(rest, []byte("\r")))
}

// splitJSON cuts a stream of JSON objects, which needs no separator.
func splitJSON(whole document) (values []document) {
	start := bytes.TrimSpace(whole.text)
	if len(start) == 0 {
		return nil
	}
	if start[0] != '{' {
		return []document{whole}
	}
	decoder, offset, line := json.NewDecoder(bytes.NewReader(whole.text)), int64(0), whole.line
	for {
		err := decoder.Decode(&json.RawMessage{})
		if errors.Is(err, io.EOF) {
			return values
		}
		if err != nil {
			return []document{whole}
		}
		text := whole.text[offset:decoder.InputOffset()]
		values = append(values, document{text: text, line: line, isJSON: true})
		offset, line = decoder.InputOffset(), line+bytes.Count(text, []byte("\n"))
	}
}

// decode returns the line of its error, or 0.
func (r *reader) decode(doc *document, aboutNodes bool) (line int, err error) {
	if line := doc.secondKind(); line > 0 {
		return line, errJoined
	}
	if err := r.admit(doc, aboutNodes); err != nil {
		return doc.line, err
	}
	var root yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(doc.text))
	err = decoder.Decode(&root)
	switch {
	case errors.Is(err, io.EOF):
		return 0, nil
	case err != nil && !doc.isJSON:
		return doc.syntaxError(err)
	case err == nil:
		doc.node = root.Content[0]
		repeated := measure(doc.node, doc.line-1, map[*yaml.Node]int{}).repeated
		if repeated > maxObjectSize {
			return doc.line, fmt.Errorf("with its aliases written out, %w", errObjectTooLarge)
		}
		if aboutNodes {
			r.room -= repeated
		}
		if r.room < 0 {
			return doc.line, fmt.Errorf("with its aliases written out, %w", errTooLarge)
		}
		for _, repeat := range repeatsIn(doc.node) {
			if key := repeat.second.Value; key == "apiVersion" || key == "kind" || key == "variant" {
				return repeat.second.Line, errJoined
			}
		}
		// oc would drop whatever follows the first document without a word.
		var next yaml.Node
		if err := decoder.Decode(&next); err == nil {
			return doc.line - 1 + next.Line, errJoined
		} else if !errors.Is(err, io.EOF) {
			line, _ := doc.syntaxError(err)
			return line, errJoined
		}
	}
	text := doc.text
	if !doc.isJSON {
		if text, err = kubeyaml.YAMLToJSON(text); err != nil {
			return doc.syntaxError(err)
		}
	}
	if kubejson.Unmarshal(text, &doc.value) != nil {
		return doc.line, errors.New("a number is out of range, or the nesting is too deep")
	}
	return 0, nil
}

// secondKind finds the usual case of joined objects without parsing, which is slow on a large file.
func (d *document) secondKind() int {
	const large = 1 << 20
	if d.isJSON || len(d.text) < large {
		return 0
	}
	number, seen := d.line-1, map[string]bool{}
	for line := range bytes.Lines(d.text) {
		number++
		for _, key := range []string{"apiVersion: ", "kind: "} {
			if !bytes.HasPrefix(line, []byte(key)) {
				continue
			}
			if seen[key] {
				return number
			}
			seen[key] = true
		}
	}
	return 0
}

var lineInError = regexp.MustCompile(`^line (\d+): `)

// syntaxError leaves out what the parser quotes of the document, which may hold a node's secrets.
func (d *document) syntaxError(err error) (line int, _ error) {
	line = d.line
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if match := lineInError.FindStringSubmatch(message); match != nil {
		within, _ := strconv.Atoi(match[1])
		line, message = d.line-1+within, message[len(match[0]):]
	}
	for _, quotes := range []string{"invalid map key", "unsupported map key", "cannot decode", "unknown anchor"} {
		if strings.Contains(message, quotes) {
			message = quotes
		}
	}
	if hasPlaceholders(d.text) {
		message += "; if this is a template, render it first"
	}
	return line, errors.New("not valid YAML: " + message)
}

// extent is a node's size with its aliases written out, and the part of that which they add.
type extent struct{ size, repeated int }

// measure also moves each node down by the lines that precede its document.
func measure(node *yaml.Node, linesBefore int, anchors map[*yaml.Node]int) extent {
	node.Line += linesBefore
	if node.Kind == yaml.AliasNode {
		return extent{anchors[node.Alias], anchors[node.Alias]}
	}
	total := extent{size: 1 + len(node.Value)}
	for _, child := range node.Content {
		part := measure(child, linesBefore, anchors)
		total = extent{min(total.size+part.size, MaxSize+1), min(total.repeated+part.repeated, MaxSize+1)}
	}
	if node.Anchor != "" {
		anchors[node] = total.size
	}
	return total
}

// repeat is a key that one mapping has twice.
type repeat struct{ first, second *yaml.Node }

func repeatsIn(mapping *yaml.Node) (repeats []repeat) {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	keys := map[string]*yaml.Node{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if first := keys[key.Value]; first != nil && key.Value != "<<" {
			repeats = append(repeats, repeat{first, key})
		}
		keys[key.Value] = key
	}
	return repeats
}
