package dump

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/klauspost/compress/s2"
	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/redact"
)

// content is what a file turned out to hold.
type content struct {
	// held has an entry for each kind of which the file has an object or a list, with the objects' namespaces.
	held map[schema.GroupKind]sets.Set[string]
	// objects counts those of any kind, and lists the lists.
	objects, lists int
	// typedLists names the kinds of the lists in order, and emptyPodLists counts some of them.
	typedLists    []string
	emptyPodLists int
	saved         *savedHeader
	// complaint is an error message that was saved among the objects.
	complaint string
	problem   error
	// kept holds the objects of wanted kinds, newest the latest time in any, and related what its operators relate to.
	kept    []kindObject
	newest  time.Time
	related []configv1.ObjectReference

	// listStart is the count of objects at the end of the last list.
	listStart int
	// kindless holds the items that wait for their list's kind.
	kindless [][]byte
}

func (c *content) hold(kind schema.GroupKind) sets.Set[string] {
	if c.held == nil {
		c.held = map[schema.GroupKind]sets.Set[string]{}
	}
	if c.held[kind] == nil {
		c.held[kind] = sets.New[string]()
	}
	return c.held[kind]
}

// collector puts decoded pieces into the snapshot, and notes what each file held.
type collector struct {
	decoder  *decoder
	builder  *cluster.Builder
	files    []*file
	identity identity
	kept     int
	// stale holds the kinds that lost objects with a file that was dropped, by ID.
	stale map[string]cluster.Kind
}

func newCollector(decoder *decoder) *collector {
	return &collector{decoder: decoder, builder: cluster.NewBuilder(), stale: map[string]cluster.Kind{}}
}

func (c *collector) collect(p *piece) error {
	f := p.file
	problem := p.err
	for _, found := range p.found {
		problem = cmp.Or(problem, c.take(f, found))
	}
	switch p.role {
	case remark:
		f.content.complaint = cmp.Or(f.content.complaint, redact.Text(string(p.text)))
	case end:
		problem = cmp.Or(problem, c.nameKindless(f, listEnd{}), c.checkAnswer(f))
		if problem == nil && f.place.layout == loose && f.content.objects+f.content.lists == 0 {
			problem = errForeign
		}
		c.files = append(c.files, f)
	}
	problem = cmp.Or(c.decoder.limits.checkKept(c.kept), problem)
	if problem != nil && (f.named || errors.Is(problem, errLimit) || errors.Is(problem, errSavedFormat)) {
		return fmt.Errorf("%s: %w", f.name, problem)
	}
	f.content.problem = cmp.Or(f.content.problem, problem)
	return nil
}

func (c *collector) take(f *file, found found) error {
	switch {
	case found.list != nil:
		return c.endList(f, *found.list)
	case found.kindless != nil:
		c.kept++
		f.content.kindless = append(f.content.kindless, found.kindless)
		return nil
	}
	c.kept += len(found.objects)
	f.content.objects++
	namespaces := f.content.hold(found.kind)
	if found.newest.After(f.content.newest) {
		f.content.newest = found.newest
	}
	for _, kept := range found.objects {
		namespaces.Insert(kept.object.GetNamespace())
		c.identity.note(f, kept.object)
		if operator, ok := kept.object.(*configv1.ClusterOperator); ok {
			f.content.related = append(f.content.related, operator.Status.RelatedObjects...)
		}
		c.builder.Add(kept.kind, kept.object)
	}
	f.content.kept = append(f.content.kept, found.objects...)
	return nil
}

func (c *collector) endList(f *file, list listEnd) error {
	if err := c.nameKindless(f, list); err != nil {
		return err
	}
	content := &f.content
	items := content.objects - content.listStart
	content.lists, content.listStart = content.lists+1, content.objects
	switch {
	case list.saved != nil:
		content.saved = list.saved
		c.identity.noteID(f.name, list.saved.ClusterID)
	case list.kind != "":
		content.hold(c.decoder.kinds.resolve(list.apiVersion, list.kind))
		content.typedLists = append(content.typedLists, list.kind)
		if list.kind == "Pod" && items == 0 {
			content.emptyPodLists++
		}
	case items == 0:
		// An empty List, as from `oc get pdb -A -o yaml > pdb.yaml`, names no kind, so the kind is taken from the file's name.
		if kind := c.decoder.kinds.byWord(stem(f.path)); !kind.Empty() {
			content.hold(kind)
		}
	}
	if list.paged {
		return errors.New("it is one page of a longer list: " + saveAgain)
	}
	return nil
}

// nameKindless decodes the items that had no kind, by the kind of their list or else the name of their file.
func (c *collector) nameKindless(f *file, list listEnd) error {
	waiting := f.content.kindless
	if len(waiting) == 0 {
		return nil
	}
	f.content.kindless, c.kept = nil, c.kept-len(waiting)
	kind := c.decoder.kinds.resolve(list.apiVersion, list.kind)
	if list.kind == "" {
		list.apiVersion = ""
		named := c.decoder.kinds.namedIn(f.path)
		if len(named) != 1 {
			return errors.New("an object has no kind, and neither its list nor the file's name says which it is: the file may be cut off")
		}
		kind = named[0]
	}
	var replicas evidence.Replicas
	for _, packed := range waiting {
		text, err := s2.Decode(nil, packed)
		if err != nil {
			return err
		}
		object, err := c.decoder.decodeObject(text, header{apiVersion: list.apiVersion, metadata: headerOf(text).metadata}, kind, &replicas)
		if err != nil {
			return err
		}
		if err := c.take(f, object); err != nil {
			return err
		}
	}
	return nil
}
