package cluster

// Ref names an object.
type Ref struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// NodeRef names a node, which need not exist.
func NodeRef(name string) Ref { return Ref{Kind: "Node", Name: name} }

// Path is "namespace/name", or the name alone for a cluster-wide object.
func (r Ref) Path() string {
	if r.Namespace == "" {
		return r.Name
	}
	return r.Namespace + "/" + r.Name
}

// String is "Pod shop/web-1".
func (r Ref) String() string { return r.Kind + " " + r.Path() }
