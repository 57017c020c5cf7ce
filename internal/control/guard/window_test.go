package guard

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestWindows(t *testing.T) {
	// 1 June 2026 is a Monday.
	for text, times := range map[string]map[string]bool{
		"01:00-05:00":         {"01 00:59": false, "01 01:00": true, "07 04:59": true, "07 05:00": false},
		"Sat,Sun 22:00-04:00": {"06 03:00": false, "06 22:00": true, "07 12:00": false, "08 03:59": true, "08 22:00": false},
		"fri-mon 20:00-24:00": {"01 23:59": true, "02 00:00": false, "04 21:00": false, "05 21:00": true, "07 21:00": true},
		"Sun 00:00-24:00":     {"06 23:59": false, "07 00:00": true, "07 23:59": true, "08 00:00": false},
	} {
		window, err := ParseWindow(text)
		require.NoError(t, err)
		for at, inside := range times {
			moment, err := time.ParseInLocation("2006-01-02 15:04", "2026-06-"+at, time.FixedZone("", -7*3600))
			require.NoError(t, err)
			require.Equal(t, inside, window.Contains(moment), "%s at %s", text, at)
		}
	}
	for _, text := range []string{"", "Sat", "Sat 22:00", "Sat, 22:00-04:00", "Sam 22:00-04:00", "25:00-04:00", "04:00-04:00", "4:00-04:00", "Sat 1-2", "Sat 22:00-04:00 UTC"} {
		_, err := ParseWindow(text)
		require.ErrorContains(t, err, "want days and hours", text)
	}
}
