package nodefile

import (
	"regexp"
	"strings"
)

var (
	moduleName = regexp.MustCompile(`^[\w-]{1,64}$`)
	// The drivers that hold devices back for virtual machines take their IDs as a parameter.
	boundDevices = regexp.MustCompile(`(?m)^[ \t]*(?:options[ \t]+(?:vfio[-_]pci|pci[-_]stub)[ \t](?:.*[ \t])?|(?:vfio[-_]pci|pci[-_]stub)\.)ids="?([\w:,]+)`)
	pciID        = regexp.MustCompile(`^[0-9a-f]{4}:[0-9a-f]{4}`)
)

// ModuleKey is a module's name as the kernel has it, to which a hyphen and an underscore are the same.
func ModuleKey(name string) string { return strings.ReplaceAll(name, "-", "_") }

// inspectModules reads a file of modules-load.d, in which a whole line is a module's name.
func inspectModules(content []byte) (facts Facts) {
	for i, line := range strings.Split(string(content), "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case moduleName.MatchString(line):
			facts.Modules = append(facts.Modules, ModuleKey(line))
		case strings.ContainsAny(line, " \t") && facts.Problems == nil:
			facts.Problems = []Problem{{Kind: Ignored, Line: i + 1, Message: "has a line with more than a module's name, from which systemd loads nothing"}}
		}
	}
	return facts
}

// PCIDevices lists the IDs, as vendor:device, that a file of modprobe.d or a kernel argument gives to vfio-pci or pci-stub.
func PCIDevices(text string) (ids []string) {
	for _, found := range boundDevices.FindAllStringSubmatch(text, -1) {
		for entry := range strings.SplitSeq(strings.ToLower(found[1]), ",") {
			if id := pciID.FindString(entry); id != "" {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
