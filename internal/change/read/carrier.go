package read

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	"example.com/flightgate/internal/change"
)

// carrier is the object that carries the one being read. It is zero at the top of a file.
type carrier struct {
	// name is "Policy site", and kinds lists that kind and those between it and the object.
	name  string
	kinds []string
	// action is the remediationAction that a Policy forces on its templates.
	action string
	// merges says that the object's fields are added to what the cluster has, and leavesBehind that it outlives its carrier.
	merges, leavesBehind bool
	// forNewNodes says that Ignition applies the object.
	forNewNodes bool
	// isPlaceholder recognises what the carrier fills in, and remedy says how to have that done.
	isPlaceholder func(string) bool
	remedy        string
}

func (c carrier) kind() string {
	if len(c.kinds) == 0 {
		return ""
	}
	return c.kinds[0]
}

func (c carrier) describe(manifest change.Manifest) string {
	if c.name == "" {
		return describe(manifest.Unstructured)
	}
	return describe(manifest.Unstructured) + " inside " + c.name
}

// refusal says why rollout does not apply a carried object: its carrier would undo or repeat the write.
func (c carrier) refusal(manifest change.Manifest) change.Unjudged {
	refused := change.Unjudged{
		Name: c.describe(manifest), Location: *manifest.Location(), Kind: manifest.GetKind(), Wrapper: c.kind(), Unread: true,
		Reason: "it is the " + c.kind() + "'s to apply",
		Remedy: "Judge it with `flightgate pre -f`, hold the pools with `flightgate gate close`, apply the " + c.kind() + ", and then run `flightgate rollout --pool` with no -f.",
	}
	if c.kind() == "Template" {
		refused.Remedy = "Pipe `oc process --local` to `flightgate rollout -f -`."
	}
	return refused
}

// addCarried reads the objects inside one of a known carrier, and reports whether it is one.
func (r *reader) addCarried(from source, outer change.Manifest) (bool, error) {
	kind, group := outer.GetKind(), change.GroupOf(outer.GetAPIVersion())
	is := func(name, of string) bool { return kind == name && (group == of || group == "") }
	if slices.Contains(r.ManagedElsewhere, kind) || !slices.Contains(change.Wrappers, kind) {
		return false, nil
	}
	if from.within.kinds = append(slices.Clip(from.within.kinds), kind); from.within.name == "" {
		from.within.name = describe(outer.Unstructured)
	}
	switch {
	case is("Policy", acmGroup):
		return true, r.addPolicy(from, outer)
	case is("ConfigurationPolicy", acmGroup):
		return true, r.addConfigurationPolicy(from, outer)
	case is("Template", "template.openshift.io"):
		return true, r.addOpenShiftTemplate(from, outer)
	case is("SyncSet", "hive.openshift.io"), is("SelectorSyncSet", "hive.openshift.io"):
		for _, patch := range itemsOf(outer, "spec", "patches") {
			r.addSyncPatch(from, patch)
		}
		return true, r.addEach(from, itemsOf(outer, "spec", "resources"))
	case is("ManifestWork", "work.open-cluster-management.io"):
		return true, r.addEach(from, itemsOf(outer, "spec", "workload", "manifests"))
	case is("ConfigMap", "") && r.ManyClusters:
		return r.addConfigMap(from, outer)
	}
	return false, nil
}

// inner is the mapping at a path, with its lines.
func inner(outer change.Manifest, value any, path ...string) change.Manifest {
	fields, _ := value.(map[string]any)
	found := change.Manifest{Unstructured: &unstructured.Unstructured{Object: fields}, File: outer.File, Node: outer.Node}
	if node := outer.NodeAt(path...); node != nil {
		found.Node = node
	}
	return found
}

func itemsOf(outer change.Manifest, path ...string) (items []change.Manifest) {
	found, _, _ := unstructured.NestedFieldNoCopy(outer.Object, path...)
	list, _ := found.([]any)
	for i, item := range list {
		items = append(items, inner(outer, item, append(slices.Clip(path), strconv.Itoa(i))...))
	}
	return items
}

func textAt(manifest change.Manifest, path ...string) string {
	text, _, _ := unstructured.NestedString(manifest.Object, path...)
	return text
}

func (r *reader) addEach(from source, objects []change.Manifest) error {
	for _, object := range objects {
		if err := r.addValue(from, object.Object, object.Node); err != nil {
			return err
		}
	}
	return nil
}

