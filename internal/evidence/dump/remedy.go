package dump

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/redact"
)

// One command completes any dump. It lists every kind anew, since the checks learn only from the pods what else they
// need, a second request can cost a day, and new pods do not fit old nodes. Each file starts with the request that
// made it and holds oc's errors, so that it tells an empty list from a refused one and from a kind that is not served.

const (
	requestMark   = "# oc get "
	everywhere    = " -A"
	fieldSelector = " --field-selector "
	// namesOnly marks a request that prints names alone, so that its file vouches for no kind that wants more. It is oc's default.
	namesOnly     = " --chunk-size=500"
	collectAdvice = "# Run this once as a cluster administrator, then add --from more\n" +
		"# The folder will hold credentials: the pull secret and other node files, and pods' environments"
	collectStart = `(umask 077; list() { echo "` + requestMark + `$*"; oc get "$@" -o yaml 2>&1 || true; }; ` +
		`oc get nodes >/dev/null && mkdir -p more && chmod -R go= more || exit; date -u '+%F %T +0000' >more/timestamp`
)

// plainWord is what a shell passes on as it is, and oc takes for one name.
var plainWord = regexp.MustCompile(`^[a-z0-9][a-z0-9.:-]*$`)

// collectCommand is shell text that saves the kinds into the folder more.
func collectCommand(kinds []cluster.Kind) string {
	var whole, narrowed []string
	for _, kind := range kinds {
		if info := kind.Info(); collectable(info) && requestFor(info) == resourceWord(info)+everywhere {
			whole = append(whole, resourceWord(info))
		}
	}
	for _, kind := range kinds {
		if info := kind.Info(); collectable(info) && !slices.Contains(whole, resourceWord(info)) {
			request := requestFor(info)
			if before, selector, found := strings.Cut(request, " -l "); found {
				request = before + " -l '" + selector + "'"
			}
			name := strings.Join(slices.DeleteFunc([]string{resourceWord(info), info.OnlyNamespace, info.OnlyName}, func(part string) bool { return part == "" }), "_")
			if info.NamesOnly {
				narrowed = append(narrowed, listNames(info))
			} else {
				narrowed = append(narrowed, fmt.Sprintf("list %s >more/%s.yaml", request, name))
			}
		}
	}
	slices.Sort(whole)
	slices.Sort(narrowed)
	loop := fmt.Sprintf("for kind in %s; do list $kind%s >more/$kind.yaml; done", strings.Join(slices.Compact(whole), " "), everywhere)
	return collectAdvice + "\n" + strings.Join(slices.Concat([]string{collectStart, loop}, slices.Compact(narrowed)), "; ") + ")"
}

// listNames is shell text that saves a List of bare names. Each item says which kind it is for, as in a snapshot.
func listNames(info cluster.KindInfo) string {
	item := fmt.Sprintf(`- {%s: %s, apiVersion: %s, kind: %s, metadata: {namespace: "{{.metadata.namespace}}", name: "{{.metadata.name}}"} }`,
		savedAsField, info.ID, info.GroupVersionKind().GroupVersion(), info.Kind)
	template := `apiVersion: v1{{"\n"}}items:{{"\n"}}{{range .items}}` + item + `{{"\n"}}{{end}}kind: List{{"\n"}}`
	request := requestFor(info)
	return fmt.Sprintf(`{ echo "%s%s"; oc get %s -o go-template='%s' 2>&1 || true; } >more/%s_names.yaml`, requestMark, request, request, template, resourceWord(info))
}

// collectable leaves out Secrets, also by their singular, and names from a plug-in that a shell or oc would read as more.
func collectable(info cluster.KindInfo) bool {
	first, group, _ := strings.Cut(resourceWord(info), ".")
	secret := evidence.IsSecret(info) || strings.TrimSuffix(first, "s") == "secret" && strings.Trim(strings.TrimPrefix(group, "v1"), ".") == ""
	odd := func(word string) bool { return word != "" && !plainWord.MatchString(word) }
	return !info.Gathered && !secret && info.Resource != "" && !strings.ContainsAny(info.LabelSelector, "'\\\n") &&
		!slices.ContainsFunc([]string{resourceWord(info), info.OnlyNamespace, info.OnlyName}, odd)
}

// kubernetesKinds holds those of the built-in kinds that are Kubernetes' own.
var kubernetesKinds = sync.OnceValue(func() sets.Set[schema.GroupKind] {
	kinds := sets.New[schema.GroupKind]()
	for _, kind := range cluster.BuiltIn() {
		if info := kind.Info(); scheme.Scheme.IsGroupRegistered(info.Group) {
			kinds.Insert(groupKind(info))
		}
	}
	return kinds
})

// resourceWord leaves out the group of Kubernetes' own kinds, which oc prefers to any other of the same name.
func resourceWord(info cluster.KindInfo) string {
	if kubernetesKinds().Has(groupKind(info)) {
		return info.Resource
	}
	return info.GroupVersionResource().GroupResource().String()
}

