package dump

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"

	"example.com/flightgate/internal/evidence/dump/blockyaml"
)

var (
	itemsKey  = regexp.MustCompile(`^["']?items["']?\s*:\s*(#.*)?$`)
	headerKey = regexp.MustCompile(`^(apiVersion|kind|items|metadata):`)
	anchor    = regexp.MustCompile(`(?:[:,\[-] +|\[)&([\w-]+)`)
	alias     = regexp.MustCompile(`(?:[:,\[-] +|\[)\*([\w-]+)`)
)

// yamlSplitter cuts at document markers, and at the dashes of a top-level list or of a top-level "items".
type yamlSplitter struct {
	*splitter
	// rest is the current document without its items, and keys names the header fields that it has.
	rest     []byte
	restLine int
	keys     []string
	// inItems says that the lines belong to items, whose dashes stand at indent once the first is seen.
	inItems, hasItems bool
	indent            int
	item              []byte
	itemLine          int
	// anchors maps each anchor to the items that define it and those that they need in turn, by line.
	anchors     map[string]map[int][]byte
	anchorBytes int64
	// earlier is what the objects so far mean for the last, and ending is set once the file has ended.
	earlier ending
	ending  *ending
}

func (s *splitter) splitYAML() error {
	y := &yamlSplitter{splitter: s}
	for {
		line, err := y.readLine()
		if errors.Is(err, io.EOF) {
			return y.endFile()
		}
		if err == nil {
			err = y.take(line)
		}
		if err != nil {
			return err
		}
		if len(y.item) > y.limits.objectBytes || len(y.rest) > y.limits.objectBytes {
			return y.limits.objectTooLarge()
		}
	}
}

func (y *yamlSplitter) endFile() error {
	if y.inItems && y.itemLine == 0 {
		return errors.New(`the List is cut off: nothing follows "items"; save it again`)
	}
	y.ending = &ending{follows: y.earlier.follows, followsUID: y.earlier.followsUID, unterminated: y.unterminated}
	return y.endDocument()
}

func (y *yamlSplitter) emitObject(next *piece) error {
	y.earlier.follows = true
	y.earlier.followsUID = y.earlier.followsUID || bytes.Contains(next.text, []byte(" uid: "))
	return y.emit(next)
}

func (y *yamlSplitter) take(line []byte) error {
	indent := blockyaml.Indent(line)
	text := line[indent:]
	if y.inItems {
		switch {
		case blockyaml.IsDash(text) && (y.itemLine == 0 || indent == y.indent):
			err := y.endItem()
			y.indent, y.itemLine, y.item = indent, y.line, appendLine(y.item, line)
			return err
		case y.itemLine > 0 && (indent > 0 || len(text) == 0 || text[0] == '#' || text[0] == '\t'):
			y.item = appendLine(y.item, line)
			return nil
		case isBlank(text):
			return nil
		}
	}
	if indent == 0 && len(text) > 0 {
		return y.takeTopLevel(line)
	}
	y.keep(line)
	return nil
}

func (y *yamlSplitter) takeTopLevel(line []byte) error {
	if skipped, err := y.skipChatter(line); skipped || err != nil {
		return err
	}
	if blockyaml.IsMarker(line) {
		err := y.endDocument()
		y.keep(bytes.TrimLeft(line[len("---"):], " \t"))
		return err
	}
	if len(y.rest) == 0 && line[0] == '%' {
		return nil
	}
	if len(y.rest) == 0 && !y.inItems && blockyaml.IsDash(line) {
		y.inItems = true
		return y.take(line)
	}
	if err := y.endItem(); err != nil {
		return err
	}
	// Lists that were appended to one file have no marker between them, but repeat their fields.
	if key := headerKey.Find(line); key != nil {
		if slices.Contains(y.keys, string(key)) {
			if err := y.endDocument(); err != nil {
				return err
			}
		}
		y.keys = append(y.keys, string(key))
	}
	y.inItems = itemsKey.Match(line)
	y.hasItems = y.hasItems || y.inItems
	y.keep(line)
	return nil
}

func (y *yamlSplitter) keep(line []byte) {
	if len(y.rest) == 0 {
		if isBlank(line) {
			return
		}
		y.restLine = y.line
	}
	y.rest = appendLine(y.rest, line)
}

func (y *yamlSplitter) endItem() error {
	if y.itemLine == 0 {
		return nil
	}
	next := &piece{file: y.file, role: item, yaml: true, line: y.itemLine, text: y.item, ending: y.ending}
	y.item, y.itemLine = y.item[:0], 0
	if err := y.linkAnchors(next); err != nil {
		return err
	}
	return y.emitObject(next)
}

// linkAnchors gives an item the earlier items that its aliases need. Ansible and PyYAML write such lists.
func (y *yamlSplitter) linkAnchors(next *piece) error {
	defines := bytes.Contains(next.text, []byte(" &")) || bytes.Contains(next.text, []byte("[&"))
	if !defines && (len(y.anchors) == 0 || bytes.IndexByte(next.text, '*') < 0) {
		return nil
	}
	needed, used := map[int][]byte{}, map[string]bool{}
	for _, match := range alias.FindAllSubmatch(next.text, -1) {
		if name := string(match[1]); !used[name] {
			used[name] = true
			maps.Copy(needed, y.anchors[name])
		}
	}
	for _, line := range slices.Sorted(maps.Keys(needed)) {
		next.anchors = append(next.anchors, needed[line]...)
	}
	y.anchorBytes += int64(len(next.anchors))
	if y.anchorBytes > y.limits.aliasBytes || len(next.anchors) > y.limits.objectBytes {
		return y.limits.aliasesTooLarge()
	}
	needed[next.line] = bytes.Clone(next.text)
	for _, match := range anchor.FindAllSubmatch(next.text, -1) {
		if y.anchors == nil {
			y.anchors = map[string]map[int][]byte{}
		}
		y.anchors[string(match[1])] = needed
	}
	return nil
}

func (y *yamlSplitter) endDocument() error {
	if err := y.endItem(); err != nil {
		return err
	}
	last := &piece{file: y.file, role: document, yaml: true, line: y.restLine, text: y.rest, ending: y.ending}
	if y.hasItems {
		last.role, last.ending = envelope, nil
	}
	*y = yamlSplitter{splitter: y.splitter, rest: y.rest[:0], item: y.item, anchorBytes: y.anchorBytes, earlier: y.earlier}
	if len(last.text) == 0 {
		return nil
	}
	return y.emitObject(last)
}

func appendLine(text, line []byte) []byte { return append(append(text, line...), '\n') }

func isBlank(line []byte) bool {
	text := bytes.TrimLeft(line, " \t")
	return len(text) == 0 || text[0] == '#'
}
