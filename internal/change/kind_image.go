package change

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

var (
	// registriesController makes one MachineConfig of the Image config, the image policies and the mirror sets.
	registriesController = &controller{render: (*predictor).generateRegistries, lacking: (*predictor).lackingRegistries}

	imageConfigs = configResource[configv1.Image]("imageconfigs", "Image", "images").Reading("spec.registrySources")

	imageKind = judgedAs(imageConfigs, registriesController, Kind{
		Effect: "change which registries nodes may use", Ambiguous: true, sole: true, reads: append(MirrorSetKinds(), imagePolicies),
	})
)

const searchDropIn = nodefile.RegistriesDropIns + "/01-image-searchRegistries.conf"

// imageSettings is all that the controller renders from.
type imageSettings struct {
	configv1.RegistrySources
	policies []*configv1.ClusterImagePolicy
	sets     []MirrorSet
	// release is the repository of the cluster's release image.
	release string
}

func configuresImages(object *Object) bool {
	return !slices.Contains(MirrorSetKinds(), object.kind.Resource)
}

// imageSettings returns them before and after the change. MirrorSets must be up to date.
func (p *predictor) imageSettings(objects []*Object) (was, is imageSettings) {
	held, wanted, by := settingsOf(p, imageConfigs, objects)
	was = imageSettings{held.Spec.RegistrySources, imagePolicies.All(p.snapshot), MirrorSets(p.snapshot), pull.ReleaseRepository}
	for _, version := range cluster.ClusterVersions.All(p.snapshot) {
		was.release = cmp.Or(pull.Repository(version.Status.Desired.Image), was.release)
	}
	if by != nil {
		by.noteDropped("registrySources", len(was.AllowedRegistries)+len(was.BlockedRegistries)+len(was.InsecureRegistries)+len(was.ContainerRuntimeSearchRegistries) > 0)
	}
	return was, imageSettings{wanted.Spec.RegistrySources, objectsAfter(p, imagePolicies, objects), p.MirrorSets, was.release}
}

// generateRegistries renders for the built-in pools. Custom pools inherit the workers'.
func (p *predictor) generateRegistries(objects []*Object) {
	replaced := p.changeMirrorSets(objects)
	was, is := p.imageSettings(objects)
	p.checkImageSettings(objects, was, is)
	for _, pool := range p.pools {
		if !slices.Contains(builtInPools, pool.Name) {
			continue
		}
		name := "99-" + pool.Name + registriesSuffix
		config := p.generated(name, pool, p.registriesFiles(pool, nodeconfig.Of(cmp.Or(p.before[name], &mcfgv1.MachineConfig{})), replaced, was, is))
		for _, object := range objects {
			p.put(object, config)
		}
	}
}

// registriesFiles keeps each held file whose settings stay, since only MCO knows its exact bytes.
func (p *predictor) registriesFiles(pool *mcfgv1.MachineConfigPool, held *nodeconfig.Config, replaced []MirrorSet, was, is imageSettings) (files []nodeconfig.File) {
	current := cmp.Or(cmp.Or(held.File(nodefile.RegistriesConf), p.stock(pool, nodefile.RegistriesConf)).Facts().Registries, usualRegistries)
	// The edit serves where the Image config was not collected, and keeps whatever that has put in the file.
	registries := editRegistries(current, replaced, is.sets)
	if len(was.BlockedRegistries)+len(was.InsecureRegistries)+len(is.BlockedRegistries)+len(is.InsecureRegistries) > 0 {
		registries, _ = is.registries(current)
	}
	text, _ := toml.Marshal(registries) // It holds only strings and booleans.
	files = append(files, nodeconfig.NewFile(nodefile.RegistriesConf, text))
	// What MCO has refused, it has not rendered.
	stuck := was.refusal() != nil
	generated := []string{nodefile.RegistriesConf}
	for _, file := range []struct {
		path    string
		was, is []byte
	}{
		{nodefile.PolicyJSON, was.policy(), is.policy()},
		{signatureStores, was.signatureStores(), is.signatureStores()},
		{searchDropIn, was.search(), is.search()},
	} {
		generated = append(generated, file.path)
		same := bytes.Equal(file.was, file.is) && !stuck && (file.path != nodefile.PolicyJSON || sameSigners(was, is))
		switch kept := held.File(file.path); {
		case same && kept != nil:
			files = append(files, *kept)
		case same:
		case file.is != nil:
			files = append(files, nodeconfig.NewFile(file.path, file.is))
		case kept == nil && file.was != nil && !stuck:
			// The dump lacks the generated MachineConfig, so the file cannot be taken out of it.
			files = append(files, nodeconfig.Altered(file.path, nil, "removed"))
		}
	}
	files = append(files, without(held.Files, func(file nodeconfig.File) bool { return slices.Contains(generated, file.Path) })...)
	// MCO names a config by its bytes, so the files keep their order.
	slices.SortStableFunc(files, func(a, b nodeconfig.File) int { return placeIn(held, a.Path) - placeIn(held, b.Path) })
	return files
}

