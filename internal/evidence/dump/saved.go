package dump

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
)

// A saved snapshot is a JSON list, one object a line, below a header that says how complete each kind is.
const (
	savedGroup      = "flightgate"
	savedAPIVersion = savedGroup + "/v1"
	savedKind       = "Snapshot"
	// savedAsField gives each item the ID of its kind, since two kinds can read one API.
	savedAsField = "savedAs"
)

var errSavedFormat = errors.New("this flightgate cannot read the snapshot")

type savedHeader struct {
	APIVersion string    `json:"apiVersion"`
	Kind       string    `json:"kind"`
	Tool       string    `json:"tool,omitempty"`
	CapturedAt time.Time `json:"capturedAt"`
	ClusterID  string    `json:"clusterID,omitempty"`
	// Kinds is keyed by ID.
	Kinds map[string]savedCoverage `json:"kinds"`
}

type savedCoverage struct {
	cluster.Coverage
	Objects int `json:"objects"`
}

// SaveAs writes a snapshot so that Load reads the same one back, compressed as the end of name says.
// tool is flightgate's version.
func SaveAs(to io.Writer, name string, snapshot *cluster.Snapshot, tool string) (err error) {
	var packer io.WriteCloser
	switch strings.ToLower(path.Ext(name)) {
	case ".gz":
		packer = gzip.NewWriter(to)
	case ".zst":
		packer, err = zstd.NewWriter(to)
	case ".xz":
		packer, err = xz.NewWriter(to)
	default:
		return save(to, snapshot, tool)
	}
	if err != nil {
		return err
	}
	return cmp.Or(save(packer, snapshot, tool), packer.Close())
}

func save(to io.Writer, snapshot *cluster.Snapshot, tool string) error {
	header := savedHeader{APIVersion: savedAPIVersion, Kind: savedKind, Tool: tool, CapturedAt: snapshot.Time, Kinds: map[string]savedCoverage{}}
	if version := snapshot.ClusterVersion(); version != nil {
		header.ClusterID = string(version.Spec.ClusterID)
	}
	for _, kind := range snapshot.Kinds() {
		header.Kinds[kind.Info().ID] = savedCoverage{snapshot.Coverage(kind), len(snapshot.Objects(kind))}
	}
	text, err := json.MarshalIndent(header, "", " ")
	if err != nil {
		return err
	}
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(to, headBytes)
	_, _ = fmt.Fprintf(out, "%s,\n \"items\": [", bytes.TrimSuffix(text, []byte("\n}")))
	separator := "\n"
	for _, kind := range snapshot.Kinds() {
		for _, object := range snapshot.Objects(kind) {
			if text, err = savedItem(kind.Info(), object); err != nil {
				return fmt.Errorf("%s %s: %w", kind.Info().Kind, object.GetName(), err)
			}
			_, _ = out.WriteString(separator)
			_, _ = out.Write(text)
			separator = ",\n"
		}
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

func savedItem(info cluster.KindInfo, object cluster.Object) ([]byte, error) {
	text, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	head := fmt.Sprintf(`{%q:%q,`, savedAsField, info.ID)
	if _, untyped := object.(*unstructured.Unstructured); !untyped && headerOf(text).kind == "" {
		head += fmt.Sprintf(`"apiVersion":%q,"kind":%q,`, info.GroupVersionKind().GroupVersion(), info.Kind)
	}
	return append([]byte(head), text[1:]...), nil
}

func readSavedHeader(text []byte, apiVersion string) (*savedHeader, error) {
	if apiVersion != savedAPIVersion {
		return nil, fmt.Errorf("%w: its format is %.40q and the newest known is %s; use a newer flightgate", errSavedFormat, apiVersion, savedAPIVersion)
	}
	var header savedHeader
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, fmt.Errorf("%w: %w", errSavedFormat, err)
	}
	if header.CapturedAt.IsZero() {
		return nil, fmt.Errorf("%w: it has no capturedAt", errSavedFormat)
	}
	for id, kind := range header.Kinds {
		switch kind.State {
		case cluster.Complete, cluster.Partial, cluster.Missing, cluster.NotServed:
		default:
			return nil, fmt.Errorf("%w: %.60q has the state %.40q", errSavedFormat, id, kind.State)
		}
		// Earlier releases saved the command that completes a dump, and did not mark it.
		if !kind.Whole() && strings.Contains(kind.Remedy, "add --from") {
			kind.Collects = true
			header.Kinds[id] = kind
		}
	}
	return &header, nil
}

// savedCoverage returns the best that a snapshot in the dump says of a kind.
func (e *contents) savedCoverage(kind cluster.Kind) (best cluster.Coverage, found bool) {
	for _, f := range e.saved {
		recorded, ok := f.content.saved.Kinds[kind.Info().ID]
		if !ok || best.Whole() {
			continue
		}
		best, found = recorded.Coverage, true
		held := 0
		for _, kept := range f.content.kept {
			if kept.kind.Info().ID == kind.Info().ID {
				held++
			}
		}
		if held < recorded.Objects {
			cause := fmt.Sprintf("%s was saved with %d and now holds %d", f.name, recorded.Objects, held)
			best = cluster.Coverage{State: cluster.Partial, Cause: cause, Remedy: "save the snapshot again"}
		}
	}
	return best, found
}
