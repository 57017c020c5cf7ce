package store

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/report"
)

const (
	format = "1"

	// nameLabel marks the ConfigMap that holds a report, and partLabel those that hold the rest of a large one.
	nameLabel, partLabel, verdictLabel = "flightgate/report", "flightgate/part-of", "flightgate/verdict"

	formatKey, summaryKey, junitKey, reportKey = "format", "summary", "junit.xml", "report.json.gz"
	checksumKey, partsKey                      = "sha256", "parts"

	// A ConfigMap holds 1 MiB in all.
	maxPart, maxJUnit = 700 << 10, 300 << 10
	// maxReport bounds what is unpacked.
	maxReport = 1 << 30
)

func checkFormat(configMap *corev1.ConfigMap) error {
	if configMap.Labels[nameLabel] == "" {
		return Refusal{errors.New("it holds something other than a report")}
	}
	if found := configMap.Data[formatKey]; found != format {
		return Refusal{fmt.Errorf("its format is %q and this flightgate knows %q: use a newer flightgate", found, format)}
	}
	return nil
}

// pack returns the report's own ConfigMap, and further ones if it is too large for that.
func pack(name string, saved *checks.Report) (head *corev1.ConfigMap, parts []*corev1.ConfigMap, err error) {
	var packed, junit bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zipper).Encode(saved), zipper.Close(), report.JUnit(&junit, saved, false)); err != nil {
		return nil, nil, err
	}
	chunks := slices.Collect(slices.Chunk(packed.Bytes(), maxPart))
	head = newConfigMap(name, chunks[0])
	head.Labels[nameLabel], head.Labels[verdictLabel] = name, string(saved.Verdict)
	head.Data = map[string]string{
		formatKey: format, summaryKey: Summary(saved, ""), checksumKey: checksum(packed.Bytes()), partsKey: strconv.Itoa(len(chunks)),
	}
	if junit.Len() <= maxJUnit {
		head.Data[junitKey] = junit.String()
	}
	for i, partName := range partNames(head) {
		part := newConfigMap(partName, chunks[i+1])
		part.Labels[partLabel] = name
		parts = append(parts, part)
	}
	return head, parts, nil
}

func newConfigMap(name string, chunk []byte) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: kube.Labels()}, BinaryData: map[string][]byte{reportKey: chunk}}
}

// partNames go by the content, so that writing a new report leaves the old one whole.
func partNames(head *corev1.ConfigMap) []string {
	count, _ := strconv.Atoi(head.Data[partsKey])
	var names []string
	for number := 2; number <= min(count, maxReport/maxPart); number++ {
		names = append(names, fmt.Sprintf("%s-%.10s-%d", head.Name, head.Data[checksumKey], number))
	}
	return names
}

func checksum(packed []byte) string { return fmt.Sprintf("%x", sha256.Sum256(packed)) }

func unzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, maxReport))
}
