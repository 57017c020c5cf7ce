package report

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"time"

	"example.com/flightgate/internal/control/status"
)

// ticking matches the fields of a Status that change although nothing has happened.
var ticking = regexp.MustCompile(`"(capturedAt|at|secondsLeft)":[^,}]*`)

// StatusWatch shows one status after another. A terminal is redrawn. Elsewhere a status is written
// when something has happened, or after a minute: as text, or as one line of JSON.
type StatusWatch struct {
	Out   io.Writer
	JSON  bool
	Style Style

	last    []byte
	shownAt time.Time
}

// Show writes a status, if it is news.
func (w *StatusWatch) Show(s *status.Status) error {
	var indented, frame bytes.Buffer
	if err := JSON(&indented, s); err != nil {
		return err
	}
	if err := json.Compact(&frame, indented.Bytes()); err != nil {
		return err
	}
	_, terminal := terminalWidth(w.Out)
	redraw := terminal && understandsEscapes() && !w.JSON
	gist := ticking.ReplaceAll(frame.Bytes(), nil)
	if !redraw && bytes.Equal(gist, w.last) && s.CapturedAt.Sub(w.shownAt) < time.Minute {
		return nil
	}
	w.last, w.shownAt = gist, s.CapturedAt
	if !w.JSON {
		frame.Reset()
		if redraw {
			frame.WriteString("\x1b[H\x1b[J")
		}
		if err := Status(&frame, s, w.Style); err != nil {
			return err
		}
	}
	frame.WriteByte('\n')
	_, err := frame.WriteTo(w.Out)
	return err
}
