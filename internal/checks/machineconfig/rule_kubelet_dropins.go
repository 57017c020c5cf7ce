package machineconfig

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// unreadKubeletDropIn allows for an administrator who passes --config-dir on an earlier release.
func (u *update) unreadKubeletDropIn(file string) bool {
	if !strings.HasPrefix(file, nodefile.KubeletDropIns) || u.targetRelease().Since(21) {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(maps.Values(unitParts(u.is, "kubelet.service"))), func(part *nodefile.UnitPart) bool {
		return part != nil && part.ConfigDir
	})
}

// checkKubeletDropIns finds what the kubelet refuses only once it has merged its files.
func checkKubeletDropIns(u *update) {
	if u.unreadKubeletDropIn(nodefile.KubeletDropIns) {
		return
	}
	known := slices.Concat(mergedKubeletProblems(u.was), u.is.File(nodefile.KubeletConf).Facts().Problems)
	for _, found := range minded(u.targetRelease(), newProblems(known, mergedKubeletProblems(u.is), false)) {
		file := nodefile.KubeletConf
		for changed := range u.newFiles() {
			patch, setting := changed.Facts().KubeletPatch, strings.Split(found.Key, ".")[0]
			if patch != nil && (file == nodefile.KubeletConf || slices.Contains(patch.Keys, setting)) {
				file = changed.Path
			}
		}
		u.report(u.fileAt(file, found.Key, "contents"), problemOf(file+", with the kubelet's other files,", found))
	}
}

// mergedKubeletProblems finds nothing unless each file is at hand and sound by itself.
func mergedKubeletProblems(config *nodeconfig.Config) []nodefile.Problem {
	patches := map[string]*nodefile.KubeletPatch{}
	for _, file := range config.Files {
		if strings.HasPrefix(file.Path, nodefile.KubeletDropIns) && path.Ext(file.Path) == ".conf" {
			patches[file.Path] = file.Facts().KubeletPatch
		}
	}
	var ordered []*nodefile.KubeletPatch
	for _, name := range slices.Sorted(maps.Keys(patches)) {
		ordered = append(ordered, patches[name])
	}
	if len(ordered) == 0 || slices.Contains(ordered, nil) {
		return nil
	}
	if conf := config.File(nodefile.KubeletConf).Facts().KubeletConf; conf != nil {
		return nodefile.MergedKubeletProblems(conf, ordered)
	}
	return nil
}
