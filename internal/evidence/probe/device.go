package probe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// devicePath is the file in /dev that fstab or a mount unit means, or "" for what is no local device.
func devicePath(what string) string {
	if strings.HasPrefix(what, "/dev/") && what != "/dev/root" && !strings.Contains(what, "%") {
		return what
	}
	tag, value, _ := strings.Cut(what, "=")
	if !slices.Contains([]string{"UUID", "LABEL", "PARTUUID", "PARTLABEL"}, tag) {
		return ""
	}
	// udev escapes a label so.
	escaped := unsafeInLabel.ReplaceAllStringFunc(strings.Trim(value, `"'`), func(unsafe string) string { return fmt.Sprintf(`\x%02x`, unsafe[0]) })
	return "/dev/disk/by-" + strings.ToLower(tag) + "/" + escaped
}

var unsafeInLabel = regexp.MustCompile(`[^\w#+.:=@[:^ascii:]-]`)
