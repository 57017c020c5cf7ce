package guard

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Window is a weekly span in which changes may roll.
type Window struct {
	// days are those on which it begins. It may end on the next.
	days       [7]bool
	start, end time.Duration
}

// ParseWindow reads "22:00-04:00", "Sat,Sun 22:00-04:00" or "Mon-Fri 01:00-05:00".
func ParseWindow(text string) (Window, error) {
	var window Window
	fields := strings.Fields(text)
	if len(fields) == 1 {
		fields = []string{"Sun-Sat", fields[0]}
	}
	if len(fields) != 2 || !window.setDays(fields[0]) || !window.setHours(fields[1]) {
		return window, fmt.Errorf("%q: want days and hours, such as \"Sat,Sun 22:00-04:00\" or \"Mon-Fri 01:00-05:00\"", text)
	}
	return window, nil
}

func (w *Window) setDays(text string) bool {
	names := []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}
	for span := range strings.SplitSeq(strings.ToLower(text), ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, last := slices.Index(names, from), slices.Index(names, to)
		if first < 0 || last < 0 {
			return false
		}
		for day := first; day != last; day = (day + 1) % 7 {
			w.days[day] = true
		}
		w.days[last] = true
	}
	return true
}

func (w *Window) setHours(text string) bool {
	from, to, _ := strings.Cut(text, "-")
	start, startErr := time.Parse("15:04", from)
	end, endErr := time.Parse("15:04", strings.Replace(to, "24:00", "00:00", 1))
	w.start, w.end = sinceMidnight(start), sinceMidnight(end)
	return startErr == nil && endErr == nil && (w.start != w.end || to == "24:00")
}

// Contains goes by the wall clock of t's own zone.
func (w Window) Contains(t time.Time) bool {
	clock, today := sinceMidnight(t), t.Weekday()
	if w.start < w.end {
		return w.days[today] && w.start <= clock && clock < w.end
	}
	return w.days[today] && clock >= w.start || w.days[(today+6)%7] && clock < w.end
}

func sinceMidnight(t time.Time) time.Duration {
	return time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute
}
