package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/report"
)

const (
	format = "1"

	// nameLabel marks the ConfigMap that holds a report.
	nameLabel, verdictLabel = "flightgate/report", "flightgate/verdict"

	formatKey, summaryKey, junitKey, reportKey = "format", "summary", "junit.xml", "report.json.gz"
	checksumKey, partsKey                      = "sha256", "parts"

	// A ConfigMap holds 1 MiB in all.
	maxPart, maxJUnit = 700 << 10, 300 << 10
)

var reportFormat = kube.Format{Check: checkFormat, PartNames: partNames, PartKey: reportKey}

func checkFormat(head *corev1.ConfigMap) error {
	if head.Labels[nameLabel] == "" {
		return errors.New("it holds something other than a report")
	}
	if found := head.Data[formatKey]; found != format {
		return fmt.Errorf("its format is %q and this flightgate knows %q: use a newer flightgate", found, format)
	}
	return nil
}

// pack puts the start of the report in the head, and whatever does not fit there in parts.
func pack(name string, saved *checks.Report) (kube.Document, error) {
	saved = redact.Value(saved)
	var junit bytes.Buffer
	packed, err := kube.Pack(saved)
	if err := errors.Join(err, report.JUnit(&junit, saved, false)); err != nil {
		return kube.Document{}, err
	}
	chunks := slices.Collect(slices.Chunk(packed, maxPart))
	document := kube.Document{
		Labels:     map[string]string{nameLabel: name, verdictLabel: string(saved.Verdict)},
		Data:       map[string]string{formatKey: format, summaryKey: Summary(saved, ""), checksumKey: checksum(packed), partsKey: strconv.Itoa(len(chunks))},
		BinaryData: map[string][]byte{reportKey: chunks[0]},
		Parts:      map[string][]byte{},
	}
	if junit.Len() <= maxJUnit {
		document.Data[junitKey] = junit.String()
	}
	for i, chunk := range chunks[1:] {
		document.Parts[partName(name, document.Data[checksumKey], i+2)] = chunk
	}
	return document, nil
}

func partName(report, checksum string, number int) string {
	return fmt.Sprintf("%s-%.10s-%d", report, checksum, number)
}

func partNames(head *corev1.ConfigMap) []string {
	count, _ := strconv.Atoi(head.Data[partsKey])
	var names []string
	for number := 2; number <= min(count, kube.MaxUnpacked/maxPart); number++ {
		names = append(names, partName(head.Name, head.Data[checksumKey], number))
	}
	return names
}

func checksum(packed []byte) string { return fmt.Sprintf("%x", sha256.Sum256(packed)) }
