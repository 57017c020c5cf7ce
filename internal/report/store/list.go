package store

import (
	"fmt"
	"io"
	"text/tabwriter"

	"example.com/flightgate/internal/report"
)

// WriteList writes one line for each stored report.
func WriteList(w io.Writer, entries []Entry) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, entry := range entries {
		_, _ = fmt.Fprintf(table, "%s\t%s\n", entry.Name, report.Safe(entry.Headline)) // Flush reports a failed write.
	}
	return table.Flush()
}
