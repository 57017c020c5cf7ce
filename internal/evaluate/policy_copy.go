package evaluate

import (
	"context"

	"example.com/flightgate/internal/policy"
)

// A rollout keeps a copy of its policy file, so that a run on another machine goes by it too.

// Copy returns the policy file as it may be kept in the cluster, and its digest. The file must have been read without an error.
func (s *PolicySource) Copy() (text []byte, digest string) { return policy.Copy(s.file.Text) }

// Restore goes by the file at Location if that is still the same policy. Otherwise it goes by the copy, which is trusted no more
// than any policy from the cluster.
func (s *PolicySource) Restore(text []byte, digest string) {
	if file, err := readPolicyFile(s.Location); err == nil {
		if _, found := policy.Copy(file.Text); found == digest {
			s.file = file
			return
		}
	}
	s.Location = "the rollout's copy of its policy"
	s.file = policy.Source{Name: s.Location, Text: text, Allowed: s.AllowedPlugins}
}

// Reconfigure is Prepare for an evaluator whose options have changed. A policy in the cluster is read anew.
func (e *Evaluator) Reconfigure(ctx context.Context) error {
	e.Policy.Source.revision = ""
	return e.Prepare(ctx)
}
