package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// Rules say how cautious a rollout is. They are those of its first run, until a later one names a flag.
type Rules struct {
	// Judging is nil in a record of format 1 or 2.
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

	Probe          bool     `json:"probe,omitempty"`
	ProbeImage     string   `json:"probeImage,omitempty"`
	ProbeNamespace string   `json:"probeNamespace,omitempty"`
	NodeFacts      []string `json:"nodeFacts,omitempty"`

	// Policy is the content of the file, which is kept in the bulk.
	Policy []byte `json:"-"`
}

// Judging returns what the run's checks go by, or nil while that is not decided.
func (s *State) Judging() *Judging { return s.rules.Judging }

// startRules makes the request's rules those of a new rollout.
func (m *machine) startRules() {
	request := m.Request
	m.rules = Rules{Judging: &request.Judging, Stepwise: request.Stepwise, Reason: request.Reason}
	if request.Canary {
		m.rules.Canary = Canary{Enabled: true, Soak: request.Soak}
	}
	m.startWindow()
}

func (m *machine) startWindow() {
	m.rules.Window, m.rules.WindowEnd, m.rules.WindowUsed = m.Request.Window, time.Time{}, false
	if m.Request.Window > 0 {
		m.rules.WindowEnd = m.Request.WindowEnd
	}
}

// keepRules lays the flags that were given over the rules on record. It ends a run that would loosen one without saying why,
// and reports whether the run goes on.
func (m *machine) keepRules(stored Rules) bool {
	m.rules, m.Record.Flags = stored, m.Request.Flags
	loosened := slices.Concat(m.layJudging(), m.layPace(), m.layWindow())
	switch {
	case len(loosened) == 0:
	case !m.hasNewReason():
		m.decline(gate.UsageErrorf("%s would change the rules that this rollout began with. Leave that out, or say why with a new --reason", checks.List(loosened)))
		return false
	default:
		m.note("%s.", m.detail("The rollout's rules have been changed by "+checks.List(loosened)).Reason)
	}
	if m.Request.Reason != "" {
		m.rules.Reason = m.Request.Reason
	}
	return true
}

// hasNewReason does not count a reason that comes with every run, as a Job's does. guard's flags are its standing rules.
func (m *machine) hasNewReason() bool {
	return m.Request.Reason != "" && m.Request.Reason != m.rules.Reason || m.Request.Owner == gate.GuardOwner
}

func (m *machine) given(flags ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return slices.Contains(m.Request.Given, flag) })
}

// layJudging and its two siblings return the flags that loosen a rule.
func (m *machine) layJudging() (loosened []string) {
	given := &m.Request.Judging
	if m.rules.Judging == nil || m.Request.Owner == gate.GuardOwner {
		m.rules.Judging = given
		return nil
	}
	was, next := m.rules.Judging, *m.rules.Judging
	loosens := func(flag string, does bool) {
		if does {
			loosened = append(loosened, flag)
		}
	}
	if m.given("config") {
		next.Config, next.PolicyDigest, next.Policy = given.Config, given.PolicyDigest, given.Policy
		// Which of two policies is the looser cannot be told.
		loosens("another policy in --config", next.PolicyDigest != was.PolicyDigest || next.PolicyDigest == "" && next.Config != was.Config)
	}
	if m.given("strict") {
		next.Strict = given.Strict
	}
	if m.given("only", "skip") {
		next.Only, next.Skip = given.Only, given.Skip
	}
	if m.given("probe") {
		next.Probe = given.Probe
	}
	if m.given("probe-image") || !was.Probe {
		next.ProbeImage = given.ProbeImage
	}
	if m.given("probe-namespace") || !was.Probe {
		next.ProbeNamespace = given.ProbeNamespace
	}
	if m.given("node-facts") {
		next.NodeFacts = given.NodeFacts
	}
	loosens("--strict=false", was.Strict && !next.Strict)
	loosens("--skip", len(without(next.Skip, was.Skip)) > 0)
	loosens("--only", len(next.Only) > 0 && (len(was.Only) == 0 || len(without(was.Only, next.Only)) > 0))
	loosens("--probe=false", was.Probe && !next.Probe)
	loosens("an empty --node-facts", len(was.NodeFacts) > 0 && len(next.NodeFacts) == 0 && !next.Probe)
	m.rules.Judging = &next
	return loosened
}

func (m *machine) layPace() (loosened []string) {
	request, rules := m.Request, &m.rules
	if rules.Stepwise && !request.Stepwise && m.given("step") {
		rules.Stepwise, loosened = false, append(loosened, "--step=false")
	}
	rules.Stepwise = rules.Stepwise || request.Stepwise
	switch canary := &rules.Canary; {
	case canary.Enabled && !request.Canary && m.given("canary"):
		canary.Enabled, loosened = false, append(loosened, "--canary=false")
	case request.Canary && !canary.Enabled:
		canary.Enabled, canary.Soak = true, request.Soak
	case request.Canary && m.given("soak"):
		if request.Soak < canary.Soak {
			loosened = append(loosened, "a shorter --soak")
		}
		canary.Soak = request.Soak
	}
	return loosened
}

// layWindow keeps the window's end when the same command is run again. Only a stop at the window leads on to the next one unasked.
func (m *machine) layWindow() (loosened []string) {
	request, rules := m.Request, &m.rules
	over, same := m.Now.After(rules.WindowEnd), request.Window == rules.Window
	switch {
	case request.Window == 0 || same && !over:
	case rules.Window == 0 || !request.WindowEnd.After(rules.WindowEnd) || over && rules.WindowUsed:
		m.startWindow()
	case !same || m.hasNewReason():
		m.startWindow()
		loosened = []string{"a later end of --window"}
	}
	rules.WindowUsed = rules.WindowUsed && (over || request.Abort)
	return loosened
}
