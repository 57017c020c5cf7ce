package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// lackingRegistries holds the generated registries.conf against every mirror set of the cluster. A mirror set has no status,
// so the file is MCO's only word on it: each mirror must be there, and none that no set names.
func (p *predictor) lackingRegistries(pool *mcfgv1.MachineConfigPool, objects []*Object) string {
	_, settings := p.imageSettings(objects)
	configures := slices.ContainsFunc(objects, configuresImages)
	carriers := without(p.sources(pool, p.before), func(config *mcfgv1.MachineConfig) bool { return !strings.HasSuffix(config.Name, registriesSuffix) })
	if len(carriers) == 0 && slices.Contains(builtInPools, pool.Name) {
		carriers = []*mcfgv1.MachineConfig{{}}
	}
	for _, carrier := range carriers {
		content := nodeconfig.Of(carrier)
		file := cmp.Or(content.File(nodefile.RegistriesConf).Facts().Registries, &nodefile.RegistriesFile{})
		if lacks := lackingInRegistries(file.Registry, content.File(nodefile.PolicyJSON).Facts().Scopes, p.MirrorSets); lacks != "" {
			return fmt.Sprintf("%s of pool %s %s", nodefile.RegistriesConf, pool.Name, lacks)
		}
		if lacks := settings.lackingIn(content); configures && lacks != "" {
			return fmt.Sprintf("the config that MCO has generated for pool %s %s", pool.Name, lacks)
		}
	}
	return ""
}

func lackingInRegistries(tables []nodefile.Registry, policy []string, sets []MirrorSet) string {
	// blocked holds each source that is mirrored, and whether it may never be contacted.
	blocked := map[string]bool{}
	for _, set := range sets {
		for _, rule := range set.Rules {
			if !rule.mirrorsAnything() {
				continue
			}
			blocked[rule.Source] = blocked[rule.Source] || rule.Policy == configv1.NeverContactSource
			if !slices.ContainsFunc(tables, func(table nodefile.Registry) bool { return table.Scope() == rule.Source }) {
				return fmt.Sprintf("lacks %s, of %s %s", rule.Source, set.Kind, set.Name)
			}
		}
	}
	for _, table := range tables {
		source := table.Scope()
		never, mirrored := blocked[source]
		switch {
		case never && !table.Blocked:
			return "does not block " + source
		case table.Blocked && !never && !mentionsScope(policy, source):
			return "still blocks " + source
		case !mirrored && (table.Blocked || table.Insecure) && inheritsMirrors(table, tables):
			continue
		}
		for _, pull := range []string{nodefile.DigestOnly, nodefile.TagOnly} {
			if written, wanted := mirrorsFor(table, pull), mergedMirrors(sets, source, pull); !slices.Equal(written, wanted) {
				return fmt.Sprintf("has the mirrors %v for %s, and the mirror sets say %v", written, source, wanted)
			}
		}
	}
	return ""
}

func mirrorsFor(table nodefile.Registry, pull string) (locations []string) {
	for _, mirror := range table.Mirror {
		if pullOf(mirror) == pull {
			locations = append(locations, mirror.Location)
		}
	}
	return locations
}

// inheritsMirrors reports whether a table has the mirrors of a wider one. MCO copies those to a scope that the Image config
// blocks or calls insecure.
func inheritsMirrors(table nodefile.Registry, tables []nodefile.Registry) bool {
	return slices.ContainsFunc(tables, func(wider nodefile.Registry) bool {
		rest, within := strings.CutPrefix(table.Scope(), wider.Scope()+"/")
		return within && slices.EqualFunc(table.Mirror, wider.Mirror, func(a, b nodefile.Mirror) bool { return a.Location == b.Location+"/"+rest })
	})
}

// mentionsScope reports whether policy.json has an entry for a source or for a scope around it, as it does for whatever the Image config blocks.
func mentionsScope(policy []string, source string) bool {
	mentions := func(scope string) bool { return slices.Contains(policy, scope) }
	for i, letter := range source + "/" {
		if letter == '/' && mentions(source[:i]) {
			return true
		}
	}
	host := source[:strings.IndexAny(source+"/", ":/")]
	for i, letter := range host {
		if letter == '.' && mentions("*"+host[i:]) {
			return true
		}
	}
	return false
}
