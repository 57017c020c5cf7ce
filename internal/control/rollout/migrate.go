package rollout

import (
	"maps"
	"slices"

	"example.com/flightgate/internal/control/rollout/machine"
)

// migrate fills in what a record of format 1 or 2 can tell of the later fields.
func migrate(record *machine.Record) {
	if record.Version >= machine.RecordVersion {
		return
	}
	// Its window had no end on record, and the command that it printed opened a new one.
	record.WindowUsed = record.Window > 0
	record.OthersUnknown = true
	// These formats were written on weaker evidence that the rendered configs show the change.
	if len(record.Pools) > 0 && slices.Contains([]machine.Step{machine.Check, machine.Roll, machine.Postflight}, record.Step) {
		record.ResumeAt = machine.Render
	}
	if record.Bulk == nil {
		return
	}
	for i := range record.Bulk.Priors {
		prior := &record.Bulk.Priors[i]
		for _, object := range record.Bulk.Objects {
			if machine.RefOf(object) == prior.Object {
				prior.Written, prior.Labelled = []string{specDigest(object)}, slices.Sorted(maps.Keys(object.GetLabels()))
			}
		}
	}
}
