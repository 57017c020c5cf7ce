package cluster

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// DeclaredRisks holds one object, what --graph-data says of the updates from the cluster's release.
// The kind is Missing unless that was asked for, and Partial if the data could not be read.
var DeclaredRisks = declare[GraphData](KindInfo{ID: "declaredrisks", Group: "flightgate", Version: "v1", Kind: "GraphData", Resource: "declaredrisks", Gathered: true})

// GraphData is named after the release that the updates leave.
type GraphData struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	// HasChannels says that the data lists releases. Releases are then the later ones that it knows.
	HasChannels bool     `json:"hasChannels,omitempty"`
	Releases    []string `json:"releases,omitempty"`
	// Removed lists the releases to which the update is withdrawn for every cluster.
	Removed []string `json:"removed,omitempty"`
	Risks   []Risk   `json:"risks,omitempty"`
}

// Risk is a declared risk of the update to one release, as it was evaluated for this cluster.
type Risk struct {
	To      string `json:"to"`
	Name    string `json:"name"`
	URL     string `json:"url,omitempty"`
	Message string `json:"message,omitempty"`
	FixedIn string `json:"fixedIn,omitempty"`
	// Rules identifies the matching rules, so that a saved answer is not taken for that of other rules.
	Rules string `json:"rules,omitempty"`
	// Applies is Unknown where no rule could be evaluated, and Failure then says why.
	Applies metav1.ConditionStatus `json:"applies"`
	Failure string                 `json:"failure,omitempty"`
}
