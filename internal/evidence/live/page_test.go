package live

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/evidencetest"
)

func TestSharingSpecsChangesNoPod(t *testing.T) {
	evidencetest.RequireSamePods(t, protobufPods{}, (*corev1.Pod).Marshal)
}

// BenchmarkProtobufPage decodes a page of pods. docs/dev/performance.md has the results.
func BenchmarkProtobufPage(b *testing.B) {
	text, err := os.ReadFile("../testdata/pod.yaml")
	require.NoError(b, err)
	var pod corev1.Pod
	require.NoError(b, yaml.Unmarshal(text, &pod))
	list := &corev1.PodList{Items: slices.Repeat([]corev1.Pod{pod}, pageSize)}
	list.APIVersion, list.Kind = "v1", "PodList"
	serializer := protobuf.NewSerializer(scheme.Scheme, scheme.Scheme)
	encoded, err := runtime.Encode(serializer, list)
	require.NoError(b, err)

	run := func(name string, decode func(body []byte) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, decode(encoded))
			}
		})
	}
	run("library", func(body []byte) error {
		_, _, err := serializer.Decode(body, nil, &corev1.PodList{})
		return err
	})
	run("own", func(body []byte) error {
		page, err := splitPage(cluster.Pods, body)
		for _, item := range page.items {
			if _, err := page.decode(cluster.Pods, item); err != nil {
				return err
			}
		}
		return err
	})
}