func placeIn(config *nodeconfig.Config, path string) int {
	if i := slices.IndexFunc(config.Files, func(file nodeconfig.File) bool { return file.Path == path }); i >= 0 {
		return i
	}
	return len(config.Files)
}

// within reports whether a scope is another, or lies below it. The other may be a wildcard domain.
func within(scope, outer string) bool {
	if domain, wildcard := strings.CutPrefix(outer, "*"); wildcard && strings.HasPrefix(domain, ".") {
		return strings.HasSuffix(scope[:strings.IndexAny(scope+"/", ":/")], domain)
	}
	return scope == outer || strings.HasPrefix(scope, outer+"/")
}

func withinAny(scope string, others []string) bool {
	return slices.ContainsFunc(others, func(outer string) bool { return within(scope, outer) })
}

// digestMirrorsOf lists where else a repository's images are looked for by digest.
func digestMirrorsOf(sets []MirrorSet, repository string) (mirrors []string) {
	source := ""
	for _, set := range sets {
		for _, rule := range set.Rules {
			if set.pull() == nodefile.DigestOnly && rule.mirrorsAnything() && within(repository, rule.Source) && len(rule.Source) > len(source) {
				source = rule.Source
			}
		}
	}
	rest, plain := strings.CutPrefix(repository, source)
	if !plain {
		rest = repository[strings.IndexAny(repository+"/", "/"):]
	}
	for _, mirror := range mergedMirrors(sets, source, nodefile.DigestOnly) {
		mirrors = append(mirrors, mirror+rest)
	}
	return mirrors
}

// registryLists is what MCO makes of the allowed and the blocked registries.
type registryLists struct {
	// blocked goes to registries.conf, rejected and allowed go to policy.json, and skipped goes nowhere.
	blocked, rejected, allowed, skipped []string
}

// lists spares the release image: a scope around it is blocked only if it has a mirror, and its own repository stays allowed.
func (s imageSettings) lists() (lists registryLists) {
	mirrored := slices.ContainsFunc(digestMirrorsOf(s.sets, s.release), func(mirror string) bool { return !withinAny(mirror, s.BlockedRegistries) })
	for _, scope := range s.BlockedRegistries {
		holdsRelease := within(s.release, scope)
		if holdsRelease && !mirrored {
			lists.skipped = append(lists.skipped, scope)
			continue
		}
		lists.blocked = append(lists.blocked, scope)
		if scope != s.release {
			lists.rejected = append(lists.rejected, scope)
		}
		if holdsRelease {
			lists.allowed = append(lists.allowed, s.release)
		}
	}
	lists.allowed = append(lists.allowed, s.AllowedRegistries...)
	return lists
}

// registries writes the tables anew, below the other settings of a file. wildcard names a source that MCO stumbles on.
func (s imageSettings) registries(base *nodefile.RegistriesFile) (file *nodefile.RegistriesFile, wildcard string) {
	bare := *base
	bare.Registry = nil
	file = editRegistries(&bare, nil, s.sets)
	mirrored, blocked := slices.Clone(file.Registry), s.lists().blocked
	for _, scope := range slices.Concat(blocked, s.InsecureRegistries) {
		tableOf(file, scope)
	}
	for i := range file.Registry {
		table := &file.Registry[i]
		table.Blocked, table.Insecure = table.Blocked || withinAny(table.Scope(), blocked), withinAny(table.Scope(), s.InsecureRegistries)
		for k := range table.Mirror {
			table.Mirror[k].Insecure = withinAny(table.Mirror[k].Location, s.InsecureRegistries)
		}
	}
	// A table hides the mirrors of a wider one, so MCO copies them.
	slices.SortFunc(mirrored, func(a, b nodefile.Registry) int { return cmp.Compare(a.Scope(), b.Scope()) })
	for _, wider := range mirrored {
		for i := range file.Registry {
			table := &file.Registry[i]
			if len(table.Mirror) > 0 || !within(table.Scope(), wider.Scope()) {
				continue
			}
			if wider.Prefix != "" {
				return file, wider.Prefix
			}
			for _, mirror := range wider.Mirror {
				mirror.Location += strings.TrimPrefix(table.Scope(), wider.Scope())
				table.Mirror = append(table.Mirror, mirror)
			}
		}
	}
	return file, ""
}

// search is nil where MCO writes no such file.
func (s imageSettings) search() []byte {
	if len(s.ContainerRuntimeSearchRegistries) == 0 {
		return nil
	}
	text, _ := toml.Marshal(nodefile.RegistriesFile{Search: s.ContainerRuntimeSearchRegistries}) // It holds only strings.
	return text
}