// addConfigMap reads the manifests that ZTP or a hosted cluster keep in one. They are for another cluster, so only lint can judge them.
func (r *reader) addConfigMap(from source, configMap change.Manifest) (bool, error) {
	data, _ := configMap.Object["data"].(map[string]any)
	var objects []change.Manifest
	for _, key := range slices.Sorted(maps.Keys(data)) {
		text, _ := data[key].(string)
		if len(declaredIn([]byte(text))) == 0 {
			continue
		}
		line, _ := configMap.Locate("data", key)
		documents, err := r.parse(from.name, []byte(strings.Repeat("\n", line)+text), true)
		if err != nil {
			return false, nil //nolint:nilerr // It is then accounted for as unread.
		}
		for _, doc := range documents {
			fields, _ := doc.value.(map[string]any)
			object := change.Manifest{Unstructured: &unstructured.Unstructured{Object: fields}}
			if line > 0 {
				object.Node = doc.node
			}
			objects = append(objects, object)
		}
	}
	from.within.forNewNodes = true
	return len(objects) > 0, r.addEach(from, objects)
}

// addSyncPatch reports whether a document is one of Hive's patches, which names its object by reference and may have a file of its own.
func (r *reader) addSyncPatch(from source, patch change.Manifest) bool {
	if patch.Object["patch"] == nil || patch.Object["metadata"] != nil || patch.GetKind() == "" {
		return false
	}
	fields := maps.Clone(patch.Object)
	fields["metadata"] = map[string]any{"name": fields["name"], "namespace": fields["namespace"]}
	patch.Unstructured = &unstructured.Unstructured{Object: fields}
	if _, touches := change.KindOf(patch.Unstructured, patch.GetNamespace()); touches {
		r.add(from, partial(from, patch))
	}
	return true
}

const acmGroup = "policy.open-cluster-management.io"

func (r *reader) addPolicy(from source, policy change.Manifest) error {
	from.within.action = strings.ToLower(textAt(policy, "spec", "remediationAction"))
	// TALM enforces such a policy when its wave comes.
	if policy.GetAnnotations()["ran.openshift.io/ztp-deploy-wave"] != "" {
		from.within.action = "enforce"
	}
	if disabled, _, _ := unstructured.NestedBool(policy.Object, "spec", "disabled"); disabled {
		r.skipDormant(from, policy)
		return nil
	}
	var definitions []change.Manifest
	for _, template := range itemsOf(policy, "spec", "policy-templates") {
		definitions = append(definitions, inner(template, template.Object["objectDefinition"], "objectDefinition"))
	}
	return r.addEach(from, definitions)
}

func (r *reader) skipDormant(from source, policy change.Manifest) {
	findInside(policy.Object, true, func(*unstructured.Unstructured, *change.Kind) { r.dormant = true })
	from.skip(from.within.name+" in "+policy.Location().String(), "not enforced")
}

func (r *reader) addConfigurationPolicy(from source, policy change.Manifest) error {
	own := strings.ToLower(textAt(policy, "spec", "remediationAction"))
	if action := from.within.action; own == "informonly" || action == "inform" || action == "" && own == "inform" {
		r.skipDormant(from, policy)
		return nil
	}
	from.within.leavesBehind = !strings.HasPrefix(textAt(policy, "spec", "pruneObjectBehavior"), "Delete")
	if off, _ := strconv.ParseBool(policy.GetAnnotations()[acmGroup+"/disable-templates"]); !off {
		from.within.isPlaceholder = func(text string) bool { return strings.Contains(text, "{{") }
		from.within.remedy = "Give flightgate the output of `policytools template-resolver`"
	}
	for _, template := range append(itemsOf(policy, "spec", "object-templates"), r.rawTemplates(from, policy)...) {
		object := inner(template, template.Object["objectDefinition"], "objectDefinition")
		compliance := strings.ToLower(textAt(template, "complianceType"))
		from.within.merges = compliance != "mustonlyhave"
		kind, touches := change.KindOf(object.Unstructured, object.GetNamespace())
		switch {
		case compliance != "mustnothave":
			if err := r.addValue(from, object.Object, object.Node); err != nil {
				return err
			}
		case !touches:
		case kind.Judged() && object.GetName() != "" && !isPlaceholder("name", object.GetName()):
			r.add(from, part{manifest: object, deletes: true, id: idOf(object), digest: "deleted"})
		default:
			r.add(from, part{id: idOf(object), digest: "deleted", gap: &change.Unjudged{
				Name: "the removal of " + from.within.describe(object), Location: *object.Location(), Kind: kind.Name, Wrapper: from.within.kind(),
				Reason: "flightgate cannot tell what that does",
			}})
		}
	}
	return nil
}

