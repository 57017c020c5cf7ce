// Package baseline reads a saved pre-flight report.
package baseline

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/plaintext"
)

// mostBytes is many times the report of a 5,000-node cluster.
const mostBytes = 256 << 20

const saveAgain = "save one with `flightgate pre --json FILE`"

// reportStart finds the report below the log lines that a pod's log or 2>&1 puts above it.
var reportStart = regexp.MustCompile(`(?m)^[ \t]*\{`)

// Read returns the report, or says what the file is instead.
func Read(from io.Reader) (*checks.Report, error) {
	text, err := readText(from)
	if err != nil {
		return nil, err
	}
	document, err := findDocument(text)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a newer format need not fit our types.
	var head struct{ APIVersion, Kind string }
	_ = json.Unmarshal(document, &head)
	switch ours := strings.HasPrefix(head.APIVersion, "flightgate/"); {
	case ours && head.Kind == "Snapshot":
		return nil, errors.New("it is a snapshot, not a report: make one with `flightgate pre --from SNAPSHOT --json FILE`")
	case !ours || head.Kind != checks.ReportKind:
		return nil, errors.New("it is not a flightgate report: " + saveAgain)
	case head.APIVersion != checks.APIVersion:
		return nil, fmt.Errorf("its format is %.40q and the newest known is %s: use a newer flightgate", head.APIVersion, checks.APIVersion)
	}
	var report checks.Report
	err = json.Unmarshal(document, &report)
	if _, badTime := errors.AsType[*time.ParseError](err); badTime {
		report = checks.Report{}
		err = json.Unmarshal(evidence.StandardTimes(document), &report)
	}
	if err != nil {
		return nil, fmt.Errorf("the report is damaged: %w", err)
	}
	if err := validate(&report); err != nil {
		return nil, fmt.Errorf("the report is damaged: %w", err)
	}
	return &report, nil
}

func readText(from io.Reader) ([]byte, error) {
	raw := bufio.NewReader(from)
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		expanded, err := gzip.NewReader(raw)
		if err != nil {
			return nil, fmt.Errorf("it is damaged or cut off: %w", err)
		}
		raw = bufio.NewReader(expanded)
	}
	text, err := io.ReadAll(io.LimitReader(plaintext.Decode(raw), mostBytes+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it is cut off")
	case len(text) > mostBytes:
		return nil, fmt.Errorf("it is larger than %d MiB, which no report is", mostBytes>>20)
	}
	return text, err
}

func findDocument(text []byte) (json.RawMessage, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("it is empty: " + saveAgain)
	}
	start := reportStart.FindIndex(text)
	if start == nil || bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return nil, errors.New("it is not JSON: " + saveAgain)
	}
	var document json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(text[start[0]:]))
	err := decoder.Decode(&document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:min(start[0]+int(syntax.Offset), len(text))], []byte("\n"))
		return nil, fmt.Errorf("line %d: it is not valid JSON: %w", line, err)
	}
	if err != nil {
		return nil, errors.New("it is cut off: " + saveAgain)
	}
	if reportStart.Match(text[start[0]+int(decoder.InputOffset()):]) {
		return nil, errors.New("it holds more than one report: keep the one of this rollout's pre-flight")
	}
	return document, nil
}

// validate refuses a report that would make old findings look new, or new ones old.
func validate(report *checks.Report) error {
	if report.Checks == nil || report.CapturedAt.IsZero() {
		return errors.New("it lacks its checks or its capture time")
	}
	inventory := report.Inventory
	if inventory != nil && (inventory.Format < 1 || inventory.Coverage == nil) {
		return errors.New("its inventory lacks its format or its coverage")
	}
	for check, finding := range report.Findings() {
		if finding.ID == "" || finding.Severity.Rank() == 0 {
			return fmt.Errorf("a finding of check %.40q lacks its id or a known severity", check)
		}
	}
	return nil
}
