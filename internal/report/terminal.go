package report

import (
	"io"
	"os"
	"strconv"

	"golang.org/x/term"
)

// Style says how text is laid out. The zero value suits a log: no colour, and lines as long as they come.
type Style struct {
	// Width is the number of columns, or 0 for no limit.
	Width  int
	Colour bool
	// Wide shows every finding, where many alike are otherwise counted.
	Wide bool
}

// StyleOf is the style for a destination. It honours NO_COLOR, TERM=dumb and COLUMNS.
func StyleOf(w io.Writer) Style {
	// Prose is hard to read across a very wide window.
	const widest = 120
	var style Style
	if size, ok := terminalWidth(w); ok {
		style = Style{Width: min(size, widest), Colour: os.Getenv("NO_COLOR") == "" && understandsEscapes()}
	}
	if size, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && size > 0 {
		style.Width = size
	}
	return style
}

func terminalWidth(w io.Writer) (int, bool) {
	file, ok := w.(interface{ Fd() uintptr })
	if !ok {
		return 0, false
	}
	size, _, err := term.GetSize(int(file.Fd()))
	return size, err == nil
}

// understandsEscapes is false in Windows' old console, which sets neither variable.
func understandsEscapes() bool {
	name := os.Getenv("TERM")
	return name != "dumb" && (name != "" || os.Getenv("WT_SESSION") != "")
}

// ink is the parameters of an ANSI colour sequence.
type ink string

const (
	plain   ink = ""
	bold    ink = "1"
	faint   ink = "2"
	red     ink = "1;31"
	green   ink = "1;32"
	yellow  ink = "1;33"
	magenta ink = "1;35"
	cyan    ink = "36"
)

// inks colours verdicts, statuses and severities by their names.
var inks = map[string]ink{
	"go": green, "pass": green, "no-go": red, "block": red, "error": red,
	"warn": yellow, "incomplete": magenta, "unknown": magenta,
}

func (s Style) paint(colour ink, text string) string {
	if !s.Colour || colour == plain {
		return text
	}
	return "\x1b[" + string(colour) + "m" + text + "\x1b[0m"
}
