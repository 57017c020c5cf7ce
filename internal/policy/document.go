package policy

import (
	"example.com/flightgate/internal/change"
)

// The types in this file are the format. The reader enforces their tags, and the published schema is generated from them:
// key names a field, doc describes it, and is lists its constraints, which are "required" and the names in formats.

// format constrains a string.
type format struct {
	pattern string
	// choices, if there are any, are the only values.
	choices []string
	// want describes a good value, for an error.
	want string
}

var formats = map[string]format{
	"apiVersion": {choices: []string{"flightgate/v1"}},
	"policy":     {choices: []string{"Policy"}},
	"severity":   {choices: []string{"block", "warn", "info"}},
	"nodeKind":   {choices: change.UnjudgedKinds()},
	"duration":   {pattern: `^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$`, want: "a duration such as 90s, 10m or 1h30m"},
	"date":       {pattern: `^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ].+)?$`, want: "a date such as 2027-03-31, or a time such as 2027-03-31T18:00:00Z"},
	"text":       {pattern: `\S`, want: "some text"},
	"id":         {pattern: `^[a-z][a-z0-9]*(-[a-z0-9]+)*$`, want: "lower-case words joined by dashes"},
	"camel":      {pattern: `^[A-Z][A-Za-z0-9]*$`, want: "a name in CamelCase"},
	"variable":   {pattern: `^[a-z][A-Za-z0-9_]*$`, want: "a name such as budgets"},
	"taint":      {pattern: `^([a-z0-9.-]+/)?[A-Za-z0-9][A-Za-z0-9_.-]*$`, want: "a taint's key, with no value or effect"},
	"key":        {pattern: `^([a-z0-9.-]+/)?[A-Za-z0-9][A-Za-z0-9_.-]*$`, want: "a key such as example.com/team, with no value"},
	"path":       {pattern: `^[a-z0-9][a-z0-9-]*/[a-z0-9][a-z0-9.-]*$`, want: "namespace/name"},
	"absolute":   {pattern: `^/`, want: "a path that starts with /"},
	"group":      {pattern: `^([a-z0-9][a-z0-9.-]*/)?v[a-z0-9]+$`, want: "a group and version such as velero.io/v1"},
	"resource":   {pattern: `^[a-z][a-z0-9-]*$`, want: "the plural in lower case, such as backups"},
	"name":       {pattern: `^[A-Za-z0-9][A-Za-z0-9_.:-]*$`, want: "an object's name, not a pattern"},
}

type document struct {
	APIVersion       string            `key:"apiVersion" is:"apiVersion" doc:"The version of this format. Left out, it is flightgate/v1."`
	Kind             string            `key:"kind" is:"policy" doc:"Always Policy."`
	Strict           bool              `key:"strict" doc:"Treat a warning as a no-go, as --strict does."`
	Skip             []string          `key:"skip" is:"text" doc:"Checks that do not run, unless --only names them."`
	Thresholds       thresholds        `key:"thresholds" doc:"How long things may last before they count."`
	ImpairmentTaints []string          `key:"impairmentTaints" is:"taint" doc:"More taint keys that mark a node as impaired."`
	CNIDaemonSets    []string          `key:"cniDaemonSets" is:"path" doc:"More DaemonSets that provide the pod network, as namespace/name."`
	RequireAlerts    bool              `key:"requireAlerts" doc:"Make the alerts check unknown, and not skipped, when monitoring cannot be read."`
	ManagedElsewhere []string          `key:"managedElsewhere" is:"nodeKind" doc:"Kinds that can touch a node, and that somebody else judges and applies. In a change they are a caveat, and no gap."`
	Exclude          []string          `key:"exclude" is:"text" doc:"Files and folders that are not read as part of a change, as with --exclude."`
	Host             host              `key:"host" doc:"What the host check needs to be told."`
	TeamLabel        string            `key:"teamLabel" is:"key" doc:"The label that names a namespace's team."`
	TeamAnnotation   string            `key:"teamAnnotation" is:"key" doc:"The annotation that names the team of a namespace without that label."`
	Severities       map[string]string `key:"severities" is:"severity" doc:"The severity of a check's findings, by check or by check/Reason."`
	Waivers          []waiver          `key:"waivers" doc:"Findings that are excused until a date. They stay in the report."`
	Rules            []rule            `key:"rules" doc:"Checks written in CEL."`
	Plugins          []executable      `key:"plugins" doc:"Checks that are programs."`
	Webhook          webhook           `key:"webhook" doc:"Where a message goes when a rollout starts, stops or ends."`
}

type webhook struct {
	URL        string `key:"url" is:"text" doc:"The URL. A policy in a ConfigMap may not hold one."`
	URLFromEnv string `key:"urlFromEnv" is:"text" doc:"The environment variable that holds the URL. Its name must start with FLIGHTGATE_WEBHOOK."`
}

type thresholds struct {
	TaintGrace       string `key:"taintGrace" is:"duration" doc:"How long an impairment taint may stand."`
	CSRGrace         string `key:"csrGrace" is:"duration" doc:"How long a node's certificate request may be pending."`
	JoinGrace        string `key:"joinGrace" is:"duration" doc:"How long a Machine may take to ask for its first certificate."`
	NotReadyGrace    string `key:"notReadyGrace" is:"duration" doc:"How long a node, a pod or an operator may be unready."`
	TerminatingGrace string `key:"terminatingGrace" is:"duration" doc:"How long a pod may outlast its deletion time."`
	RebootGrace      string `key:"rebootGrace" is:"duration" doc:"How long a node that MCO is updating may be down."`
	RebootTime       string `key:"rebootTime" is:"duration" doc:"How long a reboot is expected to take, for the estimate of a rollout's length."`
}

