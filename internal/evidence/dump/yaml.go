package dump

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/evidence/dump/blockyaml"
)

// yamlToJSON converts a piece. An item is a list of one, after the items whose anchors it uses.
func (d *decoder) yamlToJSON(p *piece, scratch *[]byte) ([]byte, error) {
	if converted, ok := blockyaml.AppendJSON((*scratch)[:0], p.text, d.limits.depth); ok {
		if *scratch = converted; p.role == item {
			return converted[1 : len(converted)-1], nil
		}
		return converted, nil
	}
	converted, err := d.convertAnyYAML(p)
	if err != nil || p.role != item {
		return converted, err
	}
	var last []byte
	for last = range elements(converted) {
	}
	return last, nil
}

func (d *decoder) convertAnyYAML(p *piece) ([]byte, error) {
	// An editor that saves in a Windows code page garbles a few letters of some message, which no check minds.
	text := bytes.ToValidUTF8(slices.Concat(p.anchors, p.text), []byte("\uFFFD"))
	if bytes.IndexByte(text, '*') >= 0 && bytes.IndexByte(text, '&') >= 0 {
		if err := d.weighAliases(text); err != nil {
			return nil, err
		}
	}
	converted, err := yaml.YAMLToJSON(text)
	if err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return nil, d.limits.tooDeep()
		}
		if strings.Contains(err.Error(), "excessive aliasing") {
			return nil, d.limits.aliasesTooLarge()
		}
		return nil, yamlProblem(err, p.line-bytes.Count(p.anchors, []byte("\n")))
	}
	var value valueScanner
	if value.scan(converted); value.deepest > d.limits.depth {
		return nil, d.limits.tooDeep()
	}
	return converted, nil
}

var yamlErrorLine = regexp.MustCompile(`^yaml: line (\d+): `)

// yamlProblem counts the parser's line from the top of the file.
func yamlProblem(err error, firstLine int) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if match := yamlErrorLine.FindStringSubmatch(err.Error()); match != nil {
		within, _ := strconv.Atoi(match[1])
		firstLine, cause = firstLine+within-1, err.Error()[len(match[0]):]
	}
	return lineError{firstLine, errors.New("it is not valid YAML, or is cut off: " + cause)}
}

type lineError struct {
	line int
	error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.error) }
func (e lineError) Unwrap() error { return e.error }

// weighAliases refuses text whose aliases expand too far, before anything expands them.
func (d *decoder) weighAliases(text []byte) error {
	var root yamlv3.Node
	if yamlv3.Unmarshal(text, &root) != nil {
		// The conversion reports it.
		return nil
	}
	most := d.limits.objectBytes
	weights := map[*yamlv3.Node]int{}
	var weigh func(*yamlv3.Node) int
	weigh = func(node *yamlv3.Node) int {
		if node.Alias != nil {
			// An anchor is weighed before its aliases, unless it holds one of them.
			if weight, known := weights[node.Alias]; known {
				return weight
			}
			return most + 1
		}
		weight := len(node.Value) + most/d.limits.objectValues
		for _, child := range node.Content {
			weight = min(weight+weigh(child), most+1)
		}
		if node.Anchor != "" {
			weights[node] = weight
		}
		return weight
	}
	weight := weigh(&root)
	if weight > most || len(weights) > 0 && d.aliasBytes.Add(int64(weight)) > d.limits.aliasBytes {
		return d.limits.aliasesTooLarge()
	}
	return nil
}
