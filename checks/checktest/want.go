package checktest

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var wantComment = regexp.MustCompile(`^(block|warn|info) (\w+)(?: "(.*)")?(?: on (\w+) (\S+))?$`)

type want struct {
	line     int
	severity checks.Severity
	reason   string
	pattern  *regexp.Regexp
	object   cluster.Ref
}

func parseWant(comment string, line int, beside cluster.Ref) (want, error) {
	parts := wantComment.FindStringSubmatch(strings.TrimSpace(comment))
	if parts == nil {
		return want{}, fmt.Errorf(`line %d: write # want: SEVERITY REASON ["PATTERN"] [on KIND NAMESPACE/NAME]`, line)
	}
	pattern, err := regexp.Compile("(?s)" + parts[3])
	if err != nil {
		return want{}, fmt.Errorf("line %d: %w", line, err)
	}
	if parts[4] != "" {
		beside = cluster.Ref{Kind: parts[4], Name: parts[5]}
		if namespace, name, ok := strings.Cut(parts[5], "/"); ok {
			beside.Namespace, beside.Name = namespace, name
		}
	}
	return want{line, checks.Severity(parts[1]), parts[2], pattern, beside}, nil
}

func (w want) metBy(finding checks.Finding) bool {
	return finding.Severity == w.severity && finding.Reason == w.reason && finding.Object == w.object &&
		(finding.Location == nil || finding.Location.Line == w.line) &&
		w.pattern.MatchString(finding.Message+"\n"+finding.Fix)
}