type host struct {
	EtcdBackups   string     `key:"etcdBackups" is:"absolute" doc:"The directory on the masters that holds etcd's backups. Left out, backups are not checked."`
	EtcdBackupAge string     `key:"etcdBackupAge" is:"duration" doc:"How old the newest backup may be before an upgrade. Left out, 24h."`
	Rules         []hostRule `key:"rules" doc:"Faults of some releases, in CEL over a node's facts or an API object."`
}

type hostRule struct {
	ID       string   `key:"id" is:"required id" doc:"The rule's name. That of a built-in rule replaces it."`
	Releases string   `key:"releases" is:"required text" doc:"CEL over from and to: the upgrades that the rule is about."`
	For      input    `key:"for" doc:"The kind whose objects are judged, as the variable object. Left out, the nodes' facts are."`
	When     string   `key:"when" is:"required text" doc:"CEL over facts and paths, or over object: what has the fault."`
	Paths    []string `key:"paths" is:"absolute" doc:"Paths to look up on each node, for the variable paths."`
	Severity string   `key:"severity" is:"severity" doc:"The findings' severity. Left out, warn."`
	Message  string   `key:"message" is:"required text" doc:"What is wrong with such a node or object."`
	Fix      string   `key:"fix" is:"required text" doc:"What to do, as advice."`
	Source   string   `key:"source" is:"required text" doc:"Where the fault is described."`
}

type waiver struct {
	Check         string `key:"check" is:"text" doc:"A check's ID."`
	Reason        string `key:"reason" is:"text" doc:"A reason's name."`
	Kind          string `key:"kind" is:"text" doc:"The kind of the finding's object, or of a pod's workload."`
	Namespace     string `key:"namespace" is:"text" doc:"The object's namespace, as a shell pattern."`
	Name          string `key:"name" is:"text" doc:"The name of the object, or of a pod's workload, as a shell pattern."`
	Node          string `key:"node" is:"text" doc:"The finding's node, as a shell pattern."`
	Labels        string `key:"labels" is:"text" doc:"A label selector, as for oc -l, on the finding's object."`
	Justification string `key:"justification" is:"required text" doc:"Why the finding is acceptable."`
	Expires       string `key:"expires" is:"required date" doc:"The last day on which it holds, in UTC, or an RFC 3339 time."`
}

type rule struct {
	ID        string           `key:"id" is:"required id" doc:"The check's ID."`
	Question  string           `key:"question" doc:"What the check answers, in one line."`
	For       input            `key:"for" is:"required" doc:"The kind whose objects are judged, one by one, as the variable object."`
	With      map[string]input `key:"with" keys:"variable" doc:"More kinds, each a variable that lists its objects."`
	Match     string           `key:"match" is:"text" doc:"CEL: which objects the rule is about. Left out, all."`
	Require   string           `key:"require" is:"required text" doc:"CEL: what must be true of each."`
	Reason    string           `key:"reason" is:"camel" doc:"The findings' reason. Left out, Violated."`
	Severity  string           `key:"severity" is:"severity" doc:"The findings' severity. Left out, warn."`
	Message   string           `key:"message" is:"required text" doc:"What is wrong. ${...} holds CEL."`
	Fix       string           `key:"fix" doc:"A command that fixes it. ${...} holds CEL, and its value is quoted for the shell."`
	CostLimit int              `key:"costLimit" doc:"The most CEL cost that one expression may use on one object. Left out, 1000000."`
}

type executable struct {
	ID          string            `key:"id" is:"required id" doc:"The check's ID."`
	Question    string            `key:"question" doc:"What the check answers, in one line."`
	Program     string            `key:"program" is:"required text" doc:"The program's path, absolute or from this file's directory. It gets no arguments."`
	Objects     map[string]input  `key:"objects" keys:"variable" doc:"The kinds that it reads, by the name under which it gets them."`
	Reasons     map[string]string `key:"reasons" is:"required severity" keys:"camel" doc:"Each reason that it can report, with its usual severity."`
	Parameters  map[string]string `key:"parameters" doc:"Strings that are passed on to it."`
	Timeout     string            `key:"timeout" is:"duration" doc:"How long it may run. Left out, 30s."`
	OutputLimit int               `key:"outputLimit" doc:"The most bytes that it may write. Left out, 4194304."`
}

// input can also be written as its kind alone.
type input struct {
	Kind          string `key:"kind" is:"required camel" doc:"The kind's name, such as Deployment."`
	APIVersion    string `key:"apiVersion" is:"group" doc:"Its group and version. A kind that flightgate has built in needs none."`
	Resource      string `key:"resource" is:"resource" doc:"Its plural. A kind that flightgate has built in needs none."`
	ClusterScoped bool   `key:"clusterScoped" doc:"True for a kind that is not built in and has no namespace."`
	Namespace     string `key:"namespace" is:"name" doc:"Only the objects in this namespace."`
	Name          string `key:"name" is:"name" doc:"Only the object of this name."`
	Proposed      bool   `key:"proposed" doc:"In a rule: the objects of -f or lint, with their content, in place of the cluster's."`
}
