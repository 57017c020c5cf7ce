package change

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// lackingIn holds the files of a generated MachineConfig against the Image config. Like a mirror set it has no status of MCO's,
// so each list must show, and no entry more.
func (s imageSettings) lackingIn(generated *nodeconfig.Config) string {
	if refusal := s.refusal(); refusal != nil {
		return "stays as it is, since " + refusal.why
	}
	none := &nodefile.RegistriesFile{}
	wanted, _ := s.registries(none)
	written := cmp.Or(generated.File(nodefile.RegistriesConf).Facts().Registries, none)
	var policy nodefile.Facts
	if text := s.policy(); text != nil {
		policy = nodefile.Inspect(nodefile.PolicyJSON, text)
	}
	held := generated.File(nodefile.PolicyJSON).Facts()
	blocked := func(table nodefile.Registry) bool { return table.Blocked }
	insecure := func(table nodefile.Registry) bool { return table.Insecure }
	for _, list := range []struct {
		what            string
		written, wanted []string
	}{
		{"blocks", scopesThat(written, blocked), scopesThat(wanted, blocked)},
		{"takes for insecure", scopesThat(written, insecure), scopesThat(wanted, insecure)},
		{"has a policy for", held.Scopes, policy.Scopes},
		{"rejects", held.Rejected, policy.Rejected},
		{"searches", cmp.Or(generated.File(searchDropIn).Facts().Registries, none).Search, s.ContainerRuntimeSearchRegistries},
	} {
		if !slices.Equal(list.written, list.wanted) {
			return fmt.Sprintf("%s %q, and the Image config says %q", list.what, list.written, list.wanted)
		}
	}
	return ""
}

func scopesThat(file *nodefile.RegistriesFile, are func(nodefile.Registry) bool) (scopes []string) {
	for _, table := range file.Registry {
		if are(table) {
			scopes = append(scopes, table.Scope())
		}
	}
	slices.Sort(scopes)
	return scopes
}
