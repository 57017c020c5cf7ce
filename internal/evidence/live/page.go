package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

const (
	acceptJSON     = runtime.ContentTypeJSON
	acceptProtobuf = runtime.ContentTypeProtobuf + ", " + runtime.ContentTypeJSON
	protobufMagic  = "k8s\x00"
)

// The field numbers of runtime.Unknown, which wraps every protobuf answer, and of every list.
const (
	envelopeType, envelopeBody = 1, 2
	listMetadata, listItems    = 1, 2
)

var errGarbled = errors.New("the answer is not the API server's, or is cut off")

func garbled(body []byte) error { return fmt.Errorf("%w: it starts with %.40q", errGarbled, body) }

type protobufObject interface {
	cluster.Object
	runtime.Object
	Unmarshal([]byte) error
}

// acceptFor asks for protobuf where Kubernetes has it: for its own types, and not for custom resources.
func acceptFor(kind cluster.Kind) string {
	_, ok := kind.New().(protobufObject)
	if ok && scheme.Scheme.Recognizes(kind.Info().GroupVersionKind()) {
		return acceptProtobuf
	}
	return acceptJSON
}

// page is one answer to a list, with its items still encoded. Decoding them one by one lets the page's memory be reused.
type page struct {
	continueToken string
	// resourceVersion is the list's, from which a watch goes on.
	resourceVersion string
	items           [][]byte
	decode          func(cluster.Kind, []byte) (cluster.Object, error)
}

func splitPage(kind cluster.Kind, body []byte) (page, error) {
	envelope, isProtobuf := bytes.CutPrefix(body, []byte(protobufMagic))
	if isProtobuf && acceptFor(kind) == acceptProtobuf {
		if result, ok := splitProtobuf(envelope, kind.Info().Kind+"List"); ok {
			return result, nil
		}
		return page{}, garbled(body)
	}
	var list struct {
		Kind     string            `json:"kind"`
		Metadata metav1.ListMeta   `json:"metadata"`
		Items    []json.RawMessage `json:"items"`
	}
	if json.Unmarshal(body, &list) != nil || !strings.HasSuffix(list.Kind, "List") {
		return page{}, garbled(body)
	}
	result := page{continueToken: list.Metadata.Continue, resourceVersion: list.Metadata.ResourceVersion, decode: evidence.DecodeJSON}
	for _, item := range list.Items {
		result.items = append(result.items, item)
	}
	return result, nil
}

func splitProtobuf(envelope []byte, listKind string) (result page, ok bool) {
	outer, ok := messagesIn(envelope)
	var declared runtime.TypeMeta
	if !ok || len(outer[envelopeType]) != 1 || len(outer[envelopeBody]) != 1 || declared.Unmarshal(outer[envelopeType][0]) != nil || declared.Kind != listKind {
		return page{}, false
	}
	list, ok := messagesIn(outer[envelopeBody][0])
	var metadata metav1.ListMeta
	if !ok || len(list[listMetadata]) != 1 || metadata.Unmarshal(list[listMetadata][0]) != nil {
		return page{}, false
	}
	return page{continueToken: metadata.Continue, resourceVersion: metadata.ResourceVersion, items: list[listItems], decode: newProtobufDecoder()}, true
}

// messagesIn splits a message whose fields all have a length, without copying them.
func messagesIn(message []byte) (fields map[protowire.Number][][]byte, ok bool) {
	fields = map[protowire.Number][][]byte{}
	for len(message) > 0 {
		number, wireType, length := protowire.ConsumeField(message)
		if length < 0 {
			return nil, false
		}
		if wireType == protowire.BytesType {
			value, _ := protowire.ConsumeBytes(message[protowire.SizeTag(number):])
			fields[number] = append(fields[number], value)
		}
		message = message[length:]
	}
	return fields, true
}

func decodeProtobuf(kind cluster.Kind, item []byte) (cluster.Object, error) {
	object := kind.New().(protobufObject)
	return object, object.Unmarshal(item)
}

// newProtobufDecoder is for the items of one page, in which replicas are neighbours.
func newProtobufDecoder() func(cluster.Kind, []byte) (cluster.Object, error) {
	var replicas evidence.Replicas
	return func(kind cluster.Kind, item []byte) (cluster.Object, error) {
		if kind == cluster.Kind(cluster.Pods) {
			return replicas.Decode(protobufPods{}, item)
		}
		return decodeProtobuf(kind, item)
	}
}

// The field numbers of a Pod and of a PodSpec.
const (
	podSpec                                  = 2
	specNodeName, specHostname, specAffinity = 10, 16, 18
)

// protobufPods is an evidence.PodFormat.
type protobufPods struct{}

func (protobufPods) Unmarshal(item []byte, pod *corev1.Pod) error { return pod.Unmarshal(item) }

// Split gives each of the pod's own fields a spec to itself, since the decoder merges a message that is repeated.
func (protobufPods) Split(pod, common, own []byte) (_, _ []byte, ok bool) {
	for len(pod) > 0 {
		number, wireType, length := protowire.ConsumeField(pod)
		if length < 0 {
			return common, own, false
		}
		var spec []byte
		if number == podSpec && wireType == protowire.BytesType {
			spec, _ = protowire.ConsumeBytes(pod[protowire.SizeTag(number):])
		} else {
			own = append(own, pod[:length]...)
		}
		pod = pod[length:]
		for len(spec) > 0 {
			number, _, length := protowire.ConsumeField(spec)
			if length < 0 {
				return common, own, false
			}
			if number == specNodeName || number == specHostname || number == specAffinity {
				own = protowire.AppendBytes(protowire.AppendTag(own, podSpec, protowire.BytesType), spec[:length])
			} else {
				common = append(common, spec[:length]...)
			}
			spec = spec[length:]
		}
	}
	return common, own, true
}
