package change

import (
	"fmt"
	"strings"
)

// Remark is what an operator would make of an object, where that shows in no rendered config.
type Remark struct {
	Sort Sort
	// Path leads to the field.
	Path []string
	// Message is about the object, as "it". Advice is a sentence.
	Message, Advice string
}

// Sort says how much a remark weighs.
type Sort int

// The sorts of remark.
const (
	// Refused: the API server or the operator does not take the object.
	Refused Sort = iota
	// BreaksNodes: it is taken, and nodes or their configs come to harm.
	BreaksNodes
	// NoEffect: it does not do what it says.
	NoEffect
	// SideEffect: it does more than it says.
	SideEffect
	// Assumed: the prediction had to choose between two readings.
	Assumed
	// NotJudged: a part of it can touch a node, and is not predicted.
	NotJudged
	// NotChecked: a part of it takes effect with no rollout. The message names that part.
	NotChecked
)

// remark takes the field as a dotted path.
func (o *Object) remark(sort Sort, field, advice, format string, args ...any) {
	o.Remarks = append(o.Remarks, Remark{Sort: sort, Path: strings.Split(field, "."), Message: fmt.Sprintf(format, args...), Advice: advice})
}

// few lists the first names, and counts the rest.
func few(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
