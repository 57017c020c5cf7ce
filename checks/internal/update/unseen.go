package update

import (
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// NoteUnseen is Pass.Need for a kind that an older role or snapshot may lack: it leaves a note, and changes no verdict.
func NoteUnseen(pass *checks.Pass, kind cluster.Kind, consequence string) (seen bool) {
	info, coverage := kind.Info(), pass.Snapshot.Coverage(kind)
	if coverage.Whole() || info.OnlyNamespace != "" && coverage.Covers(info.OnlyNamespace) {
		return true
	}
	note := fmt.Sprintf("Could not see %s (%s), so %s.", info.ID, coverage.Cause, consequence)
	if coverage.Collects {
		// The report prints that command once, and only if a check is unknown.
		note += " To include them, add their list to the dump."
	} else if coverage.Remedy != "" {
		note += " To include them: " + coverage.Remedy
	}
	pass.Note(note)
	return false
}
