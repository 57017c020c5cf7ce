package policy

import (
	"fmt"
	"strings"
)

// Suggest names the valid name that is nearest to a wrong one.
func Suggest(wrong string, valid []string) string {
	if len(valid) == 0 {
		return "there are none"
	}
	return fmt.Sprintf("the nearest valid name is %q", nearest(wrong, valid))
}

func nearest(wrong string, valid []string) (best string) {
	const longest = 64
	wrong = strings.ToLower(wrong[:min(len(wrong), longest)])
	least := -1
	for _, name := range valid {
		distance := editDistance(wrong, strings.ToLower(name))
		// A name that was cut short is nearer than its missing letters make it.
		if len(wrong) > 2 && strings.HasPrefix(strings.ToLower(name), wrong) {
			distance = min(distance, 1)
		}
		if least < 0 || distance < least {
			best, least = name, distance
		}
	}
	return best
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal, row[j+1] = row[j+1], min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
