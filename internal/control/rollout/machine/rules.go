package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// Rules say how cautious a rollout is. They are those of its first run, until a later one names a flag.
type Rules struct {
	// Judging is nil in a record that does not say. The run that resumes it then supplies it.
	Judging  *Judging `json:"judging,omitempty"`
	Stepwise bool     `json:"stepwise,omitempty"`
	Canary   Canary   `json:"canary,omitzero"`
	// Window is the value of --window, and WindowEnd when it runs out.
	Window    time.Duration `json:"windowNanoseconds,omitempty"`
	WindowEnd time.Time     `json:"windowEnd,omitzero"`
	// WindowUsed says that the rollout has stopped as planned, to go on in the next window.
	WindowUsed bool `json:"windowUsed,omitempty"`
	// Reason is the last value of --reason.
	Reason string `json:"reason,omitempty"`
}

// Judging holds the flags that bear on a verdict. It is replaced, never changed.
type Judging struct {
	// Config is the value of --config. For a file it is the absolute path, or "" if that has none, and PolicyDigest identifies the content.
	Config       string   `json:"config,omitempty"`
	PolicyDigest string   `json:"policyDigest,omitempty"`
	Strict       bool     `json:"strict,omitempty"`
	Only         []string `json:"only,omitempty"`
	Skip         []string `json:"skip,omitempty"`
	GraphData    string   `json:"graphData,omitempty"`
	Trial        bool     `json:"trial,omitempty"`

	Probe          bool     `json:"probe,omitempty"`
	ProbeImage     string   `json:"probeImage,omitempty"`
	ProbeNamespace string   `json:"probeNamespace,omitempty"`
	NodeFacts      []string `json:"nodeFacts,omitempty"`

	ReleaseManifests string `json:"releaseManifests,omitempty"`

	// Policy is the content of the file, which is kept in the bulk.
	Policy []byte `json:"-"`
}

// Judging returns what the run's checks go by, or nil while that is not decided.
func (s *State) Judging() *Judging { return s.rules.Judging }

// rulesOf returns the rules of a new rollout.
func rulesOf(request *Request) Rules {
	rules := Rules{Judging: &request.Judging, Stepwise: request.Stepwise, Reason: request.Reason}
	if request.Canary {
		rules.Canary = Canary{Enabled: true, Soak: request.Soak}
	}
	rules.startWindow(request)
	return rules
}

func (r *Rules) startWindow(request *Request) {
	r.Window, r.WindowEnd, r.WindowUsed = request.Window, time.Time{}, false
	if request.Window > 0 {
		r.WindowEnd = request.WindowEnd
	}
}

// keepRules lays the flags that were given over the rules on record. It ends a run that would loosen one without saying why,
// and reports whether the run goes on.
func (c *call) keepRules(stored Rules) bool {
	c.rules, c.Record.Flags = stored, c.Request.Flags
	loosened := slices.Concat(c.rules.layJudging(c.Request), c.rules.layPace(c.Request), c.rules.layWindow(c.Request, c.Now))
	switch {
	case len(loosened) == 0:
	case !c.rules.hasNewReason(c.Request):
		c.decline(gate.UsageErrorf("%s would change the rules that this rollout began with. Leave that out, or say why with a new --reason", checks.List(loosened)))
		return false
	default:
		c.note("%s.", c.Request.detail("The rollout's rules have been changed by "+checks.List(loosened)).Reason)
	}
	if c.Request.Reason != "" {
		c.rules.Reason = c.Request.Reason
	}
	return true
}

// hasNewReason does not count a reason that comes with every run, as a Job's does. guard's flags are its standing rules.
func (r *Rules) hasNewReason(request *Request) bool {
	return request.Reason != "" && request.Reason != r.Reason || request.Owner == gate.GuardOwner
}

// layJudging and its two siblings return the flags that loosen a rule.
func (r *Rules) layJudging(request *Request) (loosened []string) {
	given := &request.Judging
	if r.Judging == nil || request.Owner == gate.GuardOwner {
		r.Judging = given
		return nil
	}
	was, next := r.Judging, *r.Judging
	loosens := func(flag string, does bool) {
		if does {
			loosened = append(loosened, flag)
		}
	}
	if request.given("config") {
		next.Config, next.PolicyDigest, next.Policy = given.Config, given.PolicyDigest, given.Policy
		// Which of two policies is the looser cannot be told.
		loosens("another policy in --config", next.PolicyDigest != was.PolicyDigest || next.PolicyDigest == "" && next.Config != was.Config)
	}
	if request.given("strict") {
		next.Strict = given.Strict
	}
	if request.given("graph-data") {
		next.GraphData = given.GraphData
	}
	if request.given("only", "skip") {
		next.Only, next.Skip = given.Only, given.Skip
	}
	if request.given("trial") {
		next.Trial = given.Trial
	}
	if request.given("release-manifests") {
		next.ReleaseManifests = given.ReleaseManifests
	}
	if request.given("probe") {
		next.Probe = given.Probe
	}
	if request.given("probe-image") || !was.Probe {
		next.ProbeImage = given.ProbeImage
	}
	if request.given("probe-namespace") || !was.Probe {
		next.ProbeNamespace = given.ProbeNamespace
	}
	if request.given("node-facts") {
		next.NodeFacts = given.NodeFacts
	}
	loosens("an empty --graph-data", was.GraphData != "" && next.GraphData == "")
	loosens("--strict=false", was.Strict && !next.Strict)
	loosens("--skip", len(without(next.Skip, was.Skip)) > 0)
	loosens("--only", len(next.Only) > 0 && (len(was.Only) == 0 || len(without(was.Only, next.Only)) > 0))
	loosens("--trial=false", was.Trial && !next.Trial)
	loosens("an empty --release-manifests", was.ReleaseManifests != "" && next.ReleaseManifests == "")
	loosens("--probe=false", was.Probe && !next.Probe)
	loosens("an empty --node-facts", len(was.NodeFacts) > 0 && len(next.NodeFacts) == 0 && !next.Probe)
	r.Judging = &next
	return loosened
}

func (r *Rules) layPace(request *Request) (loosened []string) {
	if r.Stepwise && !request.Stepwise && request.given("step") {
		r.Stepwise, loosened = false, append(loosened, "--step=false")
	}
	r.Stepwise = r.Stepwise || request.Stepwise
	switch canary := &r.Canary; {
	case canary.Enabled && !request.Canary && request.given("canary"):
		canary.Enabled, loosened = false, append(loosened, "--canary=false")
	case request.Canary && !canary.Enabled:
		canary.Enabled, canary.Soak = true, request.Soak
	case request.Canary && request.given("soak"):
		if request.Soak < canary.Soak {
			loosened = append(loosened, "a shorter --soak")
		}
		canary.Soak = request.Soak
	}
	return loosened
}

// layWindow keeps the window's end when the same command is run again. Only a stop at the window leads on to the next one unasked.
func (r *Rules) layWindow(request *Request, now time.Time) (loosened []string) {
	over, same := now.After(r.WindowEnd), request.Window == r.Window
	switch {
	case request.Window == 0 || same && !over:
	case r.Window == 0 || !request.WindowEnd.After(r.WindowEnd) || over && r.WindowUsed:
		r.startWindow(request)
	case !same || r.hasNewReason(request):
		r.startWindow(request)
		loosened = []string{"a later end of --window"}
	}
	r.WindowUsed = r.WindowUsed && (over || request.Abort)
	return loosened
}