// rawTemplates parses the object templates that are given as one text, unless it has to be resolved first.
func (r *reader) rawTemplates(from source, policy change.Manifest) []change.Manifest {
	path := []string{"spec", "object-templates-raw"}
	text := textAt(policy, path...)
	declared := declaredIn([]byte(text))
	if len(declared) == 0 {
		return nil
	}
	line, _ := policy.Locate(path...)
	doc := document{text: []byte(text), line: line + 1}
	if !strings.Contains(text, "{{") {
		if _, err := r.decode(&doc, true); err == nil && doc.node != nil {
			holder := change.Manifest{Unstructured: &unstructured.Unstructured{Object: map[string]any{"raw": doc.value}}, File: from.name}
			holder.Node = &yaml.Node{Kind: yaml.MappingNode, Line: line, Content: []*yaml.Node{{Value: "raw"}, doc.node}}
			if templates := itemsOf(holder, "raw"); len(templates) > 0 {
				return templates
			}
		}
	}
	for _, kind := range declared {
		r.addUnread(from, digestOf(text), change.Unjudged{
			Name: "the template of a " + kind.Name + " inside " + from.within.name, Location: *policy.Location(path...), Kind: kind.Name, Wrapper: from.within.kind(),
			Unread: isUnread(kind.Name), Reason: "flightgate renders no template", Remedy: "Give flightgate the output of `policytools template-resolver`" + orExclude(from.name),
		})
	}
	return nil
}

// defining lists the fields without which an object of a kind can only be an addition to one that exists.
var defining = map[string][]string{
	"MachineConfig":          {"metadata.labels"},
	"KubeletConfig":          {"spec.machineConfigPoolSelector"},
	"ContainerRuntimeConfig": {"spec.machineConfigPoolSelector"},
	"PerformanceProfile":     {"spec.cpu", "spec.nodeSelector"},
	"Tuned":                  {"spec.profile", "spec.recommend"},
}

func isPartial(manifest change.Manifest) bool {
	// A node's labels and a Secret's data are no spec.
	return manifest.GetName() == "" || manifest.Object["spec"] == nil && manifest.GetAPIVersion() != "v1" || slices.ContainsFunc(defining[manifest.GetKind()], func(field string) bool {
		value, _, _ := unstructured.NestedFieldNoCopy(manifest.Object, strings.Split(field, ".")...)
		return value == nil
	})
}

func partial(from source, manifest change.Manifest) part {
	return part{id: "part of " + idOf(manifest), digest: digestOf(manifest.Object), file: from.name, gap: &change.Unjudged{
		Name: from.within.describe(manifest), Location: *manifest.Location(), Kind: manifest.GetKind(), Wrapper: from.within.kind(),
		Reason: "it is only some fields, to be merged with others", Remedy: "Give flightgate the whole " + manifest.GetKind() + " as it would be.",
	}}
}

var parameterReference = regexp.MustCompile(`^\$\{\{(\w+)\}\}$|\$\{(\w+)\}`)

// addOpenShiftTemplate gives each parameter its default. One that has none stays a placeholder.
func (r *reader) addOpenShiftTemplate(from source, template change.Manifest) error {
	values := map[string]string{}
	for _, parameter := range itemsOf(template, "parameters") {
		values[textAt(parameter, "name")] = textAt(parameter, "value")
	}
	from.within.remedy = "Give flightgate the output of `oc process --local`"
	from.within.isPlaceholder = func(text string) bool {
		return slices.ContainsFunc(parameterReference.FindAllStringSubmatch(text, -1), func(match []string) bool {
			_, declared := values[match[1]+match[2]]
			return declared
		})
	}
	labels, _ := r.substitute(template.Object["labels"], values).(map[string]any)
	objects := itemsOf(template, "objects")
	for i := range objects {
		fields, _ := r.substitute(objects[i].Object, values).(map[string]any)
		for key, value := range labels {
			// It fails on an object that is malformed, which is reported as such.
			_ = unstructured.SetNestedField(fields, value, "metadata", "labels", key)
		}
		objects[i].Object = fields
	}
	if r.room < 0 {
		return pathError(from.name, errTooLarge)
	}
	return r.addEach(from, objects)
}

func (r *reader) substitute(value any, values map[string]string) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = r.substitute(item, values)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[r.substituteText(key, values)] = r.substitute(field, values)
		}
		return fields
	case string:
		text := r.substituteText(value, values)
		var typed any
		if strings.HasPrefix(value, "${{") && kubejson.Unmarshal([]byte(text), &typed) == nil {
			return typed
		}
		return text
	}
	return value
}

func (r *reader) substituteText(text string, values map[string]string) string {
	return parameterReference.ReplaceAllStringFunc(text, func(reference string) string {
		value := values[strings.Trim(reference, "${}")]
		if r.room -= len(value); value == "" || r.room < 0 {
			return reference
		}
		return value
	})
}
