package nodefile

import (
	"fmt"
	"regexp"
	"strconv"
)

// The Node Tuning Operator has one unit for each size of page and NUMA node.
var (
	hugePagesUnit    = regexp.MustCompile(`^hugepages-allocation-(\d{1,9})kB-NUMA\d+\.service$`)
	hugePagesSetting = regexp.MustCompile(`(?m)^Environment="?HUGEPAGES_COUNT=(\d{1,9})\b`)
)

// HugePagesUnit names the unit that sets aside pages of a size in bytes.
func HugePagesUnit(size int64, numaNode int32) string {
	return fmt.Sprintf("hugepages-allocation-%dkB-NUMA%d.service", size>>10, numaNode)
}

// HugePageSizeOf is the size in bytes that such a unit is for, or 0 for any other unit.
func HugePageSizeOf(unit string) int64 { return numberIn(hugePagesUnit, unit) << 10 }

func hugePageCount(unit, content string) int64 {
	if HugePageSizeOf(unit) == 0 {
		return 0
	}
	return numberIn(hugePagesSetting, content)
}

func numberIn(pattern *regexp.Regexp, text string) (number int64) {
	if found := pattern.FindStringSubmatch(text); found != nil {
		number, _ = strconv.ParseInt(found[1], 10, 64) // The pattern admits only digits.
	}
	return number
}
