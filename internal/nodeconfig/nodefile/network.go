package nodefile

import (
	"regexp"

	"github.com/containernetworking/cni/libcni"
)

func inspectCNI(ext string, content []byte) Facts {
	if ext != ".conf" && ext != ".json" && ext != ".conflist" {
		return Facts{}
	}
	if problems := decodeJSON(BrokenCNI, content, &struct{}{}); problems != nil {
		return Facts{Problems: problems}
	}
	if ext == ".conflist" {
		if list, err := libcni.NetworkConfFromBytes(content); err != nil || len(list.Plugins) == 0 {
			return withProblem(BrokenCNI, 0, "is not a list with a name and plugins that each have a type")
		}
	} else if _, err := libcni.NetworkPluginConfFromBytes(content); err != nil {
		return withProblem(BrokenCNI, 0, "names no plugin type")
	}
	return Facts{}
}

var disablesIPv6 = regexp.MustCompile(`(?m)^\s*-?net[./]ipv6[./]conf[./](all|default)[./]disable_ipv6\s*=\s*1\s*$`)

func inspectSysctl(content []byte) Facts { return Facts{NoIPv6: disablesIPv6.Match(content)} }
