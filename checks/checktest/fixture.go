package checktest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
	yamlv3 "gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

// Now is the capture time of every fixture.
var Now = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

var age = regexp.MustCompile(`\b((?:\d+[hms])+) ago\b`)

// Fixture is a small cluster and the run to make on it.
type Fixture struct {
	Snapshot *cluster.Snapshot
	Scope    checks.Scope
	// Change holds the objects that are marked as proposed.
	Change change.Set

	path     string
	baseline string
	status   checks.Status
	wants    []want
}

// Load reads a fixture. The snapshot holds the essential kinds and those given, so that a check which reads a kind
// without declaring it finds nothing, as it would on a cluster. Unknown fields are errors.
//
// What an object leaves out is filled in. It is a day old, and its UID, like an owner reference's, is "uid-" and its
// name. A lone owner reference is the controller. A node is Ready, with 8 CPUs, 32Gi and room for 250 pods, and has
// the hostname and Linux labels. A pod is Running and Ready when it has a node, and Pending otherwise.
func Load(t testing.TB, path string, kinds ...cluster.Kind) *Fixture {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	reader := fixtureReader{
		fixture: &Fixture{path: path, Scope: checks.Scope{Phase: checks.Pre}},
		builder: cluster.NewBuilder(),
		kinds:   slices.Concat(cluster.Essentials(), kinds),
	}
	require.NoError(t, reader.read(age.ReplaceAllStringFunc(string(text), timestamp)), path)
	reader.fixture.Snapshot = reader.builder.Build(path, Now)
	return reader.fixture
}

func timestamp(ago string) string {
	elapsed, _ := time.ParseDuration(strings.TrimSuffix(ago, " ago"))
	return `"` + Now.Add(-elapsed).Format(time.RFC3339) + `"`
}

type fixtureReader struct {
	fixture *Fixture
	builder *cluster.Builder
	kinds   []cluster.Kind
}

func (r *fixtureReader) read(text string) error {
	for _, kind := range r.kinds {
		r.builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
	}
	line := 1
	for document := range strings.SplitSeq(text, "\n---\n") {
		if err := r.readDocument(document, line); err != nil {
			return fmt.Errorf("document at line %d: %w", line, err)
		}
		line += strings.Count(document, "\n") + 2
	}
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(line, "# ")
		if !isComment {
			break
		}
		name, value, _ := strings.Cut(comment, ":")
		if err := r.readDirective(name, strings.Fields(value)); err != nil {
			return fmt.Errorf("# %s: %w", name, err)
		}
	}
	return nil
}

func (r *fixtureReader) readDocument(document string, firstLine int) error {
	var head unstructured.Unstructured
	if err := yaml.Unmarshal([]byte(document), &head.Object); err != nil {
		return err
	}
	for i, line := range strings.Split(document, "\n") {
		for _, comment := range strings.Split(line, "# want: ")[1:] {
			want, err := parseWant(comment, firstLine+i, cluster.Ref{Kind: head.GetKind(), Namespace: head.GetNamespace(), Name: head.GetName()})
			if err != nil {
				return err
			}
			r.fixture.wants = append(r.fixture.wants, want)
		}
	}
	if slices.Contains(strings.Split(document, "\n"), "# proposed") {
		return r.propose(&head, document, firstLine)
	}
	for _, kind := range r.kinds {
		info := kind.Info()
		if info.Kind != head.GetKind() || head.GetAPIVersion() != "" && head.GroupVersionKind().Group != info.Group {
			continue
		}
		object, unmarshal := kind.New(), yaml.UnmarshalStrict
		if info.NamesOnly {
			unmarshal = yaml.Unmarshal
		}
		if err := unmarshal([]byte(document), object); err != nil {
			return err
		}
		fillDefaults(object)
		r.builder.Add(kind, object)
		// With no apiVersion, "Node" means the first kind of that name.
		if head.GetAPIVersion() == "" && info.OnlyName == "" && !info.NamesOnly {
			break
		}
	}
	return nil
}

// propose adds an object to the change, with its lines counted from the top of the fixture.
func (r *fixtureReader) propose(object *unstructured.Unstructured, document string, firstLine int) error {
	var tree yamlv3.Node
	if err := yamlv3.Unmarshal([]byte(strings.Repeat("\n", firstLine-1)+document), &tree); err != nil {
		return err
	}
	r.fixture.Change.Apply = append(r.fixture.Change.Apply, change.Manifest{Unstructured: object, File: filepath.Base(r.fixture.path), Node: tree.Content[0]})
	return nil
}

func (r *fixtureReader) readDirective(name string, words []string) error {
	switch name {
	case "run":
		return r.readRun(words)
	case "status":
		r.fixture.status = checks.Status(strings.Join(words, ""))
	case "baseline":
		r.fixture.baseline = filepath.Join(filepath.Dir(r.fixture.path), strings.Join(words, " "))
	case "missing", "notServed", "partial":
		coverage := cluster.Coverage{State: cluster.State(name), Cause: "the fixture leaves it out"}
		if in := slices.Index(words, "in"); in >= 0 {
			words, coverage.CompleteIn = words[:in], strings.Split(strings.Join(words[in+1:], ""), ",")
		}
		for _, id := range words {
			i := slices.IndexFunc(r.kinds, func(kind cluster.Kind) bool { return kind.Info().ID == id })
			if i < 0 {
				return fmt.Errorf("the check reads no kind %q", id)
			}
			r.builder.Cover(r.kinds[i], coverage)
		}
	}
	return nil
}

func (r *fixtureReader) readRun(words []string) error {
	scope := &r.fixture.Scope
	flags := pflag.NewFlagSet("run", pflag.ContinueOnError)
	flags.StringSliceVar(&scope.Pools, "pool", nil, "")
	flags.StringSliceVar(&scope.Held, "held", nil, "")
	flags.StringVar(&scope.To, "to", "", "")
	flags.BoolVar(&scope.AllowNotRecommended, "allow-not-recommended", false, "")
	flags.BoolVar(&scope.Underway, "underway", false, "")
	flags.BoolVar(&scope.HoldWorkers, "hold-workers", false, "")
	window := flags.Duration("window", 0, "")
	if err := flags.Parse(words); err != nil {
		return err
	}
	scope.WindowSeconds, scope.CompareWidths = int(window.Seconds()), *window > 0
	scope.Phase = checks.Phase(flags.Arg(0))
	if scope.Phase != checks.Pre && scope.Phase != checks.Post {
		return fmt.Errorf("want pre or post, not %q", scope.Phase)
	}
	return nil
}
