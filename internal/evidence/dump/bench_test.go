package dump

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/evidence/dump/blockyaml"
)

// docs/dev/performance.md has the results of these benchmarks.

func samplePod(b *testing.B) []byte {
	text, err := os.ReadFile("../testdata/pod.yaml")
	require.NoError(b, err)
	return text
}

// BenchmarkJSONList reads 100 pods, indented as by `oc get -o json`. "split" only finds the items, and "decode" also makes objects of them.
func BenchmarkJSONList(b *testing.B) {
	pod, err := yaml.YAMLToJSON(samplePod(b))
	require.NoError(b, err)
	list, err := json.MarshalIndent(slices.Repeat([]json.RawMessage{pod}, 100), "    ", "    ")
	require.NoError(b, err)

	ownSplit := func(take func([]byte) error) error {
		in := bufio.NewReaderSize(bytes.NewReader(list), headBytes)
		s := splitter{in: in, limits: defaultLimits, emit: func(p *piece) error { return take(p.text) }}
		return s.splitJSON()
	}
	librarySplit := func(take func([]byte) error) error {
		decoder := json.NewDecoder(bytes.NewReader(list))
		var item json.RawMessage
		_, err := decoder.Token()
		for err == nil && decoder.More() {
			if err = decoder.Decode(&item); err == nil {
				err = take(item)
			}
		}
		return err
	}
	discard := func([]byte) error { return nil }
	ownDecode := func(item []byte) error {
		_, err := evidence.DecodeJSON(cluster.Pods, withoutManagedFields(item, headerOf(item).metadata))
		return err
	}
	libraryDecode := func(item []byte) error {
		if err := json.Unmarshal(item, &metav1.TypeMeta{}); err != nil {
			return err
		}
		_, err := evidence.DecodeJSON(cluster.Pods, item)
		return err
	}
	run := func(name string, split func(func([]byte) error) error, take func([]byte) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, split(take))
			}
		})
	}
	run("split-library", librarySplit, discard)
	run("split-own", ownSplit, discard)
	run("decode-library", librarySplit, libraryDecode)
	run("decode-library-split", librarySplit, ownDecode)
	run("decode-own", ownSplit, ownDecode)
}

func BenchmarkYAMLToJSON(b *testing.B) {
	pod := samplePod(b)
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			_, err := yaml.YAMLToJSON(pod)
			require.NoError(b, err)
		}
	})
	b.Run("own", func(b *testing.B) {
		var converted []byte
		for b.Loop() {
			var ok bool
			converted, ok = blockyaml.AppendJSON(converted[:0], pod, defaultLimits.depth)
			require.True(b, ok)
		}
	})
}
