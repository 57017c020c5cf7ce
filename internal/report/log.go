package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/redact"
)

// Log writes messages to standard error, and shows progress during long work. Goroutines can share it.
type Log struct {
	// Target, if set, says which cluster the commands in a message are for.
	Target func() Target

	mu  sync.Mutex
	out io.Writer
	// width is that of the terminal on which progress is redrawn in place, or 0 when out is none.
	width int
	drawn bool
	// table stays below the messages, and above the line of progress.
	table   string
	stamped atomic.Bool
}

// NewLog returns a log that writes to out.
func NewLog(out io.Writer) *Log {
	log := &Log{out: out}
	if width, ok := terminalWidth(out); ok && understandsEscapes() {
		log.width = width
	}
	return log
}

// Printf writes one message, redacted and made Safe. Its later lines are indented, so that none can pass for a message of its own.
func (l *Log) Printf(format string, args ...any) {
	prefix := "flightgate: "
	if l.stamped.Load() {
		prefix += time.Now().UTC().Format("15:04:05Z ")
	}
	message := redact.Text(fmt.Sprintf(format, args...))
	if l.Target != nil {
		message = l.Target().Commands(message)
	}
	l.replaceProgress(prefix+strings.Join(safeLines(message), "\n  ")+"\n", false)
}

// Stamp gives each message the time, until stop is called.
func (l *Log) Stamp() (stop func()) {
	l.stamped.Store(true)
	return func() { l.stamped.Store(false) }
}

// Redraws reports whether the log is on a terminal, which ShowStatus needs.
func (l *Log) Redraws() bool { return l.width > 0 }

// ShowStatus keeps a status below the messages, in place of the last one. nil removes it.
func (l *Log) ShowStatus(s *status.Status) {
	// What has wrapped, or scrolled off the screen, could not be erased.
	const mostLines = 18
	room := max(l.width-2, 0)
	var text strings.Builder
	if s != nil {
		text.WriteString("\n")
		_ = Status(&text, s, Style{Width: room}) // A strings.Builder takes every write.
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "the command status shows the rest")
	}
	var table strings.Builder
	for _, line := range lines {
		table.WriteString(shorten(line, room) + "\n")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.redraw("", table.String(), "")
}

// Progress shows what is being done and for how long, until done is called. Quick work shows nothing.
// On a terminal it is one line that vanishes; elsewhere it is a line every 15 seconds.
func (l *Log) Progress(doing string) (done func()) {
	every := 15 * time.Second
	if l.width > 0 {
		every = time.Second
	}
	started, ticker, stop := time.Now(), time.NewTicker(every), make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		defer ticker.Stop()
		for {
			select {
			case <-stop:
				l.replaceProgress("", false)
				return
			case <-ticker.C:
				l.tick(fmt.Sprintf("%s (%s)", doing, time.Since(started).Round(time.Second)))
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stop)
		ticking.Wait()
	})
}

func (l *Log) tick(text string) {
	if l.width == 0 {
		l.Printf("%s", text)
		return
	}
	// A line that wraps could not be erased.
	l.replaceProgress(shorten(Safe("flightgate: "+text), max(l.width-2, 0)), true)
}

func (l *Log) replaceProgress(text string, isProgress bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if isProgress {
		l.redraw("", l.table, text)
	} else {
		l.redraw(text, l.table, "")
	}
}

func (l *Log) redraw(message, table, progress string) {
	var erase string
	if l.drawn {
		erase = "\r\x1b[K"
	}
	if l.table != "" {
		erase += fmt.Sprintf("\x1b[%dA\x1b[J", strings.Count(l.table, "\n"))
	}
	l.drawn, l.table = progress != "", table
	// There is nowhere left to report a failure.
	_, _ = io.WriteString(l.out, erase+message+table+progress)
}

// Blockers logs each blocking finding that is a root cause.
func (l *Log) Blockers(r *checks.Report) {
	for check, finding := range r.Findings() {
		if finding.Severity == checks.Block && finding.CausedBy == "" {
			l.Printf("%s blocks: %s", check, finding.Message)
		}
	}
}
