package nodefile

import (
	"encoding/json"
	"maps"
	"slices"

	"sigs.k8s.io/yaml"
)

type policyRequirements []struct{ Type string }

var requirementTypes = []string{"insecureAcceptAnything", "reject", "signedBy", "signedBaseLayer", "sigstoreSigned"}

// inspectPolicy is as strict as containers-policy.json(5): with a policy that it cannot read, CRI-O pulls nothing.
func inspectPolicy(content []byte) Facts {
	var keys map[string]json.RawMessage
	var policy struct {
		Default    policyRequirements
		Transports map[string]map[string]policyRequirements
	}
	for _, into := range []any{&keys, &policy} {
		if problems := decodeJSON(RuntimeRefuses, content, into); problems != nil {
			return Facts{Problems: problems}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if key != "default" && key != "transports" {
			return withProblem(RuntimeRefuses, 0, "has the unknown key "+key)
		}
	}
	if len(policy.Default) == 0 {
		return withProblem(RuntimeRefuses, 0, "has no default requirement")
	}
	lists := []policyRequirements{policy.Default}
	for _, scopes := range policy.Transports {
		lists = slices.AppendSeq(lists, maps.Values(scopes))
	}
	if slices.ContainsFunc(lists, policyRequirements.invalid) {
		return withProblem(RuntimeRefuses, 0, "has a list of requirements that is empty, or holds one of an unknown type")
	}
	if policy.Default[0].Type == "reject" && len(policy.Transports["docker"]) == 0 {
		return withProblem(RuntimeRefuses, 0, "rejects every image of every registry, the release's included")
	}
	docker := policy.Transports["docker"]
	facts := Facts{Scopes: slices.Sorted(maps.Keys(docker)), Signers: signersOf(content)}
	if docker[""] == nil && policy.Default.rejects() {
		facts.Rejected = []string{""}
	}
	for _, scope := range facts.Scopes {
		if docker[scope].rejects() {
			facts.Rejected = append(facts.Rejected, scope)
		}
	}
	return facts
}

// rejects needs one such entry, since an image must meet them all.
func (r policyRequirements) rejects() bool {
	for _, requirement := range r {
		if requirement.Type == "reject" {
			return true
		}
	}
	return false
}

func (r policyRequirements) invalid() bool {
	for _, requirement := range r {
		if !slices.Contains(requirementTypes, requirement.Type) {
			return true
		}
	}
	return len(r) == 0
}

func inspectSignatureStores(content []byte) Facts {
	var config map[string]any
	if yaml.Unmarshal(content, &config) != nil {
		return withProblem(RuntimeRefuses, 0, "is not a valid YAML mapping")
	}
	return Facts{Attachments: attachmentsOf(content)}
}

func inspectPullSecret(content []byte) Facts {
	var secret struct{ Auths map[string]struct{} }
	problems := decodeJSON(RuntimeRefuses, content, &secret)
	for i := range problems {
		problems[i].Key = ""
	}
	if problems == nil && len(secret.Auths) == 0 {
		return withProblem(RuntimeRefuses, 0, "holds no credentials")
	}
	return Facts{Problems: problems}
}
