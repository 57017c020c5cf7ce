package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/s2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// found is one thing in a piece: an object, an object that does not say its kind, or the end of a list.
type found struct {
	kind schema.GroupKind
	// objects holds the object once for each wanted kind that it is of.
	objects []kindObject
	newest  time.Time
	// kindless is the JSON of an item that waits for its list to name the kind, compressed because a whole cluster's pods can.
	kindless []byte
	list     *listEnd
}

type kindObject struct {
	kind   cluster.Kind
	object cluster.Object
}

// listEnd is what a list says of its items.
type listEnd struct {
	// apiVersion and kind are those of the items. kind is "" in a plain List.
	apiVersion, kind string
	// paged marks one page of a longer list.
	paged bool
	saved *savedHeader
}

// decoder turns pieces into objects. It is safe for concurrent use.
type decoder struct {
	kinds      *catalog
	limits     limits
	aliasBytes atomic.Int64
}

// scratch is what one goroutine reuses from piece to piece.
type scratch struct {
	json     []byte
	replicas evidence.Replicas
}

// decode keeps nothing of the piece's text.
func (d *decoder) decode(p *piece, scratch *scratch) {
	if p.role == end || p.role == remark || p.role == decoded {
		return
	}
	p.err = d.decodeText(p, scratch)
	if _, located := errors.AsType[lineError](p.err); p.err != nil && !located {
		p.err = lineError{p.line, p.err}
	}
	p.text, p.anchors = nil, nil
}

func (d *decoder) decodeText(p *piece, scratch *scratch) (err error) {
	text := p.text
	most := d.limits.objectValues
	if len(text) > most && bytes.Count(text, []byte(","))+bytes.Count(text, []byte("\n")) > most {
		return pastLimit("one object has more than %d values", most)
	}
	if p.yaml {
		if text, err = d.yamlToJSON(p, &scratch.json); err != nil {
			return err
		}
	} else {
		text = unindent(text)
	}
	var cut error
	if p.ending != nil {
		cut = d.cutOff(p, text)
	}
	if err := d.decodeValue(p, scratch, text, p.role == item); err != nil || cut == nil {
		return err
	}
	// Half an object would give false findings.
	for i := range p.found {
		p.found[i] = found{kind: p.found[i].kind}
	}
	return cut
}

func (d *decoder) decodeValue(p *piece, scratch *scratch, text []byte, inList bool) error {
	switch {
	case string(text) == "null" && !inList:
		return nil
	case bytes.HasPrefix(text, []byte("[")) && !inList:
		return d.decodeItems(p, scratch, text)
	case !bytes.HasPrefix(text, []byte("{")):
		return fmt.Errorf("want a Kubernetes object, not %.40s: the file may be cut off", text)
	}
	h := headerOf(text)
	switch {
	case h.kind == "Table" && strings.HasPrefix(h.apiVersion, "meta.k8s.io/"):
		return errors.New("it is a table: " + saveAgain)
	case h.kind == "Status" && h.apiVersion == "v1":
		var status metav1.Status
		_ = json.Unmarshal(text, &status)
		return fmt.Errorf("it holds the API server's error and no objects: %.200q", status.Message)
	case h.kind == "Report" && strings.HasPrefix(h.apiVersion, savedGroup+"/"):
		return fmt.Errorf("%w: it is a report, which goes with --baseline", errForeign)
	case h.items != nil && (!inList || strings.HasSuffix(h.kind, "List")), h.kind == "List":
		return d.decodeList(p, scratch, text, h)
	case !p.yaml && d.kinds.wanted[h.kind] == nil && !json.Valid(text):
		// Nothing else will parse this text, and a lost bracket may have merged many objects into one.
		return errors.New("it is not valid JSON")
	case h.kind == "" && p.file.place.kind.Empty():
		if h.metadata == nil {
			return errors.New("an object has neither kind nor metadata: the file may be cut off")
		}
		p.found = append(p.found, found{kindless: bytes.Clone(s2.Encode(nil, text))})
		return nil
	}
	kind := p.file.place.kind
	if h.kind != "" {
		kind = d.kinds.resolve(h.apiVersion, h.kind)
	}
	if d.kinds.misspelt(kind) {
		return fmt.Errorf("no object has the kind %.60q: it was changed after it was saved", kind.Kind)
	}
	object, err := d.decodeObject(text, h, kind, &scratch.replicas)
	if err == nil {
		p.found = append(p.found, object)
	}
	return err
}

func (d *decoder) decodeItems(p *piece, scratch *scratch, array []byte) error {
	for element := range elements(array) {
		if err := d.decodeValue(p, scratch, element, true); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) decodeList(p *piece, scratch *scratch, text []byte, h header) (err error) {
	list := &listEnd{apiVersion: h.apiVersion}
	switch kind, isList := strings.CutSuffix(h.kind, "List"); {
	case h.kind == savedKind && strings.HasPrefix(h.apiVersion, savedGroup+"/"):
		if list.saved, err = readSavedHeader(text, h.apiVersion); err != nil {
			return err
		}
	case isList:
		list.kind = kind
	case h.kind == "" && !p.yaml && !p.file.place.kind.Empty():
		// Some collectors leave the kind out, and JSON that parses is not cut off.
	default:
		return errors.New(`the List is cut off: it has "items" and no "kind: List"; save it again`)
	}
	if bytes.HasPrefix(h.items, []byte("[")) {
		if err := d.decodeItems(p, scratch, h.items); err != nil {
			return err
		}
	} else if h.items != nil && string(h.items) != "null" {
		return errors.New(`"items" is not a list`)
	}
	var meta metav1.ListMeta
	_ = json.Unmarshal(h.metadata, &meta)
	list.paged = meta.Continue != ""
	p.found = append(p.found, found{list: list})
	return nil
}

func (d *decoder) decodeObject(text []byte, h header, kind schema.GroupKind, replicas *evidence.Replicas) (found, error) {
	named := d.nameOf(kind, h)
	text = withoutManagedFields(text, h.metadata)
	result := found{kind: kind, newest: newestTime(text)}
	for _, wanted := range d.kinds.wanted[kind.Kind] {
		info := wanted.Info()
		if info.Group != kind.Group || h.savedAs != "" && h.savedAs != info.ID {
			continue
		}
		if named != nil && !info.Admits(named.Namespace, named.Name) {
			// No snapshot takes it, but it still shows which namespaces the file holds.
			result.objects = append(result.objects, kindObject{wanted, named})
			continue
		}
		object, err := unmarshal(text, wanted, h.apiVersion, replicas)
		if err != nil {
			return result, fmt.Errorf("a %s does not parse: %w", kind.Kind, err)
		}
		if object.GetName() == "" {
			return result, fmt.Errorf("a %s has no name: the file may be cut off, or hold manifests and not a cluster's objects", kind.Kind)
		}
		result.objects = append(result.objects, kindObject{wanted, object})
	}
	return result, nil
}

// nameOf returns an object's name alone if a kind wants only some such objects, and otherwise nil. A cluster has
// thousands of ConfigMaps, and several kinds each want one.
func (d *decoder) nameOf(kind schema.GroupKind, h header) *metav1.PartialObjectMetadata {
	narrowed := func(wanted cluster.Kind) bool { return !wanted.Info().Admits("", "") }
	if !slices.ContainsFunc(d.kinds.wanted[kind.Kind], narrowed) {
		return nil
	}
	var meta struct{ Namespace, Name string }
	if json.Unmarshal(h.metadata, &meta) != nil || meta.Name == "" {
		return nil
	}
	return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: meta.Namespace, Name: meta.Name}}
}
