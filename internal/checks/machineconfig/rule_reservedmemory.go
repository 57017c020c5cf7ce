package machineconfig

import (
	"slices"
	"strings"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// checkReservedMemory covers the one rule of the kubelet's that spans two files.
func checkReservedMemory(u *update) {
	for _, found := range newProblems(reservationProblems(u.was), reservationProblems(u.is), false) {
		u.report(u.fileAt(nodefile.KubeletConf, found.Key, "contents"), problemOf(nodefile.KubeletConf, found))
	}
}

func reservationProblems(config *nodeconfig.Config) []nodefile.Problem {
	// A drop-in may change any part of the sum.
	if slices.ContainsFunc(config.Files, func(file nodeconfig.File) bool { return strings.HasPrefix(file.Path, nodefile.KubeletDropIns) }) {
		return nil
	}
	return nodefile.ReservationProblems(config.File(nodefile.KubeletConf).Facts().Kubelet, config.File(nodefile.NodeSizing).Facts().Sizing)
}
