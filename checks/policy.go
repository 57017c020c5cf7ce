package checks

import (
	"fmt"
	"path"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// Policy is a site's own judgement of findings.
type Policy struct {
	// Severities maps "check" or "check/Reason" to the severity that its findings get.
	// One for a whole check leaves its info findings as they are.
	Severities map[string]Severity
	Waivers    []Waiver
}

// Waiver excuses the findings that match all of its fields. An empty field matches anything.
type Waiver struct {
	Check, Reason string
	// Kind and Name match the finding's object or, for a pod, its workload. Namespace, Name and Node are shell patterns.
	Kind, Namespace, Name, Node string
	// Labels selects by the labels of the finding's object.
	Labels        labels.Selector
	Justification string
	// Expires is the last moment at which it holds, by the capture time.
	Expires time.Time
	// Origin says where it is written, such as "policy.yaml:12".
	Origin string
}

// AppliedWaiver records why a finding was excused.
type AppliedWaiver struct {
	Justification string    `json:"justification"`
	Expires       time.Time `json:"expires"`
	// Severity is what the finding had before it was waived.
	Severity Severity `json:"severity"`
}

// apply changes the severities of findings. Statuses and the verdict are worked out afterwards.
func (p Policy) apply(report *Report, snapshot *cluster.Snapshot) {
	matched := make([]int, len(p.Waivers))
	for check, finding := range report.Findings() {
		own := finding.Severity
		if severity, ok := p.Severities[check+"/"+finding.Reason]; ok {
			finding.Severity = severity
		} else if severity, ok := p.Severities[check]; ok && finding.Severity != Info {
			finding.Severity = severity
		}
		if finding.Severity.Rank() < own.Rank() {
			finding.LoweredFrom = own
		}
		for i := range p.Waivers {
			waiver := &p.Waivers[i]
			if !waiver.covers(check, finding, snapshot) {
				continue
			}
			matched[i]++
			if finding.Severity != Info && !snapshot.Time.After(waiver.Expires) {
				finding.Waiver = &AppliedWaiver{Justification: waiver.Justification, Expires: waiver.Expires, Severity: finding.Severity}
				// What the site has chosen to live with is not for remediate to change.
				finding.Severity, finding.Remedies = Info, nil
			}
		}
	}
	for i, waiver := range p.Waivers {
		if snapshot.Time.After(waiver.Expires) {
			report.Notes = append(report.Notes, fmt.Sprintf("the waiver %s expired on %s; it matches %s",
				waiver.describe(), waiver.Expires.UTC().Format(time.DateOnly), Count(matched[i], "finding")))
		} else if matched[i] == 0 && waiver.couldMatch(report) {
			report.Notes = append(report.Notes, fmt.Sprintf("the waiver %s is unused: it matches no finding of this run", waiver.describe()))
		}
	}
}

func (w *Waiver) covers(check string, finding *Finding, snapshot *cluster.Snapshot) bool {
	if !matches(w.Check, check) || !matches(w.Reason, finding.Reason) || !globs(w.Namespace, finding.Object.Namespace) || !globs(w.Node, finding.Node) {
		return false
	}
	if !w.names(finding.Object) && !w.names(workloadOf(snapshot, finding.Object)) {
		return false
	}
	if w.Labels == nil {
		return true
	}
	object := snapshot.Lookup(finding.Object)
	return object != nil && w.Labels.Matches(labels.Set(object.GetLabels()))
}

func (w *Waiver) names(object cluster.Ref) bool {
	return (w.Kind == "" || strings.EqualFold(w.Kind, object.Kind)) && globs(w.Name, object.Name)
}

func workloadOf(snapshot *cluster.Snapshot, object cluster.Ref) cluster.Ref {
	var pod *corev1.Pod
	if object.Kind == "Pod" {
		pod = cluster.Pods.Get(snapshot, object.Namespace, object.Name)
	}
	if pod == nil {
		return object
	}
	return snapshot.Workload(pod)
}

// globs matches a shell pattern. No pattern matches an absent value: "*" is every namespace, not every object.
func globs(pattern, value string) bool {
	if pattern == "" {
		return true
	}
	matched, _ := path.Match(pattern, value)
	return matched && value != ""
}

// couldMatch reports whether every check that the waiver is for saw all that it needed.
func (w *Waiver) couldMatch(report *Report) bool {
	for _, result := range report.Checks {
		if w.Check == result.ID && result.Skipped != "" || matches(w.Check, result.ID) && len(result.Gaps) > 0 {
			return false
		}
	}
	return true
}

func (w *Waiver) describe() string {
	words := strings.Fields(strings.Join([]string{w.Check, w.Reason, w.Kind, cluster.Ref{Namespace: w.Namespace, Name: w.Name}.Path(), w.Node}, " "))
	if w.Labels != nil {
		words = append(words, w.Labels.String())
	}
	return fmt.Sprintf("at %s (%s)", w.Origin, strings.Join(words, " "))
}
