package machineconfig

import "example.com/flightgate/checks"

// judgeSource reports what the reader of the files found.
func judgeSource(o *object) {
	for _, found := range o.Faults {
		at := placeIn(o.Object)
		at.location = &checks.Location{File: o.File, Line: found.Line, Column: found.Column}
		f := fault{reason: ignored, about: found.Message, message: found.Message, advice: "Correct the file."}
		if found.Fatal {
			f.reason = malformed
		}
		o.report(at, f)
	}
}
