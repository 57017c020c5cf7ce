package policy

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/policy/plugin"
)

const (
	defaultCostLimit   = 1_000_000
	defaultTimeout     = 30 * time.Second
	defaultOutputLimit = 4 << 20
)

func (r *reader) rule(written rule, place string) checks.Check {
	rule := plugin.Rule{
		ID: written.ID, Question: written.Question,
		For: r.input(written.For, place+".for"), With: r.inputs(written.With, place+".with"),
		Match: written.Match, Require: written.Require, Message: written.Message, Fix: written.Fix,
		Reason: cmp.Or(written.Reason, "Violated"), Severity: cmp.Or(checks.Severity(written.Severity), checks.Warn),
		CostLimit: uint64(cmp.Or(written.CostLimit, defaultCostLimit)), //nolint:gosec // The reader takes only positive numbers.
	}
	return rule.Compile(func(key string, err error) { r.failf(within(place, key), "%v", err) })
}

func (r *reader) executable(written executable, place string, source Source) checks.Check {
	program := plugin.Executable{
		ID: written.ID, Question: written.Question, Path: filepath.Clean(written.Program), Parameters: written.Parameters,
		Inputs: r.inputs(written.Objects, place+".objects"), Timeout: defaultTimeout, OutputLimit: cmp.Or(written.OutputLimit, defaultOutputLimit),
	}
	for _, name := range slices.Sorted(maps.Keys(written.Objects)) {
		if written.Objects[name].Proposed {
			r.failf(within(place+".objects", name), "only a rule sees proposed objects")
		}
	}
	if r.duration(place+".timeout", written.Timeout, &program.Timeout); program.Timeout <= 0 {
		r.failf(place+".timeout", "want more than 0s")
	}
	for _, name := range slices.Sorted(maps.Keys(written.Reasons)) {
		program.Reasons = append(program.Reasons, checks.Reason{Name: name, Severity: checks.Severity(written.Reasons[name])})
	}
	switch absolute := filepath.IsAbs(program.Path); {
	case source.Dir == "" && !absolute:
		r.failf(place+".program", "a policy in a ConfigMap has no directory, so the path must be absolute")
	case source.Dir == "":
		program.Withheld = !slices.ContainsFunc(source.Allowed, func(allowed string) bool { return filepath.Clean(allowed) == program.Path })
	case !absolute:
		program.Path = filepath.Join(source.Dir, program.Path)
	}
	return program.Check()
}

func (r *reader) inputs(written map[string]input, place string) map[string]plugin.Input {
	inputs := map[string]plugin.Input{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		inputs[name] = r.input(written[name], within(place, name))
	}
	return inputs
}

// credentialKinds are never read, whoever asks, by their resource and by their kind.
var credentialKinds = map[string]string{
	"secrets": "Secret", "oauthaccesstokens": "OAuthAccessToken", "useroauthaccesstokens": "UserOAuthAccessToken",
	"oauthauthorizetokens": "OAuthAuthorizeToken", "oauthclients": "OAuthClient",
}

func (r *reader) input(written input, place string) plugin.Input {
	// The reader has checked its form.
	api, _ := schema.ParseGroupVersion(written.APIVersion)
	for resource, kind := range credentialKinds {
		if (written.Resource == resource || written.Kind == kind) && (api.Group == "" || api.Group == "oauth.openshift.io") {
			r.failf(place, "%s hold credentials and are never read", resource)
			return plugin.Input{Kind: cluster.Nodes}
		}
	}
	if written.Proposed {
		return r.proposedInput(written, place)
	}
	result := plugin.Input{Namespace: written.Namespace, Name: written.Name}
	names := []string{"ConfigMap"}
	for _, kind := range cluster.BuiltIn() {
		info := kind.Info()
		names = append(names, info.Kind)
		if info.Kind == written.Kind && (written.APIVersion == "" || api == info.GroupVersionKind().GroupVersion()) {
			result.Kind = kind
		}
	}
	if api.Group == "" && (written.Kind == "ConfigMap" || written.Resource == "configmaps") {
		api.Version, written.Resource, written.ClusterScoped, result.Kind = "v1", "configmaps", false, nil
		if written.Namespace == "" || written.Name == "" {
			r.failf(place, "ConfigMaps are read only by name; give a namespace and a name")
		}
	}
	if result.Kind == nil {
		if api.Version == "" || written.Resource == "" {
			r.failf(place, "%q is not built in, so it needs an apiVersion and a resource; otherwise %s", written.Kind, Suggest(written.Kind, names))
		}
		result.Kind = untyped(api, written)
	}
	if written.Namespace != "" && !result.Kind.Info().Namespaced {
		r.failf(place+".namespace", "a %s has no namespace", written.Kind)
	}
	return result
}

func (r *reader) proposedInput(written input, place string) plugin.Input {
	var names []string
	for _, kind := range change.JudgedKinds() {
		if kind.Name == "Secret" {
			continue
		}
		if kind.Name == written.Kind {
			return plugin.Input{Kind: kind.Resource, Name: written.Name, Proposed: true}
		}
		names = append(names, kind.Name)
	}
	r.failf(place, "a change holds no %s; %s", written.Kind, Suggest(written.Kind, names))
	return plugin.Input{Kind: cluster.Nodes}
}

// needsNoCluster reports whether a rule reads only proposed objects.
func (written rule) needsNoCluster() bool {
	return written.For.Proposed && !slices.ContainsFunc(slices.Collect(maps.Values(written.With)), func(in input) bool { return !in.Proposed })
}

// untyped gives each way of narrowing a kind an ID of its own, since a snapshot holds one set of objects for an ID.
func untyped(api schema.GroupVersion, written input) cluster.Kind {
	id := written.Resource + "." + api.Version
	if api.Group != "" {
		id += "." + api.Group
	}
	if written.Namespace+written.Name != "" {
		id += "/" + cmp.Or(written.Namespace, "*") + "/" + cmp.Or(written.Name, "*")
	}
	return cluster.Custom(cluster.KindInfo{
		ID: id, Group: api.Group, Version: api.Version, Kind: written.Kind, Resource: written.Resource,
		Namespaced: !written.ClusterScoped, OnlyNamespace: written.Namespace, OnlyName: written.Name,
	})
}
