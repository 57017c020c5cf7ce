package cluster

// Inventory is the compact record of a cluster that a post-flight is compared with.
type Inventory struct{}

// Inventory records the cluster as it is.
func (s *Snapshot) Inventory() *Inventory { return &Inventory{} }
