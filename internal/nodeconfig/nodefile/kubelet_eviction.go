package nodefile

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

var evictionSignals = []string{
	"memory.available", "allocatableMemory.available", "nodefs.available", "nodefs.inodesFree", "imagefs.available", "imagefs.inodesFree",
	"containerfs.available", "containerfs.inodesFree", "pid.available",
}

const aThreshold = "be a quantity above zero, such as 500Mi, or a percentage from 0% to 100%"

var evictionRules = slices.Concat(
	signalRules("evictionHard", aThreshold, isThreshold, func(c *kubeletConfig) map[string]string { return c.EvictionHard }),
	signalRules("evictionSoft", aThreshold, isThreshold, evictionSoft),
	signalRules("evictionSoftGracePeriod", "be a duration, such as 1m30s", isGracePeriod, func(c *kubeletConfig) map[string]string { return c.EvictionSoftGracePeriod }),
	signalRules("evictionMinimumReclaim", "be a quantity, or a percentage above 0%", isReclaim, func(c *kubeletConfig) map[string]string { return c.EvictionMinimumReclaim }),
)

func evictionSoft(c *kubeletConfig) map[string]string { return c.EvictionSoft }

func signalRules(key, must string, valid func(string) bool, get func(*kubeletConfig) map[string]string) []kubeletRule {
	return []kubeletRule{
		refuseEntries(key, "be "+oneOf(evictionSignals), get, func(_ *kubeletConfig, signal, _ string) bool { return !slices.Contains(evictionSignals, signal) }),
		refuseEntries(key, must, get, func(_ *kubeletConfig, _, value string) bool { return !valid(value) }),
	}
}

func percentOf(text string) (float64, error) {
	return strconv.ParseFloat(strings.TrimRight(text, "%"), 32)
}

func isThreshold(text string) bool {
	if strings.HasSuffix(text, "%") {
		percent, err := percentOf(text)
		return err == nil && percent >= 0 && percent <= 100
	}
	amount, err := resource.ParseQuantity(text)
	return err == nil && amount.Sign() > 0
}

func isGracePeriod(text string) bool {
	period, err := time.ParseDuration(text)
	return err == nil && period >= 0
}

func isReclaim(text string) bool {
	if strings.HasSuffix(text, "%") {
		percent, err := percentOf(text)
		return err == nil && percent > 0
	}
	return isAmount(text)
}

// lacksGracePeriod passes 0% and 100%, which switch a threshold off.
func lacksGracePeriod(c *kubeletConfig, signal, threshold string) bool {
	_, has := c.EvictionSoftGracePeriod[signal]
	return !has && threshold != "0%" && threshold != "100%" && slices.Contains(evictionSignals, signal)
}
