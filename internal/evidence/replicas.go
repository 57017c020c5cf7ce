package evidence

import (
	"bytes"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

// PodFormat is an encoding of pods.
type PodFormat interface {
	// Split appends to common the pod's spec without its nodeName, hostname and affinity, in which replicas differ.
	// It appends to own a pod that has only those in its spec. It reports false if it cannot tell the two apart.
	Split(pod, common, own []byte) (_, _ []byte, ok bool)
	Unmarshal([]byte, *corev1.Pod) error
}

// Replicas decodes pods, and gives a pod the spec of the one before it if both are encoded alike. Lists are sorted by
// name, so a workload's spec is decoded about once. Its zero value is ready, and it is not safe for concurrent use.
type Replicas struct {
	// spec is the trimmed form of encoded.
	spec    corev1.PodSpec
	encoded []byte
	// common and own are reused for each pod.
	common, own []byte
}

// Decode returns a pod that may be trimmed already, and may share parts with others. Hand it to a cluster.Builder.
func (r *Replicas) Decode(format PodFormat, text []byte) (*corev1.Pod, error) {
	pod := &corev1.Pod{}
	var ok bool
	r.common, r.own, ok = format.Split(text, r.common[:0], r.own[:0])
	if !ok || len(r.common) == 0 {
		return pod, format.Unmarshal(text, pod)
	}
	maskTokenVolume(r.common)
	if bytes.Equal(r.common, r.encoded) {
		err := format.Unmarshal(r.own, pod)
		own := pod.Spec
		pod.Spec = r.spec
		pod.Spec.NodeName, pod.Spec.Hostname, pod.Spec.Affinity = own.NodeName, own.Hostname, own.Affinity
		return pod, err
	}
	if err := format.Unmarshal(text, pod); err != nil {
		return pod, err
	}
	cluster.Trim(pod)
	if !namesTokenVolume(&pod.Spec) {
		r.spec, r.encoded, r.common = pod.Spec, r.common, r.encoded
	}
	return pod, nil
}

// maskTokenVolume blanks the random end of the token volume's name, wherever it stands.
func maskTokenVolume(spec []byte) {
	const prefix, random = len(cluster.TokenVolumePrefix), 5
	var name [prefix + random]byte
	at := bytes.Index(spec, []byte(cluster.TokenVolumePrefix))
	if at < 0 || copy(name[:], spec[at:]) < len(name) || bytes.ContainsFunc(name[prefix:], notInName) {
		return
	}
	for at >= 0 {
		clear(spec[at+prefix : at+len(name)])
		spec = spec[at+len(name):]
		at = bytes.Index(spec, name[:])
	}
}

func notInName(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }

// namesTokenVolume reports whether trimming has left such a name, in which the next pod may differ.
func namesTokenVolume(spec *corev1.PodSpec) bool {
	encoded, err := spec.Marshal()
	return err != nil || bytes.Contains(encoded, []byte(cluster.TokenVolumePrefix))
}
