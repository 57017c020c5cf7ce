package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
)

var runtimeConfigRefused = checks.Reason{
	Name: "RuntimeConfigRefused", Severity: checks.Block,
	Doc: "MCO would refuse the ContainerRuntimeConfig: a value is out of range. It would then render nothing more for the pools that this selects.",
	Fix: "Correct the value.",
}

var runtimeLogLevels = []string{"fatal", "panic", "error", "warn", "info", "debug", "trace"}

func checkRuntimeConfig(o *object) {
	config, ok := o.Typed.(*mcfgv1.ContainerRuntimeConfig)
	if !ok {
		return
	}
	refuse := func(why string, key ...string) {
		path := append([]string{"spec", "containerRuntimeConfig"}, key...)
		o.reportAt(path, problem{reason: runtimeConfigRefused, message: fmt.Sprintf("MCO would refuse %s: %s", field(path), why)})
	}
	settings := config.Spec.ContainerRuntimeConfig
	if settings == nil {
		refuse("it is missing")
		return
	}
	if limit := ptr.Deref(settings.PidsLimit, 0); limit != 0 && limit < 20 {
		refuse("it must be at least 20", "pidsLimit")
	}
	if size := settings.LogSizeMax; size != nil && size.Value() > 0 && size.Value() <= 8192 {
		refuse("it must be more than 8Ki", "logSizeMax")
	}
	if size := settings.OverlaySize; size != nil && size.Sign() < 0 {
		refuse("it must not be negative", "overlaySize")
	}
	if settings.LogLevel != "" && !slices.Contains(runtimeLogLevels, settings.LogLevel) {
		refuse("it must be one of "+strings.Join(runtimeLogLevels, ", "), "logLevel")
	}
	if !slices.Contains([]string{"", "runc", "crun"}, string(settings.DefaultRuntime)) {
		refuse("it must be runc or crun", "defaultRuntime")
	}
}
