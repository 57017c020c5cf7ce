package report

import (
	"io"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/redact"
)

// Formats lists what Write can render.
var Formats = []string{"text", "wide", "json", "junit", "markdown", "html", "sarif"}

// Write renders a report in one of the Formats, or as text if format is "". Only text has a style, and only JUnit has flakes.
func Write(w io.Writer, format string, r *checks.Report, style Style, flakes bool) error {
	r = redact.Value(r)
	switch format {
	case "json":
		return JSON(w, r)
	case "junit":
		return JUnit(w, r, flakes)
	case "markdown":
		return Markdown(w, r)
	case "html":
		return HTML(w, r)
	case "sarif":
		return SARIF(w, r)
	}
	style.Wide = format == "wide"
	return Text(w, r, style)
}
