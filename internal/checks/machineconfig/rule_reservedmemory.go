package machineconfig

import (
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

// judgeReservedMemory covers the one rule of the kubelet's that spans two files.
func judgeReservedMemory(u *update) {
	for _, flaw := range newFlaws(reservationFlaws(u.was), reservationFlaws(u.is), false) {
		u.report(u.fileAt(nodefile.KubeletConf, flaw.Key, "contents"), faultOf(nodefile.KubeletConf, flaw))
	}
}

func reservationFlaws(config *ignition.Config) []nodefile.Flaw {
	// A drop-in may change any part of the sum.
	if slices.ContainsFunc(config.Storage.Files, func(file types.File) bool { return strings.HasPrefix(file.Path, nodefile.KubeletDropIns) }) {
		return nil
	}
	return nodefile.ReservationFlaws(ignition.FileFacts(config.File(nodefile.KubeletConf)).Kubelet, ignition.FileFacts(config.File(nodefile.NodeSizing)).Sizing)
}
