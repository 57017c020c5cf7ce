package report

import (
	"encoding/json"
	"io"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// SavedSnapshot logs what was saved and what is lacking.
func (l *Log) SavedSnapshot(snapshot *cluster.Snapshot, path string) {
	var objects int
	var causes []string
	lacking := map[string][]string{}
	for _, kind := range snapshot.Kinds() {
		objects += len(snapshot.Objects(kind))
		coverage := snapshot.Coverage(kind)
		if !coverage.Whole() && !kind.Info().Gathered {
			if lacking[coverage.Cause] == nil {
				causes = append(causes, coverage.Cause)
			}
			lacking[coverage.Cause] = append(lacking[coverage.Cause], kind.Info().ID)
		}
	}
	if path == "-" {
		path = "standard output"
	}
	l.Printf("saved %s to %s", checks.Count(objects, "object"), path)
	for _, cause := range causes {
		l.Printf("not whole: %s: %s", strings.Join(lacking[cause], ", "), cause)
	}
}

// NodeFacts writes the document of `flightgate probe`.
func NodeFacts(w io.Writer, facts *cluster.Facts) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(facts)
}
