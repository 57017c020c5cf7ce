package nodefile

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Sizing is node-sizing-enabled.env, which sets the kubelet's systemReserved at each boot.
type Sizing struct {
	// Auto makes the reservation follow the node's size.
	Auto bool `json:"auto,omitempty"`
	// Reserved maps cpu, memory and ephemeral-storage to quantities.
	Reserved map[string]string `json:"reserved,omitempty"`
}

// SizingVariables maps each resource to its variable in the file.
var SizingVariables = map[string]string{"cpu": "SYSTEM_RESERVED_CPU", "memory": "SYSTEM_RESERVED_MEMORY", "ephemeral-storage": "SYSTEM_RESERVED_ES"}

func inspectSizing(content []byte) Facts {
	facts := Facts{Sizing: &Sizing{Reserved: map[string]string{}}}
	for i, line := range strings.Split(string(content), "\n") {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		value = strings.Trim(value, `"'`)
		if key == "NODE_SIZING_ENABLED" {
			facts.Sizing.Auto = value == "true"
		}
		for name, variable := range SizingVariables {
			if key != variable || value == "" {
				continue
			}
			if amount, err := resource.ParseQuantity(value); err == nil && amount.Sign() >= 0 {
				facts.Sizing.Reserved[name] = value
				continue
			}
			facts.Problems = append(facts.Problems, Problem{
				Kind: KubeletRefuses, Line: i + 1, Key: "systemReserved." + name,
				Message: "sets systemReserved." + name + " to something that is not a quantity, such as 500m or 2Gi",
			})
		}
	}
	if facts.Sizing.Auto {
		// The node then works out CPU and memory, and reads neither.
		facts.Problems = slices.DeleteFunc(facts.Problems, func(problem Problem) bool { return problem.Key != "systemReserved.ephemeral-storage" })
	}
	return facts
}
