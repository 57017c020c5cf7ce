// Package suggest finds the name that was probably meant.
package suggest

import "strings"

// Close is Nearest if that is only a slip away, and otherwise "".
func Close(wrong string, valid []string) string {
	best := Nearest(wrong, valid)
	if len(wrong) < 3 || len(wrong) > 2*len(best) || editDistance(strings.ToLower(wrong), strings.ToLower(best)) > 1+len(best)/4 {
		return ""
	}
	return best
}

// Nearest returns the valid name that is most like a wrong one, or "" if there is none.
func Nearest(wrong string, valid []string) (best string) {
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

// Slip reports whether two names differ by at most two letters.
func Slip(a, b string) bool {
	return len(a) <= len(b)+2 && len(b) <= len(a)+2 && editDistance(strings.ToLower(a), strings.ToLower(b)) <= 2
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
