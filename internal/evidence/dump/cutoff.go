package dump

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/redact"
)

// JSON closes its brackets, and a List from `oc get` ends with its kind. Other YAML just stops, so only its last object
// can show a cut: it ends before a field that such an object always has. Tools write fields in alphabetical order.

// ending says how the last object of a YAML file stands in it.
type ending struct {
	// follows says that other objects came before it, and unterminated that no line break comes after it.
	follows, unterminated bool
	// followsUID says that one of them has a uid.
	followsUID bool
}

// storedFields are in any object that comes from a cluster, even one that was pruned by hand. A field is expected only
// where its parent is, and lists are transparent.
var storedFields = map[string]string{
	"Pod":                            "spec spec.containers status status.phase",
	"Node":                           "status",
	"Deployment":                     "spec spec.template status",
	"ReplicaSet":                     "spec spec.template status",
	"StatefulSet":                    "spec spec.template status",
	"DaemonSet":                      "spec spec.template status",
	"ReplicationController":          "spec status",
	"DeploymentConfig":               "spec status",
	"Job":                            "spec spec.template status",
	"PodDisruptionBudget":            "spec",
	"Service":                        "spec",
	"PersistentVolume":               "spec",
	"PersistentVolumeClaim":          "spec",
	"ResourceQuota":                  "spec",
	"LimitRange":                     "spec",
	"VolumeAttachment":               "spec",
	"CertificateSigningRequest":      "spec",
	"StorageClass":                   "provisioner",
	"PriorityClass":                  "value",
	"ClusterVersion":                 "spec status",
	"ClusterOperator":                "status",
	"Infrastructure":                 "status",
	"MachineConfigPool":              "spec",
	"MachineConfig":                  "spec",
	"Machine":                        "spec",
	"MachineHealthCheck":             "spec",
	"KubeletConfig":                  "spec",
	"ContainerRuntimeConfig":         "spec",
	"ClusterServiceVersion":          "spec",
	"VirtualMachineInstance":         "spec",
	"ValidatingWebhookConfiguration": "webhooks.name",
	"MutatingWebhookConfiguration":   "webhooks.name",
}

// servedFields are also in an object that is as the API server gave it.
var servedFields = map[string]string{
	"Pod":                            "status.qosClass",
	"Node":                           "status.nodeInfo status.nodeInfo.systemUUID",
	"Namespace":                      "spec status status.phase",
	"ReplicaSet":                     "status.replicas",
	"StatefulSet":                    "status.replicas",
	"ReplicationController":          "status.replicas",
	"DaemonSet":                      "status.numberReady",
	"DeploymentConfig":               "status.updatedReplicas",
	"PodDisruptionBudget":            "status status.expectedPods",
	"Service":                        "status status.loadBalancer",
	"PersistentVolume":               "status status.phase",
	"PersistentVolumeClaim":          "status status.phase",
	"ResourceQuota":                  "status",
	"VolumeAttachment":               "status status.attached",
	"CertificateSigningRequest":      "status",
	"StorageClass":                   "volumeBindingMode",
	"EndpointSlice":                  "ports",
	"Event":                          "source",
	"APIService":                     "spec status",
	"ClusterVersion":                 "status.history status.versionHash",
	"ClusterOperator":                "status.versions.version",
	"Network":                        "spec",
	"MachineConfigPool":              "status status.updatedMachineCount",
	"ValidatingWebhookConfiguration": "webhooks.timeoutSeconds",
	"MutatingWebhookConfiguration":   "webhooks.timeoutSeconds",
}

// closingWords are the values with which objects commonly end.
var closingWords = []string{
	"BestEffort", "Burstable", "Guaranteed", "Active", "Terminating", "Available", "Bound", "Released", "Pending", "Running",
	"Succeeded", "Failed", "Immediate", "WaitForFirstConsumer", "Normal", "Warning",
}

var (
	wholeUID   = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	partialUID = regexp.MustCompile(`^uid: [0-9a-f]{1,8}(-[0-9a-f-]{0,26})?$`)
	bareKey    = regexp.MustCompile(`^(- )*[\w./-]+:$`)
)

