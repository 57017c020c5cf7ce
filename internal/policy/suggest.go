package policy

import (
	"fmt"

	"example.com/flightgate/internal/suggest"
)

// Suggest names the valid name that is nearest to a wrong one.
func Suggest(wrong string, valid []string) string {
	if len(valid) == 0 {
		return "there are none"
	}
	return fmt.Sprintf("the nearest valid name is %q", suggest.Nearest(wrong, valid))
}