// requestFor is the arguments of `oc get` that list a kind. A field selector finds nothing without failing.
func requestFor(info cluster.KindInfo) string {
	request := resourceWord(info) + everywhere
	if info.OnlyNamespace != "" {
		request = resourceWord(info) + " -n " + info.OnlyNamespace
	}
	if info.OnlyName != "" {
		request += fieldSelector + "metadata.name=" + info.OnlyName
	}
	if info.LabelSelector != "" {
		request += " -l " + info.LabelSelector
	}
	if info.NamesOnly {
		request += namesOnly
	}
	return request
}

// requestIn returns the request with which a file of the command starts, or "" for any other file.
func requestIn(head []byte) string {
	first, _, _ := bytes.Cut(head, []byte("\n"))
	request, found := strings.CutPrefix(strings.TrimSpace(string(first)), requestMark)
	resource, rest, _ := strings.Cut(request, " ")
	// Somebody's own note of a command has -o in it.
	if !found || !plainWord.MatchString(resource) || strings.Contains(rest, "-o ") || rest == "" {
		return ""
	}
	return request
}

// listsAll reports whether the command wrote a file, and asked for every namespace and name.
func (f *file) listsAll() bool {
	resource, _, _ := strings.Cut(f.request, " ")
	return f.request == resource+everywhere
}

// asksFor reports whether the command wrote a file, and asked for every object of a kind.
func (f *file) asksFor(info cluster.KindInfo) bool {
	return f.request != "" && (f.request == requestFor(info) || f.request == resourceWord(info)+everywhere)
}

// errNotServed is the problem of a file in which oc says that the cluster lacks the kind.
var errNotServed = fmt.Errorf("%w: oc does not know the kind", errForeign)

// unanswered says why a file of the command holds no list.
func unanswered(request string, head []byte) error {
	_, answer, _ := bytes.Cut(head, []byte("\n"))
	resource, _, _ := strings.Cut(request, " ")
	_, group, _ := strings.Cut(resource, ".")
	lines := bytes.Split(bytes.TrimSpace(answer), []byte("\n"))
	last := bytes.TrimSpace(lines[len(lines)-1])
	// oc says the same when it could not ask which kinds there are.
	undiscovered := bytes.Contains(answer, []byte("API group list")) || bytes.Contains(answer, []byte(group+"/v"))
	if bytes.Contains(last, []byte("the server doesn't have a resource type")) && !undiscovered {
		return errNotServed
	}
	return fmt.Errorf("oc listed nothing: %.200q", redact.Text(string(last)))
}

// checkAnswer returns the problem of a file that is named for one kind and holds an error: oc prints a List even when
// it is refused, or fails half way.
func (c *collector) checkAnswer(f *file) error {
	if f.request != "" && !f.listsAll() && !strings.Contains(f.request, everywhere+" -l ") {
		// It says nothing of the kind's other objects.
		f.content.held = nil
	}
	forOneKind := f.request != "" || f.place.layout == loose && !c.decoder.kinds.byWord(stem(f.path)).Empty()
	if f.content.complaint != "" && forOneKind {
		return fmt.Errorf("oc failed: %.200q", f.content.complaint)
	}
	return nil
}

// settled corrects a kind's coverage by the command's files, and gives the command as the remedy of what is left.
func (e *contents) settled(kind cluster.Kind, coverage cluster.Coverage) cluster.Coverage {
	info := kind.Info()
	for _, f := range e.byHand {
		if coverage.Whole() || !f.asksFor(info) {
			continue
		}
		switch {
		case f.content.problem == nil && f.content.lists > 0:
			return cluster.Coverage{State: cluster.Complete, Dropped: coverage.Dropped}
		case errors.Is(f.content.problem, errNotServed) && e.mayLack(kind):
			return cluster.Coverage{State: cluster.NotServed}
		case f.content.problem != nil:
			coverage.Cause = problemOf(f)
		}
	}
	// A snapshot holds the command for the kinds of the run that saved it.
	if coverage.Collects {
		coverage = e.withRemedy(info, coverage)
	}
	return coverage
}

// mayLack reports whether oc can be believed that a kind is not served. An aggregated API that is down looks the same.
func (e *contents) mayLack(kind cluster.Kind) bool {
	info := kind.Info()
	service := e.objects.Lookup(cluster.Ref{Kind: "APIService", Name: info.Version + "." + info.Group})
	if service != nil {
		if service.GetLabels()["kube-aggregator.kubernetes.io/automanaged"] == "" {
			return false
		}
	}
	return !scheme.Scheme.IsGroupRegistered(info.Group) && len(e.objects.Objects(kind)) == 0
}

// withRemedy adds what collects a kind.
func (e *contents) withRemedy(info cluster.KindInfo, coverage cluster.Coverage) cluster.Coverage {
	coverage.Remedy, coverage.Collects = "# Save a snapshot of the live cluster with this configuration", collectable(info)
	if coverage.Collects {
		if e.command == "" {
			e.command = collectCommand(e.options.Kinds)
		}
		coverage.Remedy = e.command
	}
	return coverage
}
