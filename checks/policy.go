package checks

import (
	"time"

	"example.com/flightgate/cluster"
)

// Policy is a site's own judgement of findings.
type Policy struct {
	// Severities maps "check" or "check/Reason" to the severity that its findings get.
	Severities map[string]Severity
}

// AppliedWaiver records why a finding was excused.
type AppliedWaiver struct {
	Justification string    `json:"justification"`
	Expires       time.Time `json:"expires"`
	// Severity is what the finding had before it was waived.
	Severity Severity `json:"severity"`
}

// apply changes the severities of findings. Statuses and the verdict are worked out afterwards.
func (p Policy) apply(report *Report, _ *cluster.Snapshot) {
	for check, finding := range report.Findings() {
		for _, key := range []string{check, check + "/" + finding.Reason} {
			if severity, ok := p.Severities[key]; ok {
				finding.Severity = severity
			}
		}
	}
}