// cutOff says how the last object of a YAML file shows that it is cut off, or returns nil. object is its JSON.
func (d *decoder) cutOff(p *piece, object []byte) error {
	first := bytes.TrimLeft(p.text, "- \t\n")
	if !bytes.HasPrefix(object, []byte("{")) || bytes.HasPrefix(first, []byte("{")) {
		return nil
	}
	h := headerOf(object)
	meta := map[string]string{}
	for key, value := range members(h.metadata) {
		meta[unquote(key)] = unquote(value)
	}
	if strings.HasSuffix(h.kind, "List") && meta["name"] == "" {
		if h.items == nil {
			return errors.New(`the List is cut off: it has no "items"; save it again`)
		}
		return nil
	}
	stored := meta["creationTimestamp"] != "" || meta["uid"] != ""
	var expected []string
	if stored || p.ending.follows {
		expected = append(expected, "kind", "metadata", "metadata.name")
	}
	if kind := d.kinds.resolve(h.apiVersion, h.kind); stored {
		expected = append(expected, "status.conditions.type")
		known := !d.kinds.find(func(info cluster.KindInfo) bool { return groupKind(info) == kind }).Empty()
		if !d.kinds.find(func(info cluster.KindInfo) bool { return groupKind(info) == kind && info.Namespaced }).Empty() {
			expected = append(expected, "metadata.namespace")
		}
		if (meta["resourceVersion"] != "" || p.ending.followsUID) && !bytes.Contains(object, []byte(`"spec":`)) {
			expected = append(expected, "metadata.uid")
		}
		if known {
			expected = append(expected, strings.Fields(storedFields[h.kind])...)
		}
		if known && meta["resourceVersion"] != "" && wholeUID.MatchString(meta["uid"]) {
			expected = append(expected, strings.Fields(servedFields[h.kind])...)
		}
	}
	if !bytes.Contains(object, []byte(`"phase":"Running"`)) {
		// Only a pod that runs is sure to have it: older kubelets clear it when they reject one.
		expected = slices.DeleteFunc(expected, func(path string) bool { return path == "status.qosClass" })
	}
	for _, path := range expected {
		if endsBefore(object, strings.Split(path, ".")) {
			return fmt.Errorf("the file is cut off: its last object ends before %s; save it again", path)
		}
	}
	if line, broken := brokenLine(p); stored && broken {
		return fmt.Errorf("the file is cut off: it ends in %.60q; save it again", redact.Text(line))
	}
	return nil
}

// endsBefore reports whether a JSON value stops short of the place where a field would stand.
func endsBefore(value []byte, path []string) bool {
	if bytes.HasPrefix(value, []byte("[")) {
		var last []byte
		for last = range elements(value) {
		}
		return last != nil && endsBefore(last, path)
	}
	if !bytes.HasPrefix(value, []byte("{")) {
		// A key that lost its colon reads as a string.
		return string(value) != "null"
	}
	var lastKey string
	var lastValue []byte
	present := false
	for key, member := range members(value) {
		lastKey, lastValue = unquote(key), member
		present = present || lastKey == path[0]
	}
	if len(path) > 1 {
		return lastKey == path[0] && endsBefore(lastValue, path[1:])
	}
	// Somebody wrote `{}`, and a cut does not.
	return !present && lastKey != "" && lastKey < path[0]
}

// brokenLine reports whether the last line is one that no tool ends a file with. A missing line break alone is no
// sign, since a shell's $(...) and many editors drop it.
func brokenLine(p *piece) (line string, broken bool) {
	text := bytes.TrimSuffix(p.text, []byte("\n"))
	raw := string(text[bytes.LastIndexByte(text, '\n')+1:])
	line = strings.TrimSpace(raw)
	if line == "-" || bareKey.MatchString(line) {
		// Within a block of text such a line is whole.
		return line, !inBlockText(text)
	}
	if !p.ending.unterminated {
		return line, false
	}
	key, value, _ := strings.Cut(line, ": ")
	startsWord := func(word string) bool { return value != word && strings.HasPrefix(word, value) }
	closing := slices.Contains([]string{"qosClass", "phase", "volumeBindingMode", "type"}, key)
	return raw, line == "" || partialUID.MatchString(line) || closing && slices.ContainsFunc(closingWords, startsWord)
}

var opensBlockText = regexp.MustCompile(`[:-] [|>][\d+-]*$`)

// inBlockText reports whether the last line lies within a literal or folded scalar.
func inBlockText(text []byte) bool {
	lines := bytes.Split(text, []byte("\n"))
	depth := len(text)
	for _, line := range slices.Backward(lines) {
		if indent := len(line) - len(bytes.TrimLeft(line, " ")); indent < min(depth, len(line)) {
			if opensBlockText.Match(line) {
				return true
			}
			depth = indent
		}
	}
	return false
}
