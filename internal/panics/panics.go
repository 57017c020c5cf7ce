// Package panics turns a panic into an error that a bug report can be made from.
package panics

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// placesShown is enough to get past a small helper to its caller.
const placesShown = 3

// Catch, when deferred, stores a panic and its place in err.
func Catch(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	var places []string
	for more := true; more && len(places) < placesShown; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			places = append(places, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line))
		}
	}
	*err = fmt.Errorf("panic: %v (at %s)", cause, strings.Join(places, ", "))
}
