package read

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/suggest"
)

// shortNames are those that oc takes.
var shortNames = map[string]string{"mc": "machineconfig", "mcp": "machineconfigpool", "ctrcfg": "containerruntimeconfig", "idms": "imagedigestmirrorset", "itms": "imagetagmirrorset"}

// addDeletions takes KIND/NAME as oc does, and as `oc get -o name` prints it.
func (f *Files) addDeletions(arguments []string, parts []part) error {
	for _, argument := range arguments {
		written, name, _ := strings.Cut(argument, "/")
		if len(content.IsDNS1123Subdomain(name)) > 0 {
			return fmt.Errorf("--delete %q: want KIND/NAME, such as machineconfig/50-chrony", argument)
		}
		kind, err := kindNamed(written)
		if err != nil {
			return fmt.Errorf("--delete %s: %w", argument, err)
		}
		if kind.Judged() && kind.Only != nil && !slices.Contains(kind.Only, name) {
			return fmt.Errorf("--delete %s: of that kind, only %s touches nodes", argument, strings.Join(kind.Only, " or "))
		}
		ref := cluster.Ref{Kind: kind.Name, Name: name}
		if i := slices.IndexFunc(parts, func(p part) bool { return p.applies() && p.manifest.Ref() == ref }); i >= 0 {
			return fmt.Errorf("--delete %s: %s still holds it", argument, parts[i].manifest.Location())
		}
		if !kind.Judged() {
			f.Unjudged = append(f.Unjudged, change.Unjudged{
				Name: "the removal of " + ref.String(), Location: change.Location{File: "--delete"}, Kind: kind.Name, Reason: "it can " + kind.Effect,
			})
		} else if !slices.Contains(f.Delete, ref) {
			f.Delete, f.Named = append(f.Delete, ref), append(f.Named, ref)
		}
	}
	return nil
}

func kindNamed(written string) (*change.Kind, error) {
	name, group, _ := strings.Cut(strings.ToLower(written), ".")
	if long := shortNames[name]; long != "" {
		name = long
	}
	var known []string
	for _, kind := range change.Kinds {
		singular := strings.ToLower(kind.Name)
		known = append(known, singular)
		if slices.Contains([]string{singular, singular + "s", strings.TrimSuffix(singular, "y") + "ies"}, name) && (group == "" || group == kind.Group) {
			return kind, nil
		}
	}
	if meant := suggest.Close(name, known); meant != "" && meant != name {
		return nil, fmt.Errorf("%q is no kind that touches nodes; did you mean %s?", written, meant)
	}
	return nil, fmt.Errorf("%q is no kind that touches nodes", written)
}
