package main

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// format is a way to print a List.
type format struct {
	name, head, separator, tail string
	item                        func(*renderer, object) (string, error)
}

// jsonList is what `oc get -o json` prints.
var jsonList = format{
	name: "JSON", head: "{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n", separator: ",\n", tail: "\n    ],\n    \"kind\": \"List\"\n}\n",
	item: func(r *renderer, o object) (string, error) {
		manifest, err := r.fill(o.Self.Kind, o)
		if err != nil {
			return "", err
		}
		compact, err := toJSON(manifest)
		if err != nil {
			return "", err
		}
		const step = "    "
		text := bytes.NewBufferString(step + step)
		err = json.Indent(text, compact, step+step, step)
		return text.String(), err
	},
}

// yamlList is what `oc get -o yaml --show-managed-fields` prints.
var yamlList = format{
	name: "YAML", head: "apiVersion: v1\nitems:\n", separator: "\n", tail: "\nkind: List\n",
	item: func(r *renderer, o object) (string, error) {
		manifest, err := r.render(o)
		return "- " + indent(manifest, 2), err
	},
}

// write prints the cluster as one List.
func (f format) write(to io.Writer, c *cluster) error {
	const objectsAtOnce = 256
	r, before := newRenderer(), f.head
	for objects := range slices.Chunk(c.objects(), objectsAtOnce) {
		items := make([]string, len(objects))
		var rendering errgroup.Group
		rendering.SetLimit(runtime.GOMAXPROCS(0))
		for i, o := range objects {
			rendering.Go(func() (err error) {
				items[i], err = f.item(r, o)
				return err
			})
		}
		if err := rendering.Wait(); err != nil {
			return err
		}
		if _, err := io.WriteString(to, before+strings.Join(items, f.separator)); err != nil {
			return err
		}
		before = f.separator
	}
	_, err := io.WriteString(to, f.tail)
	return err
}
